// The changes that a user makes to the moves, and the change from one game to another.

import { call } from "./backend.js";
import { counted } from "./form.js";
import { notify } from "./notice.js";
import { act, state } from "./state.js";
import { edit, isUnsaved, lineOf, studyOf, undo } from "./study.js";
import { childBy, descendants, mustPass, nodeOf, pathTo } from "./tree.js";

/** @import { Assign, Study } from "./study.js" */
/** @import { Node } from "./tree.js" */

/** Adds `moves` after `from`, with any forced passes; new ones become a variation. `finish` gets their
 * nodes, and what it changes is undone with them.
 * @type {(from: Node, moves: string[], finish: (nodes: Node[], assign: Assign) => void) => Promise<void>} */
export async function extend(from, moves, finish) {
  const { study, launch } = state;
  const known = moves.length === 1 ? childBy(from, moves[0]) : undefined;
  if (known && !mustPass(known)) return edit(study, (assign) => finish([known], assign));
  const views = await call("play", { line: lineOf(study, from), moves });
  if (descendants(study.root).length + views.length > launch.most_moves) {
    throw new Error(`a game holds at most ${counted(launch.most_moves, "move")}; delete a line`);
  }
  edit(study, (assign) => {
    let parent = from;
    const nodes = views.map((view) => {
      const child = childBy(parent, view.move) ?? nodeOf(parent, view);
      if (!parent.children.includes(child)) assign(parent, "children", [...parent.children, child]);
      return (parent = child);
    });
    finish(nodes, assign);
  });
}

/** @type {(moves: string[]) => Promise<void>} */
export const playMoves = (moves) => extend(state.study.at, moves, (nodes) => (state.study.at = nodes.at(-1) ?? state.study.at));

/** Adds a line, and goes to its first move.
 * @type {(from: Node, moves: string[]) => Promise<void>} */
export const enterLine = (from, moves) => extend(from, moves, (nodes) => (state.study.at = nodes[0] ?? from));

/** Makes the line to `node` the main line.
 * @type {(node: Node, assign: Assign) => void} */
export function putFirst(node, assign) {
  for (const step of pathTo(node)) {
    const { parent } = step;
    if (parent && parent.children[0] !== step) assign(parent, "children", [step, ...parent.children.filter((other) => other !== step)]);
  }
}

/** Deletes the last move shown, and all after it.
 * @type {() => void} */
export function prune() {
  const { study } = state;
  // A forced pass would only make itself again.
  const node = study.at.parent?.parent && mustPass(study.at.parent) ? study.at.parent : study.at;
  const { parent } = node;
  if (!parent) return;
  edit(study, (assign) => {
    assign(parent, "children", parent.children.filter((other) => other !== node));
    study.at = parent;
  });
  const [deletion, more] = [study.past.at(-1), descendants(node).length - 1];
  const takeBack = () => act(() => study === state.study && study.past.at(-1) === deletion && undo(study));
  notify(`Deleted ${node.move}${more > 0 ? ` and ${counted(more, "move")} after it` : ""}.`, [["Put it back", takeBack]]);
}

/** Puts another game on the board.
 * @type {(study: Study) => void} */
export function replace(study) {
  if (isUnsaved(state.study)) state.unsaved.push(state.study);
  Object.assign(state, { study, retry: null });
  if (state.mode === "drill" || state.mode === "setup" || state.mode === "play") state.mode = "analyse";
}

/** Has a game saved although it is not changed, since it is nowhere else.
 * @type {(study: Study) => Study} */
export function toKeep(study) {
  study.revision++;
  return study;
}

/** @type {(words: string) => Promise<Study>} */
export const newStudy = async (words) => ({ ...studyOf(await call("new", { rules: words })), words });
