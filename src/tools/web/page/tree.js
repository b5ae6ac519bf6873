// The tree of moves. It knows no rules: every position in it came from the back end.

/** @import { Properties } from "./sgf.js" */
/** @import { View } from "./types.js" */
/**
 * @typedef {View & {parent: ?Node, children: readonly Node[], properties: Properties, introduction: string, revision: number}} Node
 *   The first child is the main move. `properties` is all that is noted of the move, or of the game at the
 *   root, and `introduction` is a comment that stands before the move. `revision` counts the changes to it
 *   and below it, so that what is made from a large game need not be made again from all of it.
 */

/** A node that is not yet among its parent's children.
 * @type {(parent: ?Node, view: View) => Node} */
export const nodeOf = (parent, view) => ({ ...view, parent, children: [], properties: {}, introduction: "", revision: 0 });

/** @type {(node: Node, move: ?string) => Node | undefined} */
export const childBy = (node, move) => node.children.find((child) => child.move === move);

/** A record may have the same move twice in one position, with different sequels.
 * @type {(from: Node, moves: string[]) => Node | undefined} */
export function follow(from, [move, ...rest]) {
  if (move === undefined) return from;
  return from.children.map((child) => (child.move === move ? follow(child, rest) : undefined)).find(Boolean);
}

/** The nodes from the root to `node`.
 * @type {(node: Node) => Node[]} */
export function pathTo(node) {
  const path = [];
  for (let /** @type {?Node} */ step = node; step; step = step.parent) path.push(step);
  return path.toReversed();
}

/** @type {(node: Node) => string[]} */
export const movesTo = (node) => pathTo(node).flatMap(({ move }) => move ?? []);

/** @type {(node: Node) => Node} */
export const endOf = (node) => (node.children.length > 0 ? endOf(node.children[0]) : node);

/** The last opening with a name on the way to `node`.
 * @type {(node: Node) => ?string} */
export const openingOf = (node) => node.opening ?? (node.parent && openingOf(node.parent));

/** Whether the node has not been deleted.
 * @type {(node: Node) => boolean} */
export const isAttached = (node) => pathTo(node).every((step) => step.parent?.children.includes(step) ?? true);

/** @type {(node: Node) => boolean} */
export const mustPass = ({ legal }) => legal.length === 1 && legal[0] === "pass";

/** The first move of the variation that `node` is in; none on the main line.
 * @type {(node: Node) => Node | undefined} */
export const forkOf = (node) => pathTo(node).findLast((step) => step.parent && step.parent.children[0] !== step);

/** @type {(root: Node) => Node[]} */
export function descendants(root) {
  const nodes = [root];
  for (const node of nodes) nodes.push(...node.children);
  return nodes;
}
