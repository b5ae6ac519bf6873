// Bringing games in: by paste, by drop, from files or from a link.

import { addRow, byId, draw, onPick, refill } from "../../output/drawing/elements.js";
import { Task, call } from "./backend.js";
import { newStudy, replace, toKeep } from "./edits.js";
import { bind, counted, dialog, enable, field, paged, reveal, say } from "./form.js";
import { keepText } from "./keeper.js";
import { linkIn, studyOfLink } from "./link.js";
import { isGivenUp, notify, sentenceOf } from "./notice.js";
import { act, state } from "./state.js";
import { studyOf } from "./study.js";
import { isPublic } from "./transport.js";

/** @import { Study } from "./study.js" */
/** @import { Collection, Listing } from "./types.js" */

/** More than these are an archive, to be explored and not kept one by one. */
const MOST_KEPT_AT_ONCE = 5000;
const task = new Task();
/** The games that the dialog lists.
 * @type {?{collection: Collection, listing: Listing}} */
let shown = null;

/** @type {(study: Study, remark?: string) => void} */
function put(study, remark = "") {
  replace(study);
  dialog("open-dialog").close();
  field("pasted").value = "";
  if (remark.trim()) notify(remark.trim());
}

/** @type {(collection: Collection, number: number) => Promise<[Study, string]>} */
async function read(collection, number) {
  const described = await call("open", { ...collection, number });
  return [studyOf(described), described.unread ? `Left out: ${described.unread}.` : ""];
}

/** @type {(listing: Listing) => string} */
const faultsOf = ({ bad, faults }) => (bad > 0 ? `Skipped ${counted(bad, "bad game")}: ${sentenceOf(faults.join("; "))}` : "");

/** @type {(collection: Collection, listing: Listing) => void} */
function drawListing(collection, listing) {
  shown = { collection, listing };
  const { total, found, skip, games } = listing;
  say("collection-count", `${paged("game", { total, found, skip, listed: games.length })} ${faultsOf(listing)}`);
  refill(byId("collection-games"), (body) => {
    for (const { number, title, has_names, moves, empties, result } of games) {
      const row = addRow(body, [number, "", title && !has_names ? moves : "", result ?? ""], [1], { "data-pick": number });
      draw(row.children[1], "button", { class: "link" }, title ?? (moves || counted(empties, "empty square")));
    }
  });
  byId("collection-games").closest(".scroller")?.scrollTo(0, 0);
  enable("earlier-games", skip > 0);
  enable("later-games", skip + games.length < found);
  reveal("keep-these", total <= MOST_KEPT_AT_ONCE);
}

/** @type {() => void} */
function showDialog() {
  say("open-fault", "");
  reveal("collection", shown !== null);
  if (!dialog("open-dialog").open) dialog("open-dialog").showModal();
  field("pasted").select();
}

/** @type {(source: Collection["source"], blobs?: Blob[]) => Collection} */
const collectionOf = (source, blobs) => ({ source, blobs, rules: field("open-rules").value.trim() || null });

/** Opens the only game of a collection, or lists its many.
 * @type {(collection: Collection) => Promise<void>} */
async function browse(collection) {
  const listing = await call("list", { ...collection, find: "", skip: 0 });
  if (listing.total === 0) throw new Error(listing.faults[0] ?? "there is no game in that");
  if (listing.total === 1) {
    const [study, remark] = await read(collection, 1);
    return put(collection.source === "file" ? study : toKeep(study), `${faultsOf(listing)} ${remark}`);
  }
  field("find").value = "";
  task.want(null);
  drawListing(collection, listing);
  showDialog();
  field("find").focus();
}

/** @type {() => Promise<void>} */
export const browseGiven = () => browse(collectionOf("file"));

/** Takes a copy, since the files may change on the disk.
 * @type {(files: File[]) => Promise<Collection>} */
async function collectionOfFiles(files) {
  const most = state.launch.most_upload_bytes;
  if (files.reduce((sum, { size }) => sum + size, 0) > most) {
    throw new Error(`that is larger than ${most >> 20} MiB${isPublic ? "" : "; name the files on the command line"}`);
  }
  const blobs = await Promise.all(files.map(async (file) => new Blob([await file.arrayBuffer()])));
  return collectionOf({ files: files.map(({ name }, place) => ({ name, size: blobs[place].size })) }, blobs);
}

/** @type {(archive: Collection) => void} */
function explore(archive) {
  Object.assign(state, { archive, mode: "explore" });
  dialog("open-dialog").close();
}

/** A notice would be hidden behind the dialog.
 * @type {(work: () => Promise<unknown>) => void} */
function attempt(work) {
  act(() =>
    work().catch((error) => {
      if (!dialog("open-dialog").open) throw error;
      say("open-fault", sentenceOf(error));
    }),
  );
}

/** @type {(list: FileList | null | undefined, text?: string) => void} */
function bring(list, text = "") {
  const [files, link] = [[...(list ?? [])], linkIn(text)];
  if (files.length > 0) attempt(async () => browse(await collectionOfFiles(files)));
  else if (link) attempt(async () => put(await studyOfLink(link)));
  else if (text.trim()) attempt(() => browse(collectionOf({ text })));
}

/** @type {(list: FileList | null | undefined) => void} */
function bringArchive(list) {
  const files = [...(list ?? [])];
  if (files.length > 0) act(async () => explore(await collectionOfFiles(files)));
}

/** @type {(skip: number) => void} */
function find(skip) {
  const [collection, words] = [shown?.collection, field("find").value];
  if (!collection) return;
  task.want(`${skip} ${words}`, (signal) => {
    call("list", { ...collection, find: words, skip }, { signal }).then(
      (listing) => drawListing(collection, listing),
      (error) => isGivenUp(error) || say("open-fault", sentenceOf(error)),
    );
  });
}

/** @type {(collection: Collection) => Promise<void>} */
async function keepAll(collection) {
  const texts = await call("write", { ...collection, format: "sgf" });
  for (const [place, { text }] of texts.entries()) {
    await keepText(text);
    say("collection-count", `Kept ${place + 1} of ${counted(texts.length, "game")} under Games.`);
  }
}

/** @type {(id: string, take: (files: FileList | null) => void) => void} */
function onFiles(id, take) {
  byId(id).addEventListener("change", () => {
    take(field(id).files);
    field(id).value = "";
  });
}

/** @type {() => void} */
export function startOpen() {
  /** @type {(id: string, work: (listed: NonNullable<typeof shown>) => unknown) => void} */
  const onListed = (id, work) => byId(id).addEventListener("click", () => attempt(async () => shown && work(shown)));
  field("open-rules").value ||= state.launch.rules ?? "";
  reveal("open-given", state.launch.has_file);
  bind("new", "click", async () => replace(await newStudy(state.study.words)));
  bind("open", "click", showDialog);
  byId("open-given").addEventListener("click", () => attempt(browseGiven));
  byId("open-text").addEventListener("click", () => bring(undefined, field("pasted").value));
  byId("choose-file").addEventListener("click", () => byId("file").click());
  byId("choose-archive").addEventListener("click", () => byId("archive-files").click());
  onFiles("file", bring);
  onFiles("archive-files", bringArchive);
  byId("find").addEventListener("input", () => find(0));
  onListed("earlier-games", ({ listing }) => find(Math.max(listing.skip - listing.most, 0)));
  onListed("later-games", ({ listing }) => find(listing.skip + listing.most));
  onListed("explore-these", ({ collection }) => explore(collection));
  onListed("keep-these", ({ collection }) => keepAll(collection));
  onPick(byId("collection-games"), (number) => attempt(async () => shown && put(...(await read(shown.collection, Number(number))))));
  document.addEventListener("paste", (paste) => {
    const [{ target, clipboardData }, open] = [paste, document.querySelector("dialog[open]")];
    const isInField = target instanceof Element && target.matches("textarea:not(#pasted), input:not([type=checkbox], [type=radio])");
    if (isInField || (open && open !== byId("open-dialog"))) return;
    paste.preventDefault();
    // It stays there to be mended if it cannot be read.
    if (open) field("pasted").value = clipboardData?.getData("text") ?? "";
    bring(clipboardData?.files, clipboardData?.getData("text"));
  });
  document.addEventListener("dragover", (drag) => drag.preventDefault());
  document.addEventListener("drop", (drop) => {
    drop.preventDefault();
    const isOnExplore = drop.target instanceof Element && drop.target.closest("#explore-panel");
    if (isOnExplore && drop.dataTransfer?.files.length) bringArchive(drop.dataTransfer.files);
    else bring(drop.dataTransfer?.files, drop.dataTransfer?.getData("text"));
  });
}
