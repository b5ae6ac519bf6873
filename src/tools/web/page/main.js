// Starts the page, and draws its frame: the title, the tabs, and the news that the server has stopped.

import { byId, onPick } from "../../output/drawing/elements.js";
import { startAnalysis } from "./analysis.js";
import { startDrill } from "./drill.js";
import { startExplore } from "./explore.js";
import { bind, dialog, reveal, say } from "./form.js";
import { startKeys } from "./keys.js";
import { startMoves } from "./moves.js";
import { complain } from "./notice.js";
import { browse, startOpen } from "./open.js";
import { startPlay } from "./play.js";
import { startReview } from "./review.js";
import { startSave } from "./save.js";
import { call, connection, keepInTouch } from "./server.js";
import { startSetup } from "./setup.js";
import { act, on, shown, state, studyOf } from "./state.js";
import { restore, startStorage } from "./storage.js";
import { startTable } from "./table.js";

/** @type {import("./state.js").Mode[]} */
const MODES = ["analyse", "review", "explore", "play", "drill", "setup"];

/** @type {() => void} */
function drawFrame() {
  const { details } = shown();
  const facts = [details.event, details.date, details.rules === "othello" ? "" : details.rules];
  say("facts", state.draft ? "" : facts.filter(Boolean).join(" \u00b7 "));
  say("comment", details.comment ?? "");
  document.title = [details.title, "Outflank"].filter(Boolean).join(" \u2013 ");
  reveal("unsaved", state.study.isUnsaved);
  reveal("stopped", !connection.isUp);
  for (const mode of MODES) reveal(`${mode}-panel`, mode === state.mode);
  for (const tab of byId("modes").children) {
    tab.setAttribute("aria-pressed", String(tab.getAttribute("data-pick") === state.mode));
  }
}

/** @type {() => Promise<void>} */
async function start() {
  state.launch = await call("hello", {});
  const restored = restore();
  if (restored === "nothing") state.study = studyOf(await call("new", { rules: state.launch.rules ?? "othello" }));
  on("change", drawFrame);
  // The search is asked for first, and the clocks are charged before they are stored.
  const parts = [startAnalysis, startPlay, startTable, startMoves, startReview, startExplore, startDrill];
  for (const startPart of [...parts, startSetup, startOpen, startSave, startKeys, startStorage]) startPart();
  onPick(byId("modes"), (mode) => act(() => Object.assign(state, { mode, draft: null })));
  bind("help", "click", () => dialog("help-dialog").showModal());
  connection.onChange = () => act(() => {});
  keepInTouch();
  act(() => restored !== "same run" && state.launch.has_file && browse("file"));
  act(() => reveal("main", true));
}

start().catch(complain);
