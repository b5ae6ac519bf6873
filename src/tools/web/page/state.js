// What the page holds, and the one order in which it changes.

import { complain } from "./notice.js";
import { endOf, movesTo, unflatten } from "./tree.js";

/** @import { Mark, Side } from "../../output/drawing/board.js" */
/** @import { Review } from "../../output/drawing/verdicts.js" */
/** @import { Node } from "./tree.js" */
/** @import { Concession, Described, Details, Launch, Line } from "./types.js" */
/**
 * @typedef {Record<Side, number>} Times Milliseconds left.
 * @typedef {{side: Side, level: number, from: number, moves: string[], increment: number,
 *   times: ?Times[], concession: ?Concession}} Match A game against the engine, begun after `from`
 *   of its `moves`. `times` has the clocks for each position since.
 * @typedef {{details: Details, root: Node, at: Node, recordedEnd: string, isUnsaved: boolean,
 *   match: ?Match, review: ?{moves: string[], whole: Review}}} Study A game with all that has been
 *   tried in it. The result in `details` belongs to the board `recordedEnd`.
 * @typedef {"analyse" | "review" | "explore" | "play" | "drill" | "setup"} Mode
 * @typedef {{marks?: () => Mark[], move?: (moves: string[]) => Promise<void>}} Panel What a mode
 *   puts on the board and does with a move, where that is not the usual.
 */

/** @type {(described: Described) => Study} */
export function studyOf({ nodes, ...details }) {
  const root = unflatten(nodes);
  const at = endOf(root);
  return { details, root, at, recordedEnd: at.board, isUnsaved: false, match: null, review: null };
}

export const state = {
  /** `main.js` sets these two before anything is drawn. */
  launch: /** @type {Launch} */ ({}),
  study: /** @type {Study} */ ({}),
  /** The games that were on the board before, latest first. */
  earlier: /** @type {Study[]} */ ([]),
  /** A drill's problem, which leaves the game alone. */
  problem: /** @type {?Study} */ (null),
  /** A position that is being set up. It began as `base`, whose holes belong to the rules. */
  draft: /** @type {?{rules: string, base: string, board: string, width: number}} */ (null),
  /** The review that is under way. */
  reviewing: /** @type {?{isQuick: boolean}} */ (null),
  mode: /** @type {Mode} */ ("analyse"),
  turns: 0,
  isEngineOn: true,
  showsHints: false,
  player: "",
};

/** @type {() => Study} */
export const shown = () => (state.mode === "drill" && state.problem) || state.study;

/** @type {(study: Study, node?: Node) => Line} */
export const lineOf = ({ details, root, at }, node = at) => ({
  rules: details.rules,
  start: root.board,
  moves: movesTo(node),
});

/** @type {(study: Study) => string[]} */
export const mainMoves = ({ root }) => movesTo(endOf(root));

/** `change` is for anything; `scores` spares the move list when only the search has gone on.
 * @type {Record<"change" | "scores", (() => void)[]>} */
const listeners = { change: [], scores: [] };

/** @type {(event: keyof typeof listeners, listener: () => void) => void} */
export const on = (event, listener) => void listeners[event].push(listener);

/** @type {(event: keyof typeof listeners) => void} */
export const announce = (event) => listeners[event].forEach((listener) => listener());

let queue = Promise.resolve();

/** Does what the user asked, after all that was asked before: a move needs the server's answer, and
 * a key pressed meanwhile must not overtake it.
 * @type {(action: () => unknown) => void} */
export function act(action) {
  queue = queue
    .then(action)
    .catch(complain)
    .then(() => announce("change"))
    .catch(reportError);
}
