// The keyboard. The letters a to j begin a move, so no command has one.

import { byId } from "../../output/drawing/elements.js";
import { bestMove } from "./analysis.js";
import { dialog, field } from "./form.js";
import { edit, step } from "./moves.js";
import { dismiss } from "./notice.js";
import { act } from "./state.js";
import { makeMoves } from "./table.js";

/** @type {() => Promise<void> | undefined} */
function playBest() {
  const move = bestMove();
  return move ? makeMoves([move]) : undefined;
}

/** @type {Record<string, (() => unknown) | undefined>} */
const COMMANDS = {
  Home: () => step("first"),
  ArrowLeft: () => step("previous"),
  ArrowRight: () => step("next"),
  End: () => step("last"),
  ArrowUp: () => step("above"),
  ArrowDown: () => step("below"),
  l: () => step("back"),
  m: () => edit("promote"),
  Delete: () => edit("delete"),
  Backspace: () => edit("delete"),
  p: playBest,
  t: () => byId("turn").click(),
  x: () => byId("engine").click(),
  o: () => byId("open").click(),
  s: () => byId("save").click(),
  "?": () => dialog("help-dialog").showModal(),
  Escape: dismiss,
};

/** Whether keys and pastes belong to a field or a dialog.
 * @type {(event: Event) => boolean} */
export const isTaken = ({ target }) =>
  document.querySelector("dialog[open]") !== null ||
  (target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select"));

/** @type {() => void} */
export function startKeys() {
  document.addEventListener("keydown", (press) => {
    if (press.key === "Escape" && press.target === byId("typed")) {
      field("typed").value = "";
      field("typed").blur();
    }
    if (isTaken(press) || press.altKey || press.ctrlKey || press.metaKey) return;
    if (/^[a-j]$/i.test(press.key)) field("typed").focus();
    const command = COMMANDS[press.key.length === 1 ? press.key.toLowerCase() : press.key];
    if (!command) return;
    press.preventDefault();
    act(command);
  });
}
