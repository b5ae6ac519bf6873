// Downloading and copying what the board shows.

import { byId } from "../../output/drawing/elements.js";
import { call } from "./backend.js";
import { bind, dialog, download, enable, field, say } from "./form.js";
import { unsavedStudies } from "./keeper.js";
import { fragmentOf } from "./link.js";
import { sentenceOf } from "./notice.js";
import { studyOfDraft } from "./setup.js";
import { titleOf } from "./sgf.js";
import { shown, shownDraft } from "./state.js";
import { sgfOf, sgfOfLine } from "./study.js";
import { isPublic } from "./transport.js";

/** @import { Study } from "./study.js" */
/** @import { Format } from "./types.js" */
/** @typedef {{text: string, remark?: string}} Written */

/** @type {(format: Format, sgf: string) => Promise<Written>} */
async function convert(format, sgf) {
  const [{ text, loss }] = await call("write", { source: { text: sgf }, rules: null, format });
  const isPosition = format === "obf" || format === "diagram";
  return { text, remark: loss && !isPosition ? `This leaves out ${loss}. SGF holds everything.` : "" };
}

/** @type {(study: Study) => Promise<Written>} */
async function link(study) {
  const fragment = await fragmentOf(study);
  if (isPublic) return { text: location.href.split("#")[0] + fragment };
  return { text: fragment, remark: "Paste this on any Outflank board, or put it after the address of one." };
}

/** @type {(study: Study) => Promise<Written>} */
async function frame(study) {
  const source = `${(await link(study)).text}&embed`.replaceAll("&", "&amp;");
  const text = `<iframe src="${source}" width="720" height="520" title="Othello game"></iframe>`;
  return { text, remark: "Readers can step through the game, but not change it." };
}

/** @type {Record<string, {ending: string, write: (study: Study) => Promise<Written>}>} */
const FORMATS = {
  sgf: { ending: "sgf", write: async (study) => ({ text: sgfOf(study) }) },
  pgn: { ending: "pgn", write: (study) => convert("pgn", sgfOf(study)) },
  ggf: { ending: "ggf", write: (study) => convert("ggf", sgfOf(study)) },
  transcript: { ending: "txt", write: (study) => convert("transcript", sgfOf(study)) },
  obf: { ending: "obf", write: (study) => convert("obf", sgfOfLine(study, study.at)) },
  diagram: { ending: "txt", write: (study) => convert("diagram", sgfOfLine(study, study.at)) },
  link: { ending: "txt", write: link },
  embed: { ending: "html", write: frame },
};

/** @type {() => Promise<void>} */
async function preview() {
  const [draft, format] = [shownDraft(), FORMATS[field("format").value]];
  try {
    const { text, remark = "" } = await format.write(draft ? await studyOfDraft(draft) : shown());
    field("written").value = text;
    say("export-remark", remark);
  } catch (error) {
    field("written").value = "";
    say("export-remark", sentenceOf(error));
  }
  for (const id of ["copy", "download"]) enable(id, field("written").value !== "");
}

/** @type {() => void} */
export function startExport() {
  if (!isPublic) byId("embed-format").remove();
  bind("export", "click", async () => {
    await preview();
    dialog("export-dialog").showModal();
  });
  bind("format", "change", preview);
  bind("download", "click", () => {
    const title = shownDraft() ? "position" : titleOf(shown().root.properties).replace("\u2013", "-").slice(0, 80) || "game";
    download(`${title}.${FORMATS[field("format").value].ending}`, field("written").value);
  });
  bind("rescue", "click", () => download("unsaved.sgf", unsavedStudies().map(sgfOf).join("")));
  byId("copy").addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(field("written").value);
      say("export-remark", "Copied.");
    } catch {
      say("export-remark", "The browser did not allow that. Select the text and copy it.");
    }
  });
  byId("written").addEventListener("focus", () => field("written").select());
}
