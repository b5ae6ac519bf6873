// The live scores of the position shown. Scores are filed under the node that they were asked for,
// so those of another position cannot be drawn.

import { sideToMove, squareOf, SIDES } from "../../output/drawing/board.js";
import { addRow, byId, draw, fixed, onPick, refill, signed } from "../../output/drawing/elements.js";
import { bind, compact, field, reveal, say } from "./form.js";
import { complain } from "./notice.js";
import { Errand, Offline, call, connection } from "./server.js";
import { act, announce, lineOf, on, state } from "./state.js";
import { enterLine } from "./study.js";

/** @import { Mark } from "../../output/drawing/board.js" */
/** @import { Node } from "./tree.js" */
/** @import { ScoredLine, Scores } from "./types.js" */

/** The first iterations come faster than anyone reads, and drawing them would slow the search. */
const REDRAW_MILLISECONDS = 120;
/** @type {WeakMap<Node, Scores>} */
const scores = new WeakMap();
/** @type {WeakSet<Node>} */
const finished = new WeakSet();
const errand = new Errand();
let timer = 0;

/** @type {(line: ScoredLine) => number} */
const confidence = ({ basis }) => (basis === "exact" ? 100 : Number(basis.split(" ")[1] ?? 0));

/** @type {(scores: Scores) => number} */
const thoroughness = ({ lines }) => lines.reduce((sum, line) => sum + line.depth * 101 + confidence(line), 0);

/** @type {() => boolean} */
function areScoresWanted() {
  const { mode, study, isEngineOn, showsHints } = state;
  if (mode === "play") return showsHints && study.match?.side === sideToMove(study.at.board);
  return isEngineOn && mode !== "drill" && mode !== "setup";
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
  timer = 0;
  announce("scores");
}

/** @type {(node: Node, news: Scores) => void} */
function file(node, news) {
  const known = scores.get(node);
  // On coming back to a position, the search starts again from depth 1.
  if (!known || thoroughness(news) >= thoroughness(known)) scores.set(node, news);
  if (known && timer) return;
  clearTimeout(timer);
  timer = setTimeout(announceScores, known ? REDRAW_MILLISECONDS : 0);
}

/** @type {() => void} */
function search() {
  const { study } = state;
  const node = study.at;
  const isDue = areScoresWanted() && node.legal.length > 0 && !finished.has(node);
  errand.want(isDue && connection.isUp && !document.hidden ? node : null, (signal) => {
    call("analyse", lineOf(study), { signal, hear: (news) => file(node, news) }).then(
      () => finished.add(node),
      (error) => error instanceof Offline || complain(error),
    );
  });
}

/** @type {(line: ScoredLine) => {text: string, note: string}} */
function label(line) {
  if (line.basis === "exact") return { text: signed(line.score), note: "exact" };
  if (confidence(line) > 0) return { text: signed(line.score), note: `${confidence(line)}%` };
  return { text: fixed(line.score, 1), note: `${line.depth} ply` };
}

/** Each square's best score, since under one-way a square has several moves.
 * @type {() => Mark[]} */
export function scoreMarks() {
  const lines = current()?.lines ?? [];
  const firsts = lines.filter((line) => lines.find(({ move }) => squareOf(move) === squareOf(line.move)) === line);
  return firsts.map((line) => ({
    move: line.move,
    ...label(line),
    frame: line.score === lines[0].score ? "best" : undefined,
  }));
}

/** @type {() => void} */
function drawLines() {
  const [found, { at }] = [current(), state.study];
  field("engine").checked = state.isEngineOn;
  const effort = found ? ` ${compact(found.nodes)} nodes, ${compact(found.speed)} a second.` : "";
  const isScored = state.isEngineOn && at.legal.length > 0;
  const idle = at.legal.length === 0 ? "The game is over. Step back to see scores." : "";
  say("effort", isScored ? `Scores are for ${SIDES[sideToMove(at.board)]}.${effort}` : idle);
  reveal("line-table", isScored);
  refill(byId("lines"), (body) => {
    for (const { move, score, basis, depth, pv } of found?.lines ?? []) {
      const row = addRow(body, ["", signed(score), basis, depth, ""], [0, 2, 4]);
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
  bind("engine", "change", () => (state.isEngineOn = !state.isEngineOn));
  onPick(byId("lines"), (moves) => {
    const from = state.study.at;
    act(() => enterLine(from, moves.split(" ")));
  });
}
