// Keeping the page's work over a reload, and warning before it is lost.

import { notify } from "./notice.js";
import { on, state } from "./state.js";
import { flatten, follow, movesTo, unflatten } from "./tree.js";

/** @import { Study } from "./state.js" */
/** @import { FlatNode } from "./types.js" */
/** @typedef {Omit<Study, "root" | "at"> & {nodes: FlatNode[], at: string[]}} Packed */

/** The number is the version of what is stored. */
const KEY = "outflank board 1";

/** @type {(study: Study) => Packed} */
const pack = ({ root, at, ...rest }) => ({ ...rest, nodes: flatten(root), at: movesTo(at) });

/** @type {(packed: Packed) => Study} */
function unpack({ nodes, at, ...rest }) {
  const root = unflatten(nodes);
  return { ...rest, root, at: follow(root, at) ?? root };
}

/** Whether there was room.
 * @type {(earlier: Study[]) => boolean} */
function tryToStore(earlier) {
  const { study, draft, reviewing, mode, turns, isEngineOn, showsHints, player } = state;
  const choices = { draft, reviewing, mode, turns, isEngineOn, showsHints, player };
  try {
    const studies = [study, ...earlier].map(pack);
    sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, choices, studies }));
    return true;
  } catch {
    return false;
  }
}

/** @type {() => void} */
function store() {
  if (tryToStore(state.earlier) || tryToStore(state.earlier.filter(({ isUnsaved }) => isUnsaved))) return;
  tryToStore([]);
  notify("The browser has no room to keep all this over a reload. Save your games.");
}

/** Takes up what this tab held before, and tells whether that was under the same run of the server.
 * @type {() => "nothing" | "same run" | "earlier run"} */
export function restore() {
  const stored = sessionStorage.getItem(KEY);
  if (stored === null) return "nothing";
  /** @type {{path: string, choices: Partial<typeof state>, studies: Packed[]}} */
  const { path, choices, studies } = JSON.parse(stored);
  const [study, ...earlier] = studies.map(unpack);
  Object.assign(state, choices, { study, earlier });
  return path === location.pathname ? "same run" : "earlier run";
}

/** @type {() => void} */
export function startStorage() {
  on("change", store);
  addEventListener("pagehide", store);
  addEventListener("beforeunload", (leaving) => {
    if ([state.study, ...state.earlier].some(({ isUnsaved }) => isUnsaved)) leaving.preventDefault();
  });
}
