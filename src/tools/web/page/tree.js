// The tree of moves. It knows no rules: every position in it came from the server.

/** @import { Verdict } from "../../output/drawing/verdicts.js" */
/** @import { FlatNode, View } from "./types.js" */
/** @typedef {View & {parent: ?Node, children: Node[], verdict?: Verdict}} Node The first child is the main move. */

/** The child that `view` stands for, which is added unless it is there.
 * @type {(parent: Node, view: View) => Node} */
export function attach(parent, view) {
  const known = childBy(parent, view.move);
  if (known) return known;
  const child = { ...view, parent, children: [] };
  parent.children.push(child);
  return child;
}

/** @type {(node: Node, move: ?string) => Node | undefined} */
export const childBy = (node, move) => node.children.find((child) => child.move === move);

/** @type {(root: Node, moves: string[]) => Node | undefined} */
export const follow = (root, moves) =>
  moves.reduce((/** @type {Node | undefined} */ node, move) => node && childBy(node, move), root);

/** The nodes from the root to `node`.
 * @type {(node: Node) => Node[]} */
export const pathTo = (node) => (node.parent ? [...pathTo(node.parent), node] : [node]);

/** @type {(node: Node) => string[]} */
export const movesTo = (node) => pathTo(node).flatMap(({ move }) => move ?? []);

/** @type {(node: Node) => Node} */
export const endOf = (node) => (node.children.length > 0 ? endOf(node.children[0]) : node);

/** @type {(node: Node) => boolean} */
export const mustPass = ({ legal }) => legal.length === 1 && legal[0] === "pass";

/** @type {(node: Node) => boolean} */
const isAlternative = (node) => node.parent !== null && node.parent.children[0] !== node;

/** The first move of the variation that `node` is in; none on the main line.
 * @type {(node: Node) => Node | undefined} */
export const forkOf = (node) => pathTo(node).findLast(isAlternative);

/** @type {(node: Node) => void} */
export function putFirst(node) {
  if (node.parent) node.parent.children = [node, ...node.parent.children.filter((other) => other !== node)];
}

/** @type {(node: Node) => Node[]} */
export const descendants = (node) => [node, ...node.children.flatMap(descendants)];

/** @type {(root: Node) => FlatNode[]} */
export function flatten(root) {
  const places = new Map(descendants(root).map((node, place) => [node, place]));
  return [...places.keys()].map(({ parent, children: _, ...rest }) => ({
    ...rest,
    parent: parent && (places.get(parent) ?? null),
  }));
}

/** @type {(flat: FlatNode[]) => Node} */
export function unflatten(flat) {
  /** @type {Node[]} */
  const nodes = [];
  for (const { parent, ...view } of flat) {
    nodes.push(parent === null ? { ...view, parent, children: [] } : attach(nodes[parent], view));
  }
  return nodes[0];
}
