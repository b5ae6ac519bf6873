// The live scores of the position shown, and the bar that tells who leads. Scores are filed under the
// node that they were asked for, so those of another position cannot be drawn.

import { SIDES, sideToMove, squareOf } from "../../output/drawing/board.js";
import { addRow, byId, draw, fixed, onPick, refill, signed } from "../../output/drawing/elements.js";
import { blacksLead } from "../../output/drawing/graph.js";
import { Task, call, connection, isOffline } from "./backend.js";
import { enterLine } from "./edits.js";
import { bind, compact, field, reveal, say } from "./form.js";
import { complain } from "./notice.js";
import { act, announce, on, state } from "./state.js";
import { lineOf, matchOf, reviewOf } from "./study.js";
import { pathTo } from "./tree.js";

/** @import { Mark } from "../../output/drawing/board.js" */
/** @import { Node } from "./tree.js" */
/** @import { ScoredLine, Scores } from "./types.js" */

/** The first iterations come faster than anyone reads, and drawing them would slow the search. */
const REDRAW_MILLISECONDS = 120;
/** A lead of this many discs fills three quarters of the bar. */
const CLEAR_LEAD = 12;
/** @type {WeakMap<Node, Scores>} */
const scores = new WeakMap();
/** @type {WeakSet<Node>} */
const finished = new WeakSet();
/** The position whose search has had to make way for those of other tabs.
 * @type {?Node} */
let displaced = null;
const task = new Task();
const [tab] = crypto.getRandomValues(new Uint32Array(1));
/** Counts the searches, whose requests may overtake each other. */
let serial = 0;
let timer = 0;

/** @type {(line: ScoredLine) => number} */
const confidence = ({ basis }) => (basis === "exact" ? 100 : Number(basis.split(" ")[1] ?? 0));

/** @type {(scores: Scores) => number} */
const thoroughness = ({ lines }) => lines.reduce((sum, line) => sum + line.depth * 101 + confidence(line), 0);

/** Along a reviewed line they would give the answers away.
 * @type {() => boolean} */
function areScoresWanted() {
  const { mode, study, isReadOnly } = state;
  if (mode === "play") return field("hints").checked && matchOf(study)?.side === sideToMove(study.at.board);
  const review = mode === "review" ? reviewOf(study) : null;
  if (isReadOnly || (review && pathTo(review.end).includes(study.at))) return false;
  return field("engine").checked && mode !== "drill" && mode !== "setup";
}

/** @type {() => Scores | undefined} */
const current = () => (areScoresWanted() ? scores.get(state.study.at) : undefined);

/** @type {() => string | undefined} */
export const bestMove = () => current()?.lines[0].move;

/** @type {(move: string) => string} */
export function scoreOf(move) {
  const line = current()?.lines.find((other) => other.move === move);
  return line ? signed(line.score) : "";
}

/** @type {() => void} */
function announceScores() {
  clearTimeout(timer);
  timer = 0;
  announce("scores");
}

/** @type {(node: Node, news: Scores) => void} */
function file(node, news) {
  const known = scores.get(node);
  // On coming back to a position, the search starts again from depth 1.
  if (!known || thoroughness(news) >= thoroughness(known)) scores.set(node, news);
  if (known) timer ||= setTimeout(announceScores, REDRAW_MILLISECONDS);
  else queueMicrotask(announceScores);
}

/** @type {() => void} */
function search() {
  const { study } = state;
  const node = study.at;
  if (displaced !== node) displaced = null;
  const isDue = areScoresWanted() && node.legal.length > 0 && !finished.has(node) && !displaced;
  task.want(isDue && connection.isUp && !document.hidden ? node : null, async (signal) => {
    try {
      const last = await call("analyse", { line: lineOf(study), tab, serial: ++serial }, { signal, hear: (news) => file(node, news) });
      if (!last) return act(() => (displaced = node));
      finished.add(node);
      file(node, last);
    } catch (error) {
      if (!isOffline(error)) complain(error);
    }
  });
}

/** @type {(line: ScoredLine) => {text: string, note: string}} */
function label(line) {
  if (line.basis === "exact") return { text: signed(line.score), note: "exact" };
  if (confidence(line) > 0) return { text: signed(line.score), note: `${confidence(line)}%` };
  return { text: fixed(line.score, 1), note: line.basis === "book" ? "book" : `${line.depth} ply` };
}

/** Each square's best score, since under one-way a square has several moves.
 * @type {() => Mark[]} */
export function scoreMarks() {
  const lines = (state.mode !== "explore" && current()?.lines) || [];
  const firsts = lines.filter((line) => lines.find(({ move }) => squareOf(move) === squareOf(line.move)) === line);
  return firsts.map((line) => ({ move: line.move, ...label(line), frame: line.score === lines[0].score ? "best" : undefined }));
}

/** Black's lead in the position shown, where it is known and may be told.
 * @type {() => number | undefined} */
function lead() {
  const { mode, study, retry } = state;
  if (mode === "drill" || mode === "setup" || retry) return undefined;
  const [best, verdict] = [current()?.lines[0].score, mode === "play" ? undefined : reviewOf(study)?.verdicts.get(study.at)];
  const searched = best === undefined ? undefined : blacksLead({ score: best, side: sideToMove(study.at.board) });
  return study.at.score ?? searched ?? (verdict && blacksLead(verdict));
}

/** @type {() => void} */
function drawGauge() {
  const [discs, gauge] = [lead(), byId("gauge")];
  const size = Math.abs(discs ?? 0);
  const text = size.toFixed(Number.isInteger(size) || size >= 10 ? 0 : 1);
  gauge.classList.toggle("idle", discs === undefined);
  gauge.classList.toggle("black-leads", (discs ?? 0) >= 0);
  const leader = size === 0 ? "The game is even" : `${(discs ?? 0) > 0 ? "Black" : "White"} leads by ${text}`;
  gauge.title = discs === undefined ? "No evaluation" : leader;
  say("gauge-lead", discs === undefined ? "" : text);
  // It stays where it is while the first scores are on their way.
  if (discs !== undefined || !areScoresWanted()) byId("gauge-black").style.height = `${50 + (50 * (discs ?? 0)) / (size + CLEAR_LEAD)}%`;
}

/** @type {(found?: Scores) => string} */
function effort(found) {
  const { at } = state.study;
  if (at.legal.length === 0) return "The game is over. Step back to see scores.";
  if (displaced) return "Resting while other tabs search. Click to go on.";
  const work = found ? ` ${compact(found.nodes)} nodes, ${compact(found.speed)} a second.` : "";
  return field("engine").checked ? `For ${SIDES[sideToMove(at.board)]}.${work}` : "";
}

/** @type {() => void} */
function drawLines() {
  const [found, body] = [current(), byId("lines")];
  drawGauge();
  say("effort", effort(found));
  reveal("line-table", field("engine").checked && state.study.at.legal.length > 0);
  // The rows keep their order while the pointer is on one.
  const order = body.matches(":hover") && !matchMedia("(any-pointer: coarse)").matches ? Array.from(body.children, (row) => row.firstChild?.textContent) : [];
  const lines = found?.lines.toSorted((one, other) => order.indexOf(one.move) - order.indexOf(other.move)) ?? [];
  refill(body, (draft) => {
    for (const { move, score, basis, depth, pv } of lines) {
      const row = addRow(draft, ["", signed(score), basis, depth, ""], [0, 2, 4]);
      draw(row.children[0], "button", { "data-pick": move, class: "link" }, move);
      const adding = { "data-pick": pv.join(" "), class: "link line", title: "Add this line to the game" };
      if (pv.length > 1) draw(row.children[4], "button", adding, pv.slice(1).join(" "));
    }
  });
}

/** @type {() => void} */
export function startAnalysis() {
  on("change", search);
  on("change", drawLines);
  on("scores", drawLines);
  document.addEventListener("visibilitychange", search);
  for (const event of ["focus", "click"]) addEventListener(event, () => displaced && act(() => (displaced = null)));
  byId("lines").addEventListener("pointerleave", drawLines);
  bind("engine", "change");
  onPick(byId("lines"), (moves) => {
    const from = state.study.at;
    act(() => state.study.at === from && enterLine(from, moves.split(" ")));
  });
}
