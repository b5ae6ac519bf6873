// The keyboard. The letters a to j begin a move, so no command has one.

import { byId } from "../../output/drawing/elements.js";
import { bestMove } from "./analysis.js";
import { field } from "./form.js";
import { change, step } from "./moves.js";
import { toggleMark } from "./notes.js";
import { dismiss } from "./notice.js";
import { goToMistake, tryAgain } from "./review.js";
import { MARKS } from "./sgf.js";
import { act, state } from "./state.js";
import { makeMoves } from "./table.js";

/** @typedef {Record<string, (() => unknown) | undefined>} Commands */

/** @type {() => Promise<void> | undefined} */
function playBest() {
  const move = bestMove();
  return move ? makeMoves([move]) : undefined;
}

/** @type {Commands} */
const LOOKING = {
  Home: () => step("first"),
  ArrowLeft: () => step("previous"),
  Backspace: () => step("previous"),
  ArrowRight: () => step("next"),
  End: () => step("last"),
  ArrowUp: () => step("above"),
  ArrowDown: () => step("below"),
  l: () => step("back"),
  t: () => byId("turn").click(),
  Escape: dismiss,
};

/** @type {Commands} */
const WORKING = {
  ...LOOKING,
  ...Object.fromEntries(Object.keys(MARKS).map((mark, place) => [place + 1, () => toggleMark(mark)])),
  "Control z": () => change("undo"),
  "Control Shift z": () => change("redo"),
  "Control y": () => change("redo"),
  "Control s": () => byId("export").click(),
  m: () => change("promote"),
  Delete: () => change("delete"),
  p: playBest,
  n: () => goToMistake(1),
  "Shift n": () => goToMistake(-1),
  r: tryAgain,
  x: () => byId("engine").click(),
  k: () => byId("library").click(),
  o: () => byId("open").click(),
  y: () => byId("details").click(),
  s: () => byId("export").click(),
  "?": () => byId("help").click(),
};

/** Whether the control that has the focus has a use of its own for a key.
 * @type {(target: EventTarget | null, name: string) => boolean} */
function needs(target, name) {
  if (!(target instanceof Element)) return false;
  if (target.matches("#comment")) return !name.startsWith("Control");
  if (target.matches("select, [type=radio]")) return /^(Arrow|Home|End)/.test(name);
  if (target.matches("[type=number]")) return !/^[a-z]$/.test(name);
  return target.matches("input:not([type=checkbox]), textarea");
}

/** @type {(press: KeyboardEvent) => string} */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const isLetter = /^[a-z]$/i.test(key);
  const isShifted = shiftKey && /^[nz]$/i.test(key);
  return [(ctrlKey || metaKey) && "Control", isShifted && "Shift", isLetter ? key.toLowerCase() : key].filter(Boolean).join(" ");
}

/** The keys that were typed for a comment while the move before it was still on its way.
 * @type {?string[]} */
let early = null;

/** The comment gets the focus only after all that was asked before, or it would be on the wrong move.
 * @type {() => void} */
function beginComment() {
  const [keys, comment] = [/** @type {string[]} */ ([]), field("comment")];
  early = keys;
  act(() => {
    if (early === keys) comment.focus();
    if (early === keys) early = null;
    if (keys.length === 0 || comment.readOnly) return;
    comment.value += keys.join("");
    comment.dispatchEvent(new Event("input"));
  });
}

/** @type {() => void} */
export function startKeys() {
  document.addEventListener("keydown", (press) => {
    if (press.altKey || press.isComposing || document.querySelector("dialog[open]")) return;
    const [name, { target }] = [nameOf(press), press];
    if (early && !name.startsWith("Control")) {
      press.preventDefault();
      if (name === "Escape") early = null;
      else if (name === "Backspace") early.pop();
      else if ([...press.key].length === 1) early.push(press.key);
      return;
    }
    if (name === "Escape" && target === byId("typed")) field("typed").value = "";
    if (name === "Escape" && target instanceof HTMLElement && needs(target, name)) target.blur();
    if (needs(target, name)) return;
    if (/^[a-j]$/.test(name)) field("typed").focus();
    if (name === "w") beginComment();
    const command = (state.isReadOnly ? LOOKING : WORKING)[name];
    if (command || name === "w") press.preventDefault();
    if (command) act(command);
  });
}
