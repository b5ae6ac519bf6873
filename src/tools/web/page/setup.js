// Choosing the rules, and setting up a position by hand.

import { sideToMove, squaresOf } from "../../output/drawing/board.js";
import { bind, field } from "./form.js";
import { call } from "./server.js";
import { shown, state, studyOf } from "./state.js";
import { replace } from "./study.js";

/** @type {() => void} */
function fillForm() {
  if (!state.draft) return;
  field("rules").value = state.draft.rules;
  field("to-move").value = sideToMove(state.draft.board);
}

/** @type {(rules: string, board: string, width: number) => void} */
function begin(rules, board, width) {
  state.draft = { rules, base: board, board, width };
  fillForm();
}

/** @type {() => Promise<void>} */
async function startUnderRules() {
  const start = await call("new", { rules: field("rules").value.trim() || "othello" });
  begin(start.rules, start.nodes[0].board, start.width);
}

/** @type {(change: (board: string) => string) => void} */
function alter(change) {
  if (state.draft) state.draft.board = change(state.draft.board);
}

/** Puts the chosen piece on a square, or takes it off again.
 * @type {(square: string) => void} */
export function paint(square) {
  const place = state.draft ? squaresOf(state.draft).findIndex(({ name }) => name === square) : -1;
  if (place < 0 || state.draft?.base[place] === "#") throw new Error(`under these rules there is no square ${square}`);
  const piece = /** @type {HTMLInputElement} */ (document.querySelector("[name=piece]:checked")).value;
  alter((board) => board.slice(0, place) + (board[place] === piece ? "-" : piece) + board.slice(place + 1));
}

/** @type {() => Promise<void>} */
async function finish() {
  if (!state.draft) return;
  if (field("rules").value !== state.draft.rules) await startUnderRules();
  const { rules, base, board } = state.draft;
  replace({ ...studyOf(await call("new", { rules, board })), isUnsaved: board !== base });
  Object.assign(state, { draft: null, mode: "analyse" });
}

/** @type {() => void} */
export function startSetup() {
  fillForm();
  bind("set-up", "click", () => {
    const { details, at } = shown();
    begin(details.rules, at.board, details.width);
    state.mode = "setup";
  });
  bind("rules-form", "submit", startUnderRules);
  bind("clear", "click", () => alter((board) => board.replace(/[XO](?!$)/g, "-")));
  bind("to-move", "change", () => alter((board) => board.slice(0, -1) + (field("to-move").value === "black" ? "X" : "O")));
  bind("setup-done", "click", finish);
  bind("setup-cancel", "click", () => Object.assign(state, { draft: null, mode: "analyse" }));
}
