// All that the page holds, and the one order in which it changes. The panels only draw from it.

import { complain } from "./notice.js";

/** @import { Mark } from "../../output/drawing/board.js" */
/** @import { Study } from "./study.js" */
/** @import { Node } from "./tree.js" */
/** @import { Collection, Course, Filter, Launch, Remark, Repertoire, Step } from "./types.js" */
/**
 * @typedef {"analyse" | "review" | "explore" | "play" | "drill" | "setup"} Mode
 * @typedef {{marks?: () => Mark[], move?: (moves: string[]) => Promise<void>, remark?: () => ?Remark}} Panel
 *   What a mode puts on the board, does with a move and says below the board, where that is not the usual.
 * @typedef {{rules: string, words: string, outline: string, start: string, board: string, width: number,
 *   isTouched?: boolean}} Draft
 *   A position that is being set up. `outline` is its board without holes, and `start` the rules' own position.
 * @typedef {{problems: number, solved: number, moves: number, right: number, loss: number}} Tally
 * @typedef {{course: Course | Repertoire, waiting: Step[], step: ?Step, said: Remark[], isCounted: boolean, tally: Tally}} Drill
 */

export const state = {
  /** `main.js` sets these two before anything is drawn. */
  launch: /** @type {Launch} */ ({}),
  study: /** @type {Study} */ ({}),
  /** Games that have left the board, and are not yet saved. */
  unsaved: /** @type {Study[]} */ ([]),
  saveFault: "",
  drill: /** @type {?Drill} */ (null),
  /** A drill's problem, which leaves the game alone. */
  problem: /** @type {?Study} */ (null),
  draft: /** @type {?Draft} */ (null),
  /** A mistake for which the user is looking for a better move. */
  retry: /** @type {?{mistake: Node, remark: Remark, isOpen: boolean}} */ (null),
  archive: /** @type {?Collection} */ (null),
  filter: /** @type {Filter} */ ({}),
  mode: /** @type {Mode} */ ("analyse"),
  turns: 0,
  isReadOnly: false,
};

/** The game that the board and the list of moves show.
 * @type {() => Study} */
export const shown = () => (state.mode === "drill" && state.problem) || state.study;

/** The position that the board shows in place of a game.
 * @type {() => ?Draft} */
export const shownDraft = () => (state.mode === "setup" ? state.draft : null);

/** `change` is for anything; `scores` spares the rest of the page when only the search has gone on.
 * @type {Record<"change" | "scores", (() => void)[]>} */
const listeners = { change: [], scores: [] };

/** @type {(event: keyof typeof listeners, listener: () => void) => void} */
export const on = (event, listener) => void listeners[event].push(listener);

/** @type {(event: keyof typeof listeners) => void} */
export const announce = (event) => listeners[event].forEach((listener) => listener());

let queue = Promise.resolve();

/** Does what the user asked, after all that was asked before: a move needs the back end's answer, and
 * a key pressed meanwhile must not overtake it.
 * @type {(action: () => unknown) => void} */
export function act(action) {
  queue = queue
    .then(action)
    .catch(complain)
    .then(() => announce("change"))
    .catch(reportError);
}
