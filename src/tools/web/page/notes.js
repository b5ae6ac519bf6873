// Comments, marks and the game's details: shown as they were read, and changed as they are typed.

import { byId, draw, onPick } from "../../output/drawing/elements.js";
import { bind, dialog, enable, field, fill, reveal, say } from "./form.js";
import { MARKS, MARK_KEYS, markOf, textOf, withMark, withText, without } from "./sgf.js";
import { act, on, shown, shownDraft, state } from "./state.js";
import { RESULT, deciding, edit } from "./study.js";

/** @import { Mark } from "../../output/drawing/board.js" */
/** @import { Properties } from "./sgf.js" */
/** @import { Node } from "./tree.js" */

/** @type {Record<string, string>} */
const SIGNS = { CR: "\u25cb", TR: "\u25b3", SQ: "\u25a1", MA: "\u00d7", SL: "\u25c7", LB: "" };
/** What is about the file or the start, or is on the board already. */
const UNSAID = ["FF", "GM", "CA", "AP", "SZ", "RU", "AB", "AW", "AE", "PL", "EN", RESULT, ...MARK_KEYS, ...Object.keys(SIGNS)];
/** @type {Record<string, string>} */
const NAMES = {
  N: "Name", V: "Black's lead", MT: "Seconds taken", BL: "Black's seconds left", WL: "White's seconds left",
  TM: "Seconds for each side", CB: "Black's clock", CW: "White's clock", KM: "Komi", AN: "Annotator", SO: "Source",
  CP: "Copyright", ON: "Opening", BT: "Black's team", WT: "White's team", US: "Entered by", OT: "Overtime",
  GB: "Good for Black", GW: "Good for White", DM: "Even", UC: "Unclear", HO: "Hot spot",
  SD: "Depth", SN: "Nodes", NG: "Glyph", AR: "Arrow", LN: "Line", TG: "Tag", CM: "Command",
};

/** The node whose comment the text area holds.
 * @type {?Node} */
let commented = null;

/** @type {() => HTMLInputElement[]} */
const detailFields = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-key]"))];
/** @type {(input: HTMLElement) => string} */
const keyOf = (input) => input.dataset.key ?? "";
/** @type {(key: string) => Node} */
const holderOf = (key) => (key === RESULT ? deciding(state.study) : state.study.root);

/** @type {() => boolean} */
const isWritable = () => !state.isReadOnly && shown() === state.study && !shownDraft() && !state.retry;

/** @type {(properties: Properties) => string[]} */
const linesOf = (properties) =>
  Object.entries(without(properties, UNSAID)).map(([key, values]) => `${NAMES[key] ?? key}: ${values.join(", ")}`);

/** The record's circles, letters and the like.
 * @type {(node: Node) => Mark[]} */
export const markupOf = ({ properties }) =>
  Object.entries(SIGNS).flatMap(([key, sign]) =>
    (properties[key] ?? []).map((value) => {
      const [move, ...label] = value.split(":");
      return { move, sign: sign || label.join(":").slice(0, 3) };
    }),
  );

/** Is done at once, since what is drawn next would otherwise take the letters out of the field again.
 * @type {(node: Node, key: string, text: string) => void} */
function write(node, key, text) {
  edit(state.study, (assign) => assign(node, "properties", withText(node.properties, key, text)), key);
  act(() => {});
}

/** Gives the move shown a mark, or takes that mark off again.
 * @type {(mark: string) => void} */
export function toggleMark(mark) {
  const { at } = state.study;
  if (!isWritable() || !at.parent) return;
  edit(state.study, (assign) => assign(at, "properties", withMark(at.properties, markOf(at.properties) === mark ? "" : mark)));
}

/** @type {() => void} */
function drawNotes() {
  const [{ at }, isHidden] = [shown(), shownDraft() !== null || state.retry !== null];
  const comment = isHidden ? "" : textOf(at.properties, "C");
  commented = at;
  fill(field("comment"), comment);
  const placeholder = at.parent ? `Comment on ${at.move}` : "Comment on the start";
  Object.assign(field("comment"), { readOnly: !isWritable(), placeholder: isWritable() ? placeholder : "" });
  reveal("comment", isWritable() || comment !== "");
  const own = at.parent ? linesOf(without(at.properties, ["C"])) : (at.properties.GC ?? []);
  say("extras", isHidden ? "" : [...(at.introduction ? [`Before the move: ${at.introduction}`] : []), ...own].join("\n"));
  for (const button of byId("marks").children) {
    button.toggleAttribute("disabled", !isWritable() || !at.parent);
    button.ariaPressed = String(!isHidden && button.textContent === markOf(at.properties));
  }
  enable("details", isWritable());
  if (!dialog("details-dialog").open) return;
  for (const input of detailFields()) fill(input, textOf(holderOf(keyOf(input)).properties, keyOf(input)));
  say("other-details", linesOf(without(state.study.root.properties, ["C", ...detailFields().map(keyOf)])).join("\n"));
}

/** @type {() => void} */
export function startNotes() {
  for (const [mark, [, , meaning]] of Object.entries(MARKS)) {
    draw(byId("marks"), "button", { "data-pick": mark, title: meaning, "aria-label": meaning }, mark);
  }
  on("change", drawNotes);
  onPick(byId("marks"), (mark) => act(() => toggleMark(mark)));
  byId("comment").addEventListener("input", () => commented && write(commented, "C", field("comment").value));
  bind("details", "click", () => dialog("details-dialog").showModal());
  for (const input of detailFields()) input.addEventListener("input", () => write(holderOf(keyOf(input)), keyOf(input), input.value));
}
