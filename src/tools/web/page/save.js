// Saving and copying the game.

import { byId } from "../../output/drawing/elements.js";
import { bind, dialog, enable, field, say } from "./form.js";
import { sentenceOf } from "./notice.js";
import { Errand, call, connection } from "./server.js";
import { mainMoves, on, state } from "./state.js";
import { descendants, flatten, movesTo } from "./tree.js";

/** @import { Study } from "./state.js" */
/** @import { Calls, Format } from "./types.js" */

/** @type {Record<Format, {ending: string, holds: "variations" | "main line" | "position"}>} */
const FORMATS = {
  sgf: { ending: "sgf", holds: "variations" },
  pgn: { ending: "pgn", holds: "variations" },
  ggf: { ending: "ggf", holds: "main line" },
  transcript: { ending: "txt", holds: "main line" },
  obf: { ending: "obf", holds: "position" },
  diagram: { ending: "txt", holds: "position" },
};

/** The first scores after a move go before its spare copy. */
const SPARE_DELAY_MILLISECONDS = 100;
const errand = new Errand();
/** Each game as SGF, written ahead of need, so that it can still be saved once the server has stopped.
 * @type {WeakMap<Study, string>} */
const spares = new WeakMap();

/** @type {() => Format} */
const chosen = () => /** @type {Format} */ (field("format").value);

/** @type {(study: Study, format: Format) => Calls["write"][0]} */
function order(study, format) {
  const { details, root, at, match } = study;
  const main = FORMATS[format].holds === "position" ? movesTo(at) : mainMoves(study);
  /** @type {[number, string][]} */
  const nodes = flatten(root).slice(1).map(({ parent, move }) => [parent ?? 0, move ?? ""]);
  const concession = match?.moves.join() === main.join() ? match.concession : null;
  return { record: details.record, main, nodes, concession, format };
}

/** @type {() => void} */
function keepSpare() {
  const { study } = state;
  const wanted = order(study, "sgf");
  errand.want(connection.isUp ? JSON.stringify([wanted, spares.has(study)]) : null, (signal) => {
    // A fault shows when the game is saved.
    const write = () => call("write", wanted, { signal }).then(({ text }) => spares.set(study, text), () => {});
    setTimeout(write, SPARE_DELAY_MILLISECONDS);
  });
}

/** Whether the chosen format leaves nothing of the game out.
 * @type {() => boolean} */
function holdsAll() {
  const { root } = state.study;
  const hasVariations = descendants(root).some(({ children }) => children.length > 1);
  return { variations: true, "main line": !hasVariations, position: root.children.length === 0 }[FORMATS[chosen()].holds];
}

/** @type {() => Promise<void>} */
async function preview() {
  const { study } = state;
  let [text, remark] = ["", ""];
  try {
    text = (await call("write", order(study, chosen()))).text;
    remark = holdsAll() ? "" : `This holds only the ${FORMATS[chosen()].holds}. SGF and PGN hold the variations too.`;
  } catch (error) {
    remark = sentenceOf(error);
  }
  if (!connection.isUp) {
    field("format").value = spares.has(study) ? "sgf" : "transcript";
    [text, remark] = [spares.get(study) ?? mainMoves(study).join(""), "Outflank has stopped, so there is only this format."];
  }
  field("written").value = text;
  say("save-remark", remark);
  for (const id of ["copy", "download"]) enable(id, text !== "");
}

/** @type {(remark: string) => void} */
function confirmSaved(remark) {
  state.study.isUnsaved &&= !holdsAll();
  say("save-remark", holdsAll() ? remark : `${remark} It holds only the ${FORMATS[chosen()].holds}.`);
}

/** @type {() => void} */
function download() {
  const { black, white } = state.study.details;
  const link = document.createElement("a");
  link.download = `${black && white ? `${black} - ${white}` : "game"}.${FORMATS[chosen()].ending}`;
  link.href = URL.createObjectURL(new Blob([field("written").value]));
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
  confirmSaved("Saved.");
}

/** @type {() => void} */
export function startSave() {
  on("change", keepSpare);
  for (const id of ["save", "rescue"]) {
    bind(id, "click", async () => {
      await preview();
      dialog("save-dialog").showModal();
    });
  }
  bind("format", "change", preview);
  bind("download", "click", download);
  bind("copy", "click", () =>
    navigator.clipboard.writeText(field("written").value).then(
      () => confirmSaved("Copied."),
      () => say("save-remark", "The browser did not allow that. Select the text and copy it."),
    ),
  );
  byId("written").addEventListener("focus", () => field("written").select());
}
