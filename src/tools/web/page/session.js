// What a tab takes over a reload: its place, its forms, and any work that is not yet saved.

import { studyOfKept } from "./keeper.js";
import { on, state } from "./state.js";
import { isUnsaved, matchOf, reviewOf, sgfOf } from "./study.js";
import { games } from "./transport.js";
import { follow, movesTo, pathTo } from "./tree.js";

/** @import { Verdict } from "../../output/drawing/verdicts.js" */
/** @import { LineReview, Match, Study } from "./study.js" */
/**
 * @typedef {{text: string, words: string, kept: Study["kept"], isUnsaved: boolean, at: string[],
 *   match: ?(Omit<Match, "tip"> & {tip: string[]}),
 *   review: ?(Omit<LineReview, "end" | "verdicts"> & {end: string[], verdicts: (?Verdict)[]})}} Packed
 * @typedef {{address: string, choices: Partial<typeof state>, fields: Record<string, string | boolean>, studies: Packed[]}} Session
 */

/** The number is the version of what is stored. */
const KEY = "outflank board 2";
const DELAY_MILLISECONDS = 500;
let timer = 0;

/** @type {() => HTMLInputElement[]} */
const fields = () => [.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(".panel :is(input:not([type=file]), select), [data-kept]"))];
/** @type {(field: HTMLInputElement) => "checked" | "value"} */
const contentOf = ({ type }) => (type === "checkbox" || type === "radio" ? "checked" : "value");

/** @type {(study: Study) => Packed} */
function pack(study) {
  const [{ words, kept, at }, match, review] = [study, matchOf(study), reviewOf(study)];
  const verdicts = review ? pathTo(review.end).map((node) => review.verdicts.get(node) ?? null) : [];
  return {
    text: sgfOf(study),
    words,
    kept,
    isUnsaved: isUnsaved(study),
    at: movesTo(at),
    match: match && { ...match, tip: movesTo(match.tip) },
    review: review && { ...review, end: movesTo(review.end), verdicts },
  };
}

/** @type {(packed: Packed) => Promise<Study>} */
async function unpack({ text, words, kept, isUnsaved: isDue, at, match, review }) {
  // Another tab may have gone on with the game.
  const latest = kept.id !== null && !isDue ? await games.load(kept.id).catch(() => null) : null;
  const study = await studyOfKept(latest ?? { id: null, text });
  if (isDue) study.kept = { ...kept, revision: -1 };
  const [tip, end] = [match?.tip, review?.end].map((moves) => moves && follow(study.root, moves));
  if (match && tip) study.match = { ...match, tip };
  if (review && end) {
    const judged = pathTo(end).flatMap((node, ply) => (review.verdicts[ply] ? [/** @type {const} */ ([node, review.verdicts[ply]])] : []));
    study.review = { ...review, end, verdicts: new Map(judged) };
  }
  return Object.assign(study, { words, at: follow(study.root, at) ?? study.at });
}

/** @type {() => void} */
function store() {
  const { study, unsaved, draft, drill, filter, mode, turns } = state;
  /** @type {Session} */
  const session = {
    address: location.href,
    choices: { draft, drill, filter, mode, turns },
    fields: Object.fromEntries(fields().map((field) => [field.id, field[contentOf(field)]])),
    studies: [study, ...unsaved].map(pack),
  };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(session));
  } catch {
    // The games themselves are kept elsewhere, but an older session must not come back in their place.
    sessionStorage.removeItem(KEY);
  }
}

/** Takes up what this tab held before, and tells whether that was at this address, and so under this run of
 * the command and with this link.
 * @type {() => Promise<"here" | "elsewhere" | null>} */
export async function restore() {
  /** @type {?Session} */
  const session = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (!session) return null;
  const [study, ...unsaved] = await Promise.all(session.studies.map(unpack));
  Object.assign(state, session.choices, { study, unsaved });
  for (const field of fields()) {
    if (field.id in session.fields) Object.assign(field, { [contentOf(field)]: session.fields[field.id] });
  }
  return session.address === location.href ? "here" : "elsewhere";
}

/** @type {() => void} */
export function startSession() {
  on("change", () => {
    clearTimeout(timer);
    timer = setTimeout(store, DELAY_MILLISECONDS);
  });
  addEventListener("pagehide", store);
  // A phone may end a page that is out of sight without a word.
  document.addEventListener("visibilitychange", store);
}
