// Starts the page, and draws its frame: the title, the tabs, and the news that the server has stopped.

import { byId, onPick } from "../../output/drawing/elements.js";
import { startAnalysis } from "./analysis.js";
import { call, connection, watchServer } from "./backend.js";
import { startDrill } from "./drill.js";
import { newStudy, replace } from "./edits.js";
import { startExplore } from "./explore.js";
import { startExport } from "./export.js";
import { bind, dialog, dotted, reveal, say } from "./form.js";
import { startKeeper, studyOfKept } from "./keeper.js";
import { startKeys } from "./keys.js";
import { startLibrary } from "./library.js";
import { linkIn, studyOfLink } from "./link.js";
import { startMoves } from "./moves.js";
import { startNotes } from "./notes.js";
import { complain } from "./notice.js";
import { browseGiven, startOpen } from "./open.js";
import { fillPlayForm, startPlay } from "./play.js";
import { startReview } from "./review.js";
import { restore, startSession } from "./session.js";
import { enterSetup, startSetup } from "./setup.js";
import { textOf, titleOf } from "./sgf.js";
import { act, on, shown, shownDraft, state } from "./state.js";
import { startTable } from "./table.js";
import { games } from "./transport.js";

/** @import { Study } from "./study.js" */

/** The game of the link in the address, which stays there until the game changes.
 * @type {?Study} */
let linked = null;

/** @type {() => void} */
function drawFrame() {
  const { root, rules } = shown();
  const facts = ["GN", "EV", "DT"].map((key) => textOf(root.properties, key));
  say("facts", shownDraft() ? "" : dotted([...facts, rules !== "othello" && rules]));
  document.title = [titleOf(root.properties), "Outflank"].filter(Boolean).join(" \u2013 ");
  reveal("stopped", !connection.isUp);
  for (const tab of byId("modes").children) {
    const mode = tab.getAttribute("data-pick");
    tab.ariaPressed = String(mode === state.mode);
    reveal(`${mode}-panel`, mode === state.mode);
  }
  if (linked && (linked !== state.study || linked.revision > 0)) {
    linked = null;
    history.replaceState(null, "", location.pathname + location.search);
  }
}

/** @type {() => Promise<void>} */
async function followLink() {
  const link = linkIn(location.hash);
  if (!link) return;
  replace((linked = await studyOfLink(link)));
  link.delete("embed");
  byId("own-page").setAttribute("href", `#${link}`);
}

/** The game that was last worked on, unless the command or a link asks for another.
 * @type {() => Promise<?Study>} */
async function latestStudy() {
  const { has_file, rules } = state.launch;
  const latest = has_file || rules !== null || linkIn(location.hash) ? null : await games.load(null);
  return latest && studyOfKept(latest);
}

/** @type {() => Promise<void>} */
async function start() {
  // Another site could trick a user into changing games in a frame of its own.
  state.isReadOnly = self !== top || linkIn(location.hash)?.has("embed") === true;
  document.body.classList.toggle("read-only", state.isReadOnly);
  reveal("own-page", state.isReadOnly);
  state.launch = await call("hello", {});
  state.archive = state.launch.has_archives ? { source: "archives", rules: null } : null;
  fillPlayForm();
  const restored = state.isReadOnly ? null : await restore().catch(complain);
  if (!restored) {
    const latest = state.isReadOnly ? null : await latestStudy().catch(complain);
    state.study = latest ?? (await newStudy(state.launch.rules ?? "othello"));
  }
  on("change", drawFrame);
  // These come first: the search is not kept waiting, and the others draw what they have settled.
  const parts = [startAnalysis, startReview, startPlay, startExplore, startDrill, startTable, startMoves, startNotes, startKeys];
  if (!state.isReadOnly) parts.push(startSetup, startOpen, startExport, startLibrary, startKeeper, startSession);
  for (const startPart of parts) startPart();
  onPick(byId("modes"), (mode) =>
    act(async () => {
      if (mode === "setup" && state.mode !== "setup") await enterSetup();
      Object.assign(state, { mode });
    }),
  );
  bind("help", "click", () => dialog("help-dialog").showModal());
  addEventListener("hashchange", () => act(followLink));
  connection.onChange = () => act(() => {});
  watchServer();
  if (restored === "here") linked = linkIn(location.hash) && state.study;
  else if (linkIn(location.hash)) act(followLink);
  else if (state.launch.has_file) act(browseGiven);
  act(() => reveal("main", true));
}

start().catch(complain);
