// Choosing the rules, and setting up a position by hand. It waits while another panel is open.

import { sideToMove, squaresOf } from "../../output/drawing/board.js";
import { call } from "./backend.js";
import { replace, toKeep } from "./edits.js";
import { bind, field, fill } from "./form.js";
import { on, shown, state } from "./state.js";
import { studyOf } from "./study.js";

/** @import { Draft, Panel } from "./state.js" */
/** @import { Study } from "./study.js" */

/** @type {(words: string) => Promise<Draft>} */
async function draftUnder(words) {
  const { rules, width, outline, nodes } = await call("new", { rules: words });
  return { rules, words, width, outline, start: nodes[0].board, board: nodes[0].board };
}

/** Begins from the position shown, unless a set-up is under way.
 * @type {() => Promise<void>} */
export async function enterSetup() {
  const { rules, at } = shown();
  if (state.draft?.isTouched) return;
  state.draft = { ...(await draftUnder(rules)), board: at.board };
  field("rules").value = rules;
}

/** The discs and holes that were put down stay on the squares that the new rules have.
 * @type {() => Promise<void>} */
async function applyRules() {
  const [old, fresh] = [state.draft, await draftUnder(field("rules").value.trim() || "othello")];
  if (old && old.board !== old.start) {
    const before = new Map(squaresOf(old).map(({ name, symbol }, place) => [name, symbol === "#" && old.start[place] === "#" ? "-" : symbol]));
    const squares = squaresOf(fresh).map(({ name, symbol }) => (symbol === "#" ? symbol : (before.get(name) ?? "-")));
    fresh.board = squares.join("") + old.board.slice(-2);
  }
  state.draft = { ...fresh, isTouched: true };
  field("rules").value = fresh.words;
}

/** @type {(change: (draft: Draft) => string) => void} */
function alter(change) {
  if (state.draft) Object.assign(state.draft, { board: change(state.draft), isTouched: true });
}

/** Puts the chosen piece on a square, or takes it off again.
 * @type {(square: string) => void} */
function paint(square) {
  const place = state.draft ? squaresOf(state.draft).findIndex(({ name }) => name === square) : -1;
  if (place < 0 || state.draft?.outline[place] === "#") throw new Error(`under these rules there is no square ${square}`);
  const piece = /** @type {HTMLInputElement} */ (document.querySelector("[name=piece]:checked")).value;
  alter(({ board }) => board.slice(0, place) + (board[place] === piece ? "-" : piece) + board.slice(place + 1));
}

/** @type {Panel} */
export const setupPanel = { move: async (squares) => squares.forEach(paint) };

/** @type {(draft: Draft) => Promise<Study>} */
export async function studyOfDraft({ rules, words, board, start }) {
  const study = studyOf(await call("new", { rules, board }));
  return board === start ? { ...study, words } : toKeep(study);
}

/** @type {() => Promise<void>} */
async function finish() {
  if (field("rules").value.trim() !== state.draft?.words) await applyRules();
  if (state.draft) replace(await studyOfDraft(state.draft));
  state.draft = null;
}

/** @type {() => void} */
export function startSetup() {
  on("change", () => state.draft && fill(field("to-move"), sideToMove(state.draft.board)));
  bind("rules-form", "submit", applyRules);
  bind("starting", "click", async () => {
    state.draft = { ...(await draftUnder(field("rules").value.trim() || "othello")), isTouched: true };
  });
  bind("clear", "click", () => alter(({ board }) => board.replace(/[XO](?!$)/g, "-")));
  field("to-move").addEventListener("change", () => alter(({ board }) => board.slice(0, -1) + (field("to-move").value === "black" ? "X" : "O")));
  bind("to-move", "change");
  bind("setup-done", "click", finish);
  bind("setup-cancel", "click", () => Object.assign(state, { draft: null, mode: "analyse" }));
}
