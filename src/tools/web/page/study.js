// The changes to the game on the board. None loses a move without a way back.

import { dismiss, notify } from "./notice.js";
import { call } from "./server.js";
import { act, lineOf, state } from "./state.js";
import { attach, childBy, descendants, follow, mustPass, pathTo, putFirst } from "./tree.js";

/** @import { Study } from "./state.js" */
/** @import { Node } from "./tree.js" */

const MOST_EARLIER = 10;
/** As many as the server reads back. */
const MOST_NODES = 10_000;

/** The nodes of `moves` from `from` on, with any forced passes. New ones become a variation.
 * @type {(from: Node, moves: string[]) => Promise<Node[]>} */
export async function extend(from, moves) {
  const { study } = state;
  const known = moves.length === 1 ? childBy(from, moves[0]) : undefined;
  if (known && !mustPass(known)) return [known];
  const views = await call("play", { line: lineOf(study, from), moves });
  const size = descendants(study.root).length;
  if (size + views.length > MOST_NODES) throw new Error(`a game holds at most ${MOST_NODES} moves; delete a line`);
  // An offer to undo a deletion would now overwrite these moves.
  dismiss();
  let last = from;
  const nodes = views.map((view) => (last = attach(last, view)));
  study.isUnsaved ||= descendants(study.root).length > size;
  return nodes;
}

/** @type {(moves: string[]) => Promise<void>} */
export async function playMoves(moves) {
  const { study } = state;
  study.at = (await extend(study.at, moves)).at(-1) ?? study.at;
}

/** Adds a line, and goes to its first move.
 * @type {(from: Node, moves: string[]) => Promise<void>} */
export async function enterLine(from, moves) {
  state.study.at = (await extend(from, moves))[0] ?? from;
}

/** Makes the line to the position shown the main line.
 * @type {() => void} */
export function promote() {
  pathTo(state.study.at).forEach(putFirst);
  state.study.isUnsaved = true;
}

/** Deletes the last move shown, and all after it.
 * @type {() => void} */
export function prune() {
  const { study } = state;
  const { at: node, match } = study;
  const { parent } = node;
  if (!parent) return;
  const place = parent.children.indexOf(node);
  parent.children.splice(place, 1);
  Object.assign(study, { at: parent, isUnsaved: true });
  if (match && !follow(study.root, match.moves)) study.match = null;
  const undo = () => {
    parent.children = parent.children.filter(({ move }) => move !== node.move).toSpliced(place, 0, node);
    Object.assign(study, { at: node, isUnsaved: true, match: study.match ?? match });
  };
  notify(`Deleted ${node.move} and what followed.`, [["Undo", () => act(undo)]]);
}

/** Puts another game on the board, and the one that was there among the earlier ones.
 * @type {(study: Study, remark?: string) => void} */
export function replace(study, remark = "") {
  const old = state.study;
  const isWorthKeeping = old.isUnsaved || old.root.children.length > 0;
  const earlier = [...(isWorthKeeping ? [old] : []), ...state.earlier.filter((other) => other !== study)];
  state.earlier = earlier.filter((other, place) => place < MOST_EARLIER || other.isUnsaved);
  state.study = study;
  const kept = old.isUnsaved ? "The game that was on the board is kept under Open." : "";
  const text = `${remark} ${kept}`.trim();
  if (text) notify(text, old.isUnsaved ? [["Go back to it", () => act(() => replace(old))]] : []);
}
