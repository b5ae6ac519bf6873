// The board with its players, and the moves that are made on it by pointer or by typing.

import { SIDES, drawBoard, sideToMove, squareAt, squareOf, squaresOf } from "../../output/drawing/board.js";
import { byId } from "../../output/drawing/elements.js";
import { scoreMarks, scoreOf } from "./analysis.js";
import { drillPanel } from "./drill.js";
import { playMoves } from "./edits.js";
import { explorePanel } from "./explore.js";
import { bind, dotted, field, reveal, say } from "./form.js";
import { markupOf } from "./notes.js";
import { dismiss, notify } from "./notice.js";
import { playPanel } from "./play.js";
import { reviewPanel } from "./review.js";
import { setupPanel } from "./setup.js";
import { isConceded, markOf, resultInWords, textOf } from "./sgf.js";
import { act, on, shown, shownDraft, state } from "./state.js";
import { resultAt } from "./study.js";
import { follow, forkOf, mustPass, openingOf, pathTo } from "./tree.js";

/** @import { Diagram, Mark } from "../../output/drawing/board.js" */
/** @import { Mode, Panel } from "./state.js" */
/** @import { Node } from "./tree.js" */

/** @type {Record<Mode, Panel>} */
const PANELS = { analyse: {}, review: reviewPanel, explore: explorePanel, play: playPanel, drill: drillPanel, setup: setupPanel };
const DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
const ARROWS = "\u2191\u2197\u2192\u2198\u2193\u2199\u2190\u2196";

/** @type {() => Diagram} */
const diagram = () => ({ board: shown().at.board, width: shown().width, ...shownDraft(), turns: state.turns });

/** @type {() => Mark[]} */
function marks() {
  if (shownDraft()) return [];
  const { at } = shown();
  const values = [...(PANELS[state.mode].marks?.() ?? []), ...scoreMarks()];
  const marked = new Set(values.map(({ move }) => squareOf(move)));
  const bare = [...new Set(at.legal.map(squareOf))].filter((square) => !marked.has(square));
  const last = pathTo(at).findLast(({ move }) => move !== "pass")?.move;
  const next = state.mode === "analyse" ? at.children[0]?.move : null;
  /** @type {Mark[]} */
  const beneath = bare.map((move) => ({ move, dot: "legal" }));
  if (last) beneath.push({ move: last, dot: "last" });
  if (next) beneath.push({ move: next, ghost: sideToMove(at.board) });
  return [...beneath, ...values, ...(state.retry ? [] : markupOf(at))];
}

/** @type {() => void} */
const drawSquares = () => drawBoard(byId("board"), diagram(), marks());

/** The move that led to a position, and the one before it if that is a pass.
 * @type {(node: Node) => string} */
function arrival({ parent, move, properties }) {
  if (!parent) return "";
  const mover = SIDES[sideToMove(parent.board)];
  if (move !== "pass") return `${parent.number}. ${mover} ${move}${markOf(properties)}`;
  return dotted([parent.move !== "pass" && arrival(parent), `${mover} passed`]);
}

/** How the game ended in this position, if it did. The discs go before a recorded score.
 * @type {(node: Node) => ?string} */
function ending(node) {
  const recorded = resultAt(node);
  return recorded && (node.result === null || isConceded(recorded)) ? resultInWords(recorded) : node.result;
}

/** @type {() => string} */
function standing() {
  if (shownDraft()) return "Setting up a position";
  const { at } = shown();
  const turn = `${SIDES[sideToMove(at.board)]} ${mustPass(at) ? "must pass" : "to play"}`;
  return dotted([arrival(at), ending(at) ?? turn, forkOf(at) && "Variation", at.result === null && openingOf(at)]);
}

/** @type {() => void} */
function drawTable() {
  const [{ at, root }, draft, squares] = [shown(), shownDraft(), squaresOf(diagram())];
  byId("board").classList.toggle("paced", state.mode === "play" || state.mode === "drill");
  drawSquares();
  const words = [];
  for (const [side, symbol, key] of /** @type {const} */ ([["black", "X", "PB"], ["white", "O", "PW"]])) {
    const discs = squares.filter((square) => square.symbol === symbol).map(({ name }) => name);
    say(`${side}-name`, (!draft && textOf(root.properties, key)) || SIDES[side]);
    say(`${side}-discs`, String(discs.length));
    byId(side).classList.toggle("to-move", sideToMove(diagram().board) === side && (draft !== null || !ending(at)));
    words.push(`${SIDES[side]}: ${discs.join(" ")}.`);
  }
  if (!draft) words.push(`Legal moves: ${at.legal.join(" ") || "none"}.`);
  byId("board").setAttribute("aria-label", `Board. ${words.join(" ")}`);
  const remark = PANELS[state.mode].remark?.();
  say("standing", standing());
  say("remark", remark?.text ?? "");
  byId("remark").className = typeof remark?.is_right === "boolean" ? (remark.is_right ? "right" : "wrong") : "";
  say("spoken", draft || state.retry ? "" : textOf(at.properties, "C"));
  reveal("pass", !draft && at.legal.includes("pass"));
}

/** @type {(moves: string[]) => Promise<void>} */
export async function makeMoves(moves) {
  dismiss();
  if (state.isReadOnly) state.study.at = follow(state.study.at, moves) ?? state.study.at;
  else await (PANELS[state.mode].move ?? playMoves)(moves);
}

/** @type {(square: string) => string[]} */
const movesOn = (square) => (shownDraft() ? [square] : shown().at.legal.filter((move) => squareOf(move) === square));

/** Asks which line to flip where a square has several.
 * @type {(moves: string[]) => Promise<void>} */
async function chooseAmong(moves) {
  if (moves.length === 1) return makeMoves(moves);
  const { at } = shown();
  /** @type {(move: string) => [string, () => void]} */
  const choice = (move) => [
    `${ARROWS[(DIRECTIONS.indexOf(move.split(":")[1]) + 2 * state.turns) % 8]} ${move} ${scoreOf(move)}`.trim(),
    () => act(() => shown().at === at && !shownDraft() && makeMoves([move])),
  ];
  if (moves.length === 0) return;
  notify("Which line?", moves.map(choice));
  byId("notice").querySelector("button")?.focus();
}

/** @type {() => void} */
export function startTable() {
  on("change", drawTable);
  on("scores", drawSquares);
  byId("board").addEventListener("click", (click) => {
    const square = squareAt(byId("board"), diagram(), click);
    if (square) act(() => chooseAmong(movesOn(square)));
  });
  bind("pass", "click", () => makeMoves(["pass"]));
  bind("turn", "click", () => (state.turns = (state.turns + 1) % 4));
  byId("typing").addEventListener("submit", (submit) => {
    submit.preventDefault();
    const words = field("typed").value.toLowerCase().split(/\s+|(?<=\d)(?=[a-z])/).filter(Boolean);
    field("typed").value = "";
    field("typed").blur();
    if (words.length === 0) return;
    act(() => (words.length === 1 && movesOn(words[0]).length > 0 ? chooseAmong(movesOn(words[0])) : makeMoves(words)));
  });
}
