// The review of a line: its graph, its mistakes, a second try at each, and the better lines. The verdict
// shown is always that of the move which led to the position shown.

import { SIDES } from "../../output/drawing/board.js";
import { addRow, byId, draw, onPick, refill, unsigned } from "../../output/drawing/elements.js";
import { drawGraph, watchGraph } from "../../output/drawing/graph.js";
import { FAULTS, drawTotals, reviewRemarks, verdictSentences } from "../../output/drawing/verdicts.js";
import { Task, call, connection, isOffline } from "./backend.js";
import { enterLine, extend, playMoves } from "./edits.js";
import { bind, enable, field, reveal, say, scrollList } from "./form.js";
import { complain, isGivenUp } from "./notice.js";
import { textOf } from "./sgf.js";
import { act, on, state } from "./state.js";
import { reviewOf, sgfOfLine } from "./study.js";
import { endOf, movesTo, mustPass, pathTo } from "./tree.js";

/** @import { Verdict } from "../../output/drawing/verdicts.js" */
/** @import { Panel } from "./state.js" */
/** @import { LineReview } from "./study.js" */
/** @import { Node } from "./tree.js" */

/** A second try that loses less than this is as good as the best. */
const TOLERANCE = 1;
const [reviewing, judging] = [new Task(), new Task()];
/** The mistakes whose answer has been found or asked for.
 * @type {WeakSet<Node>} */
const answered = new WeakSet();

/** The moves of a line that were not forced passes.
 * @type {(end: Node) => Node[]} */
const choices = (end) => pathTo(end).filter(({ parent }) => parent && !mustPass(parent));

/** @type {(node: Node) => Verdict | undefined} */
const verdictOf = (node) => reviewOf(state.study)?.verdicts.get(node);

/** @type {(node: Node) => boolean} */
const isFault = (node) => Boolean(verdictOf(node)?.mark ?? verdictOf(node)?.turning_point);

/** @type {(node: Node) => boolean} */
const isSecret = (node) => isFault(node) && !answered.has(node) && !field("answers").checked;

/** The move that the panel speaks of.
 * @type {() => Node} */
function subject() {
  const { at } = state.study;
  return state.retry?.mistake ?? (at.parent && mustPass(at.parent) ? at.parent : at);
}

/** @type {Panel} */
export const reviewPanel = {
  marks() {
    const [node, verdict] = [subject(), verdictOf(subject())];
    if (!verdict || (state.retry && !state.retry.isOpen)) return [];
    if (state.retry) return [{ move: verdict.move, ghost: verdict.side, note: "played", frame: "worse" }];
    if (verdict.loss === 0 || isSecret(node)) return [{ move: verdict.move, frame: verdict.loss > 0 ? "worse" : "best" }];
    return [{ move: verdict.move, frame: "worse" }, { move: verdict.best, note: "better", frame: "best" }];
  },
  remark() {
    const verdict = verdictOf(subject());
    return state.retry?.remark ?? (verdict ? { text: verdictSentences(verdict)[0], is_right: null } : null);
  },
  move: (moves) => (state.retry?.isOpen ? attempt(moves[0]) : playMoves(moves)),
};

/** @type {(end: Node) => void} */
export function beginReview(end) {
  const isQuick = field("depth").value === "quick";
  state.study.review = { end, isQuick, status: "running", verdicts: new Map(), summary: null };
  Object.assign(state, { mode: "review", retry: null });
}

/** After a reload it runs again, and the verdicts that it had stand meanwhile.
 * @type {(review: LineReview, signal: AbortSignal) => Promise<void>} */
async function run(review, signal) {
  const path = pathTo(review.end);
  /** @type {(verdict: Verdict) => void} */
  const file = (verdict) => void review.verdicts.set(path[verdict.ply + 1], verdict);
  try {
    const input = { sgf: sgfOfLine(state.study, review.end), is_quick: review.isQuick, from_ply: null };
    const whole = await call("review", input, { signal, hear: (news) => act(() => file(news)) });
    act(() => {
      whole.moves.forEach(file);
      Object.assign(review, { status: "done", summary: { ...whole, moves: [] } });
    });
  } catch (error) {
    // A reload breaks the connection before the page is gone.
    if (isGivenUp(error) || isOffline(error)) return;
    complain(error);
    act(() => (review.status = "stopped"));
  }
}

/** @type {() => void} */
export function tryAgain() {
  const [mistake, verdict] = [subject(), verdictOf(subject())];
  if (!verdict || !mistake.parent || !isFault(mistake)) return;
  const remark = { text: `${verdict.move} lost ${unsigned(verdict.loss)}. Find a better move for ${SIDES[verdict.side]}.`, is_right: null };
  Object.assign(state, { mode: "review", retry: { mistake, remark, isOpen: true } });
  state.study.at = mistake.parent;
  byId("table").scrollIntoView({ block: "nearest" });
}

/** Judges a second try, while the rest of the page goes on.
 * @type {(move: string) => Promise<void>} */
async function attempt(move) {
  const [{ study, retry }, verdict] = [state, verdictOf(subject())];
  if (!retry || !verdict) return;
  const from = study.at;
  if (!from.legal.includes(move)) throw new Error(`${move} is not a legal move here`);
  /** @type {(loss: number) => Promise<void>} */
  const conclude = async (loss) => {
    if (state.retry !== retry) return;
    const isRight = loss < TOLERANCE;
    const right = `${move} is ${move === verdict.best ? "the best move" : "as good as the best move"}.`;
    retry.remark = { text: isRight ? right : `${move} loses ${unsigned(loss)}. Try another move.`, is_right: isRight };
    if (!isRight) return;
    answered.add(retry.mistake);
    await extend(from, [move], ([node]) => (study.at = node));
    retry.isOpen = false;
  };
  judging.want(null);
  if (move === verdict.best || move === verdict.move) return conclude(move === verdict.best ? 0 : verdict.loss);
  retry.remark = { text: `Looking at ${move}\u2026`, is_right: null };
  const sgf = sgfOfLine(study, { ...retry.mistake, move });
  const input = { sgf, is_quick: study.review?.isQuick ?? false, from_ply: movesTo(from).length };
  judging.want(retry, (signal) => call("review", input, { signal }).then(({ moves }) => act(() => conclude(moves[0].loss)), complain));
}

/** @type {() => void} */
function showAnswer() {
  const mistake = subject();
  answered.add(mistake);
  state.retry = null;
  state.study.at = mistake;
}

/** The nearest mistake ahead of the move shown, or behind it. A variation counts from where it began.
 * @type {(way: 1 | -1) => Node | undefined} */
function mistakeBeyond(way) {
  const review = reviewOf(state.study);
  const [line, own] = [review ? pathTo(review.end) : [], pathTo(subject())];
  const shared = line.findLastIndex((node, ply) => own[ply] === node);
  const place = line[shared] === subject() ? shared : shared + 1;
  return way > 0 ? line.slice(place + 1).find(isFault) : line.slice(0, place).findLast(isFault);
}

/** @type {(node?: Node) => void} */
function goTo(node) {
  if (!node) return;
  state.study.at = node;
  state.retry = null;
}

/** @type {(way: 1 | -1) => void} */
export function goToMistake(way) {
  if (!mistakeBeyond(way) || !["analyse", "review"].includes(state.mode)) return;
  goTo(mistakeBeyond(way));
  state.mode = "review";
}

/** @type {(nodes: Node[]) => void} */
function drawFaults(nodes) {
  const before = byId("faults").querySelector(".chosen");
  refill(byId("faults"), (body) => {
    nodes.forEach((node, place) => {
      const verdict = verdictOf(node);
      if (!verdict || !isFault(node)) return;
      const { number, side, move, mark, best, loss, turning_point } = verdict;
      const classes = [mark && FAULTS[mark], turning_point && "turned", node === subject() && "chosen"];
      const cells = [number, SIDES[side], "", unsigned(loss), isSecret(node) ? "\u00b7\u00b7\u00b7" : best, turning_point ? "turning point" : ""];
      const row = addRow(body, cells, [1, 2, 4, 5], { "data-pick": place, class: classes.filter(Boolean).join(" ") });
      draw(row.children[2], "button", { class: "link" }, move + (mark ?? ""));
    });
  });
  reveal("fault-table", byId("faults").childElementCount > 0);
  const chosen = byId("faults").querySelector(".chosen");
  if (chosen && chosen !== before) requestAnimationFrame(() => scrollList(byId("review-tables"), chosen));
}

/** @type {(review: ?LineReview) => string} */
function progress(review) {
  const main = endOf(state.study.root);
  if (!review) return main.parent ? "Find what each move of the main line cost." : "Open a game or make some moves first.";
  const share = `${review.verdicts.size} of ${choices(review.end).length} moves`;
  const other = review.end === main ? "" : " This is not the main line as it now stands.";
  if (review.summary) return `Reviewed: ${reviewRemarks(review.summary).join(", ")}.${other}`;
  return (review.status === "running" ? `Judged ${share}, from the last one back.` : `Stopped, with only the last ${share} judged.`) + other;
}

/** @type {() => void} */
function drawReview() {
  const [{ study, mode }, review] = [state, reviewOf(state.study)];
  const nodes = review ? choices(review.end) : [];
  const hasGraph = review !== null && (mode === "analyse" || mode === "review");
  reveal("graph", hasGraph);
  const columns = nodes.map((node) => ({ number: node.parent?.number ?? 0, verdict: verdictOf(node) }));
  if (hasGraph) drawGraph(byId("graph"), columns, nodes.indexOf(subject()));
  if (mode !== "review") return;
  say("review-progress", progress(review));
  say("review-start", review?.status === "running" ? "Stop" : "Review the game");
  enable("review-start", study.root.children.length > 0);
  reveal("total-table", Boolean(review?.summary));
  if (review?.summary) {
    const [black, white] = ["PB", "PW"].map((key) => textOf(study.root.properties, key) || null);
    drawTotals(byId("totals"), { black: { ...review.summary.black, name: black }, white: { ...review.summary.white, name: white } });
  }
  drawFaults(nodes);

  const [node, verdict] = [subject(), verdictOf(subject())];
  const isHidden = isSecret(node) || state.retry?.isOpen === true;
  reveal("judgement", review !== null);
  const hint = isHidden ? "There was a better move." : "Step to a move to see its verdict.";
  say("alternative", verdict && !isHidden ? verdictSentences(verdict)[1] : hint);
  enable("previous-mistake", mistakeBeyond(-1) !== undefined);
  enable("next-mistake", mistakeBeyond(1) !== undefined);
  reveal("retry", isFault(node) && !state.retry?.isOpen);
  reveal("answer", isHidden);
  reveal("better", (verdict?.loss ?? 0) > 0 && !isHidden);
}

/** Runs the review that is due, and ends a second try that the user has walked away from or whose move is gone.
 * @type {() => void} */
function proceed() {
  const [{ study, mode, retry }, review] = [state, reviewOf(state.study)];
  reviewing.want(review?.status === "running" && connection.isUp ? review : null, (signal) => review && run(review, signal));
  const place = retry?.isOpen ? study.at : study.at.parent;
  if (retry && (mode !== "review" || place !== retry.mistake.parent || study.at === retry.mistake || !isFault(retry.mistake))) state.retry = null;
  if (!state.retry) judging.want(null);
}

/** @type {() => void} */
export function startReview() {
  /** @type {(place: number) => void} */
  const pick = (place) => act(() => goTo(choices(reviewOf(state.study)?.end ?? state.study.root)[place]));
  on("change", proceed);
  on("change", drawReview);
  addEventListener("resize", drawReview);
  bind("review-start", "click", () => {
    const review = reviewOf(state.study);
    if (review?.status === "running") review.status = "stopped";
    else beginReview(endOf(state.study.root));
  });
  bind("answers", "change");
  bind("previous-mistake", "click", () => goToMistake(-1));
  bind("next-mistake", "click", () => goToMistake(1));
  bind("retry", "click", tryAgain);
  bind("answer", "click", showAnswer);
  bind("better", "click", () => {
    const [{ parent }, moves] = [subject(), verdictOf(subject())?.alternative_pv];
    return parent && moves && enterLine(parent, moves);
  });
  onPick(byId("faults"), (place) => pick(Number(place)));
  watchGraph(byId("graph"), pick);
}
