// The list of kept games: finding, opening, renaming, deleting and exporting them.

import { addRow, byId, draw, onPick, refill } from "../../output/drawing/elements.js";
import { newStudy, replace } from "./edits.js";
import { bind, counted, dialog, dotted, download, enable, field, paged, reveal, say } from "./form.js";
import { flush, studyOfKept } from "./keeper.js";
import { sentenceOf } from "./notice.js";
import { parse, resultInWords, textOf, titleOf, withText } from "./sgf.js";
import { act, state } from "./state.js";
import { edit, isUnsaved } from "./study.js";
import { games } from "./transport.js";

/** @import { Kept } from "./types.js" */
/** @typedef {Kept & {folded?: string}} Entry `folded` is its text as a search sees it. */

const PAGE = 50;
const dateOf = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }).format;

/** @type {Entry[]} */
let entries = [];
/** Those in the table, from the place `first` among all that are found.
 * @type {Entry[]} */
let listed = [];
let first = 0;
/** @type {?Entry} */
let renaming = null;
/** @type {?Entry} */
let deleted = null;

/** @type {(text: string) => string} */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** All that a game says, without the names of its properties, and then its moves in one word.
 * @type {(entry: Entry) => string} */
function foldedOf(entry) {
  entry.folded ??= fold(`${entry.text.replace(/A[BW](\[\w*\])+|[A-Z]+\[/g, " ")} ${entry.text.match(/(?<=;[BW]\[)[a-j]\d+/g)?.join("") ?? ""}`);
  return entry.folded;
}

/** @type {(entry: Entry) => {title: string, name: string, facts: string}} */
function describe({ text, modified }) {
  const root = parse(text);
  const moves = [];
  for (let node = root.children[0]; node; node = node.children[0]) moves.push(...(node.properties.B ?? node.properties.W ?? []));
  const [name, event, result] = ["GN", "EV", "RE"].map((key) => textOf(root.properties, key));
  const players = name && titleOf({ ...root.properties, GN: [] });
  const length = counted(moves.filter((move) => move !== "PA").length, "move");
  const facts = dotted([players, event, length, result && resultInWords(result), dateOf(modified)]);
  return { title: titleOf(root.properties) || moves.slice(0, 8).join(" ") || "A position", name, facts };
}

/** @type {(remark?: string) => void} */
function drawLibrary(remark) {
  const [words, isDeleted] = [fold(field("library-find").value).split(/\s+/).filter(Boolean), field("library-deleted").checked];
  const all = entries.filter(({ is_deleted }) => is_deleted === isDeleted);
  const found = all.filter((entry) => words.every((word) => foldedOf(entry).includes(word)));
  if (first >= found.length) first = 0;
  listed = found.slice(first, first + PAGE);
  const page = { total: all.length, found: found.length, skip: first, listed: listed.length };
  say("library-count", remark ?? paged(isDeleted ? "deleted game" : "game", page));
  refill(byId("kept-games"), (body) => {
    listed.forEach((entry, place) => {
      const { title, facts } = describe(entry);
      const row = addRow(body, ["", ""], [0], { class: isOnBoard(entry) && "chosen" });
      draw(row.children[0], isDeleted ? "span" : "button", { class: "link", "data-pick": !isDeleted && `Open ${place}` }, title);
      draw(row.children[0], "span", { class: "faint" }, facts);
      row.children[1].className = "small";
      for (const action of entry.id === null ? [] : isDeleted ? ["Restore"] : ["Rename", "Delete"]) {
        draw(row.children[1], "button", { "data-pick": `${action} ${place}`, "aria-label": `${action} ${title}` }, action);
      }
    });
  });
  reveal("rename-form", renaming !== null);
  reveal("undelete", deleted !== null && remark !== undefined);
  enable("library-newer", first > 0);
  enable("library-older", first + PAGE < found.length);
  enable("export-all", entries.some(({ is_deleted }) => !is_deleted));
}

/** Does some work, and then lists the games as they now are. A notice would be hidden behind the dialog.
 * @type {(work: () => Promise<string | void>) => void} */
function attempt(work) {
  act(async () => {
    [renaming, deleted] = [null, null];
    try {
      await flush();
      const remark = await work();
      if (!dialog("library-dialog").open) return;
      await flush();
      entries = await games.list();
      drawLibrary(remark ?? undefined);
    } catch (error) {
      drawLibrary(sentenceOf(error));
    }
  });
}

/** @type {(entry: Entry) => boolean} */
const isOnBoard = ({ id }) => id !== null && id === state.study.kept.id;

/** @type {(entry: Entry, name: string) => Promise<void>} */
async function rename(entry, name) {
  const study = isOnBoard(entry) ? state.study : await studyOfKept((await games.load(entry.id)) ?? entry);
  edit(study, (assign) => assign(study.root, "properties", withText(study.root.properties, "GN", name)));
  if (study !== state.study) state.unsaved.push(study);
}

/** @type {Record<string, (entry: Entry) => void>} */
const ACTIONS = {
  Open: (entry) =>
    attempt(async () => {
      if (!isOnBoard(entry) || !(isUnsaved(state.study) || state.study.kept.bases.includes(entry.text))) replace(await studyOfKept(entry));
      else if (state.mode === "drill" || state.mode === "setup") state.mode = "analyse";
      dialog("library-dialog").close();
    }),
  Rename(entry) {
    [renaming, field("new-name").value] = [entry, describe(entry).name];
    drawLibrary(`A new name for ${describe(entry).title}:`);
    field("new-name").focus();
  },
  Delete: (entry) =>
    attempt(async () => {
      await games.discard(entry.id ?? "", true);
      if (isOnBoard(entry)) replace(await newStudy(state.study.words));
      deleted = entry;
      return `Deleted ${describe(entry).title}.`;
    }),
  Restore: (entry) => attempt(() => games.discard(entry.id ?? "", false)),
};

/** @type {() => void} */
export function startLibrary() {
  /** @type {(place: number) => void} */
  const turnTo = (place) => {
    [first, renaming] = [place, null];
    drawLibrary();
    byId("kept-games").closest(".scroller")?.scrollTo(0, 0);
  };
  say("library-place", state.launch.games_folder ? `They are SGF files in ${state.launch.games_folder}` : "They are kept in this browser.");
  bind("library", "click", () => {
    dialog("library-dialog").showModal();
    attempt(async () => {});
  });
  byId("library-find").addEventListener("input", () => turnTo(0));
  byId("library-deleted").addEventListener("change", () => turnTo(0));
  byId("library-newer").addEventListener("click", () => turnTo(first - PAGE));
  byId("library-older").addEventListener("click", () => turnTo(first + PAGE));
  byId("undelete").addEventListener("click", () => deleted && ACTIONS.Restore(deleted));
  byId("rename-form").addEventListener("submit", (submit) => {
    submit.preventDefault();
    const [entry, name] = [renaming, field("new-name").value.trim()];
    if (entry) attempt(() => rename(entry, name));
  });
  bind("export-all", "click", () => download("outflank games.sgf", entries.flatMap(({ text, is_deleted }) => (is_deleted ? [] : text)).join("\n")));
  onPick(byId("kept-games"), (pick) => {
    const [action, place] = pick.split(" ");
    ACTIONS[action](listed[Number(place)]);
  });
}
