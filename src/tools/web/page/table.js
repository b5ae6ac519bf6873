// The board with its players, and the moves that are made on it by pointer or by typing.

import { SIDES, drawBoard, sideToMove, squareAt, squareOf, squaresOf } from "../../output/drawing/board.js";
import { byId } from "../../output/drawing/elements.js";
import { scoreMarks, scoreOf } from "./analysis.js";
import { drillPanel } from "./drill.js";
import { explorePanel } from "./explore.js";
import { bind, field, reveal, say } from "./form.js";
import { dismiss, notify } from "./notice.js";
import { playPanel } from "./play.js";
import { reviewPanel } from "./review.js";
import { paint } from "./setup.js";
import { act, on, shown, state } from "./state.js";
import { playMoves } from "./study.js";
import { forkOf, mustPass, pathTo } from "./tree.js";

/** @import { Diagram, Mark } from "../../output/drawing/board.js" */
/** @import { Mode, Panel } from "./state.js" */

/** @type {Partial<Record<Mode, Panel>>} */
const PANELS = { review: reviewPanel, explore: explorePanel, play: playPanel, drill: drillPanel };
const DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];
const ARROWS = "\u2191\u2197\u2192\u2198\u2193\u2199\u2190\u2196";

/** @type {() => Diagram} */
const diagram = () => ({ board: shown().at.board, width: shown().details.width, ...state.draft, turns: state.turns });

/** @type {() => Mark[]} */
function marks() {
  if (state.draft) return [];
  const { at } = shown();
  const own = PANELS[state.mode]?.marks?.() ?? [];
  const values = own.length > 0 ? own : scoreMarks();
  const marked = new Set(values.map(({ move }) => squareOf(move)));
  const bare = [...new Set(at.legal.map(squareOf))].filter((square) => !marked.has(square));
  const last = pathTo(at).findLast(({ move }) => move !== "pass")?.move;
  const next = state.mode === "analyse" ? at.children[0]?.move : null;
  /** @type {Mark[]} */
  const beneath = bare.map((move) => ({ move, dot: "legal" }));
  if (last) beneath.push({ move: last, dot: "last" });
  if (next) beneath.push({ move: next, ghost: sideToMove(at.board) });
  return [...beneath, ...values];
}

/** @type {() => void} */
const drawSquares = () => drawBoard(byId("board"), diagram(), marks());

/** @type {() => string} */
function standing() {
  if (state.draft) return "Setting up a position";
  const { at, recordedEnd, details } = shown();
  const side = sideToMove(at.board);
  const passed = at.move === "pass" ? `${SIDES[side === "black" ? "white" : "black"]} passed. ` : "";
  const result = (at.board === recordedEnd && details.result) || at.result;
  const turn = `${passed}Move ${at.number}: ${SIDES[side]} ${mustPass(at) ? "must pass" : "to play"}`;
  const opening = pathTo(at).findLast((node) => node.opening)?.opening;
  return [result ?? turn, opening, forkOf(at) && "Variation"].filter(Boolean).join(" \u00b7 ");
}

/** @type {() => void} */
function drawTable() {
  const { at, details } = shown();
  const squares = squaresOf(diagram());
  drawSquares();
  const words = [];
  for (const [side, symbol] of /** @type {const} */ ([["black", "X"], ["white", "O"]])) {
    const discs = squares.filter((square) => square.symbol === symbol).map(({ name }) => name);
    say(`${side}-name`, (!state.draft && details[side]) || SIDES[side]);
    say(`${side}-discs`, String(discs.length));
    byId(side).classList.toggle("to-move", sideToMove(diagram().board) === side && (!!state.draft || !at.result));
    words.push(`${SIDES[side]}: ${discs.join(" ")}.`);
  }
  byId("board").setAttribute("aria-label", `Board. ${words.join(" ")} Legal moves: ${at.legal.join(" ") || "none"}.`);
  say("standing", standing());
  reveal("pass", !state.draft && at.legal.includes("pass"));
}

/** @type {(moves: string[]) => Promise<void>} */
export async function makeMoves(moves) {
  if (state.draft) return moves.forEach(paint);
  dismiss();
  await (PANELS[state.mode]?.move ?? playMoves)(moves);
}

/** @type {(square: string) => string[]} */
const movesOn = (square) => (state.draft ? [square] : shown().at.legal.filter((move) => squareOf(move) === square));

/** Asks which line to flip where a square has several.
 * @type {(moves: string[]) => Promise<void>} */
async function chooseAmong(moves) {
  if (moves.length === 1) return makeMoves(moves);
  const { at } = shown();
  /** @type {(move: string) => [string, () => void]} */
  const choice = (move) => [
    `${ARROWS[(DIRECTIONS.indexOf(move.split(":")[1]) + 2 * state.turns) % 8]} ${move} ${scoreOf(move)}`.trim(),
    () => act(() => shown().at === at && makeMoves([move])),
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
