// Saves each change as it is made, and never over what another tab or program has written.

import { openText } from "./backend.js";
import { bind, reveal, say } from "./form.js";
import { notify, sentenceOf } from "./notice.js";
import { on, shown, shownDraft, state } from "./state.js";
import { isUnsaved, sgfOf, studyOf } from "./study.js";
import { games } from "./transport.js";

/** @import { Study } from "./study.js" */
/** @import { Kept } from "./types.js" */

/** The first scores after a move go before its save. */
const DELAY_MILLISECONDS = 80;
const RETRY_MILLISECONDS = 3000;
/** @type {?Promise<void>} */
let saving = null;
let timer = 0;

/** @type {() => Study[]} */
export const unsavedStudies = () => [...state.unsaved, state.study].filter(isUnsaved);

/** @type {() => string} */
function newId() {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, "0"));
  return `${today()}-${digits.join("")}`;
}

/** @type {() => string} */
export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** @type {(study: Study) => Promise<void>} */
async function save(study) {
  const [{ kept, revision }, text] = [study, sgfOf(study)];
  if (new TextEncoder().encode(text).length > state.launch.most_game_bytes) throw new Error("the game has grown too large to be read again; undo or delete a part");
  const [id, { bases }] = [kept.id ?? newId(), kept];
  // If the answer is lost, either text may be there.
  Object.assign(kept, { id, bases: [...new Set([...bases.slice(0, 1), ...bases.slice(-1), text])] });
  if (await games.save(id, text, bases)) {
    Object.assign(kept, { revision, bases: [text] });
  } else {
    Object.assign(kept, { id: null, bases: [] });
    notify("This game was changed or deleted elsewhere, so yours is kept as a copy. Both are under Games.");
  }
}

/** @type {() => Promise<void>} */
async function saveAll() {
  clearTimeout(timer);
  timer = 0;
  /** @type {Map<Study, string>} */
  const faults = new Map();
  for (let study; (study = unsavedStudies().find((each) => !faults.has(each))); ) {
    try {
      await save(study);
    } catch (error) {
      faults.set(study, sentenceOf(error));
    }
  }
  Object.assign(state, { unsaved: state.unsaved.filter(isUnsaved), saveFault: [...faults.values()][0] ?? "" });
}

/** Ends when every game is saved, or has failed to be.
 * @type {() => Promise<void>} */
export function flush() {
  saving ??= saveAll().finally(() => {
    saving = null;
    drawKeeping();
  });
  return saving;
}

/** @type {(text: string) => Promise<boolean>} */
export const keepText = (text) => games.save(newId(), text, []);

/** @type {(kept: Pick<Kept, "id" | "text">) => Promise<Study>} */
export async function studyOfKept({ id, text }) {
  const described = await openText(text);
  /** @type {Study} */
  let study;
  try {
    // The page's own text has each note letter for letter.
    study = studyOf({ ...described, sgf: text });
  } catch {
    study = studyOf(described);
  }
  // A file with more in it than this game is left as it is.
  if (id !== null && described.is_whole) study.kept = { id, revision: 0, bases: [text] };
  return study;
}

/** @type {() => void} */
function drawKeeping() {
  const { study, saveFault } = state;
  const isDue = unsavedStudies().length > 0;
  if (isDue && !saving) timer ||= setTimeout(flush, saveFault ? RETRY_MILLISECONDS : DELAY_MILLISECONDS);
  const saved = study.kept.id === null || shown() !== study || shownDraft() ? "" : "Saved";
  say("keeping", isDue ? (saveFault ? "Not saved" : "Saving\u2026") : saved);
  reveal("unsaved", isDue && saveFault !== "");
  say("unsaved-cause", saveFault);
}

/** @type {() => void} */
export function startKeeper() {
  on("change", drawKeeping);
  bind("save-again", "click", () => void flush());
  addEventListener("beforeunload", (leaving) => {
    if (unsavedStudies().length > 0) leaving.preventDefault();
  });
}
