// Bringing games in: by paste, by drop, from a file, or from those that were on the board before.

import { addRow, byId, draw, onPick, refill } from "../../output/drawing/elements.js";
import { bind, counted, dialog, field, reveal, say } from "./form.js";
import { isTaken } from "./keys.js";
import { isGivenUp, sentenceOf } from "./notice.js";
import { Errand, call } from "./server.js";
import { act, mainMoves, state, studyOf } from "./state.js";
import { replace } from "./study.js";

/** @import { Study } from "./state.js" */
/** @import { Listing, Shelf } from "./types.js" */

/** A text up to this size goes in the call itself, where it may be an opening's name. */
const LONGEST_INLINE_TEXT = 100_000;
const errand = new Errand();
/** The games that are listed.
 * @type {?Shelf} */
let shelf = null;

/** @type {(study: Study, remark?: string) => void} */
function put(study, remark) {
  replace(study, remark);
  if (["drill", "setup"].includes(state.mode) || (state.mode === "play" && !study.match)) state.mode = "analyse";
  state.draft = null;
  dialog("open-dialog").close();
}

/** @type {(from: Shelf, number: number, remark?: string) => Promise<void>} */
async function openGame(from, number, remark = "") {
  const study = studyOf(await call("open", { shelf: from, number }));
  const cut = study.details.cut_short;
  put(study, cut > 0 ? `${remark} A bad move cut ${counted(cut, "variation")} short.` : remark);
}

/** @type {(listing: Listing) => string} */
const faultsOf = ({ bad, faults }) => (bad > 0 ? `Skipped ${counted(bad, "bad game")}: ${sentenceOf(faults.join("; "))}` : "");

/** @type {(listing: Listing) => void} */
function drawListing(listing) {
  const { total, found, games } = listing;
  const share = found < total ? `${found.toLocaleString("en")} of ` : "";
  const rest = found > games.length ? ` The first ${games.length} are listed.` : "";
  say("shelf-count", `${share}${counted(total, "game")}.${rest} ${faultsOf(listing)}`);
  refill(byId("shelf-games"), (body) => {
    for (const { number, title, moves, empties, result } of games) {
      // A dropped WTHOR file comes without its names, and its titles are all alike.
      const beginning = title && !title.includes(" ") ? moves : "";
      const row = addRow(body, [number, "", beginning, result ?? ""], [1], { "data-pick": number });
      draw(row.children[1], "button", { class: "link" }, title ?? (moves || counted(empties, "empty square")));
    }
  });
}

/** @type {() => void} */
function showDialog() {
  say("open-fault", "");
  reveal("shelf", shelf !== null);
  reveal("earlier-section", state.earlier.length > 0);
  refill(byId("earlier"), (body) => {
    state.earlier.forEach((study, place) => {
      const moves = mainMoves(study).filter((move) => move !== "pass");
      const row = addRow(body, ["", counted(moves.length, "move"), study.isUnsaved ? "unsaved" : ""], [0], { "data-pick": place });
      draw(row.children[0], "button", { class: "link" }, study.details.title ?? (moves.slice(0, 8).join("") || "A position"));
    });
  });
  if (!dialog("open-dialog").open) dialog("open-dialog").showModal();
}

/** Opens the only game of a source, or lists its many.
 * @type {(source: Shelf["source"]) => Promise<void>} */
export async function browse(source) {
  const from = { source, rules: field("open-rules").value.trim() || null };
  const listing = await call("list", { shelf: from, find: "" });
  if (listing.total === 0) throw new Error(listing.faults[0] ?? "there is no game in that");
  if (listing.total === 1) return openGame(from, 1, faultsOf(listing));
  [shelf, field("find").value] = [from, ""];
  errand.want(null);
  drawListing(listing);
  showDialog();
  field("find").focus();
}

/** @type {(blob: Blob) => Promise<void>} */
async function upload(blob) {
  const most = state.launch.most_upload_bytes;
  if (blob.size > most) throw new Error(`that is larger than ${most >> 20} MiB; name the file on the command line`);
  const bytes = new Blob([await blob.arrayBuffer()]);
  if (shelf?.source === "upload") shelf = null;
  reveal("shelf", shelf !== null);
  await call("upload", bytes);
  await browse("upload");
}

/** A notice would be hidden behind the dialog.
 * @type {(work: () => Promise<void>) => void} */
function attempt(work) {
  act(() =>
    work().catch((error) => {
      if (!dialog("open-dialog").open) throw error;
      say("open-fault", sentenceOf(error));
    }),
  );
}

/** @type {(files: FileList | null | undefined, text?: string) => void} */
function bring(files, text = "") {
  const [file, another] = files ?? [];
  if (another) attempt(() => Promise.reject(new Error("bring one file at a time, or name their folder on the command line")));
  else if (file) attempt(() => upload(file));
  else if (text.trim()) attempt(() => (text.length > LONGEST_INLINE_TEXT ? upload(new Blob([text])) : browse({ text })));
}

/** @type {() => void} */
function find() {
  const [from, words] = [shelf, field("find").value];
  if (!from) return;
  errand.want(words, (signal) => {
    call("list", { shelf: from, find: words }, { signal }).then(drawListing, (error) => {
      if (!isGivenUp(error)) say("open-fault", sentenceOf(error));
    });
  });
}

/** @type {() => void} */
export function startOpen() {
  field("open-rules").value = state.launch.rules ?? "";
  reveal("open-given", state.launch.has_file);
  bind("new", "click", async () => put(studyOf(await call("new", { rules: state.study.details.rules }))));
  bind("open", "click", showDialog);
  byId("open-given").addEventListener("click", () => attempt(() => browse("file")));
  byId("open-text").addEventListener("click", () => bring(undefined, field("pasted").value));
  byId("choose-file").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", () => {
    bring(field("file").files);
    field("file").value = "";
  });
  byId("find").addEventListener("input", find);
  onPick(byId("shelf-games"), (number) => attempt(async () => void (shelf && (await openGame(shelf, Number(number))))));
  onPick(byId("earlier"), (place) => {
    const study = state.earlier[Number(place)];
    act(() => put(study));
  });
  document.addEventListener("paste", (paste) => {
    if (!isTaken(paste)) bring(paste.clipboardData?.files, paste.clipboardData?.getData("text"));
  });
  document.addEventListener("dragover", (drag) => drag.preventDefault());
  document.addEventListener("drop", (drop) => {
    drop.preventDefault();
    bring(drop.dataTransfer?.files, drop.dataTransfer?.getData("text"));
  });
}
