// The list of moves with its variations, and the ways to step through it.

import { sideToMove } from "../../output/drawing/board.js";
import { byId, draw, onPick, refill } from "../../output/drawing/elements.js";
import { FAULTS } from "../../output/drawing/verdicts.js";
import { bind, enable, reveal } from "./form.js";
import { connection } from "./server.js";
import { act, on, shown, state } from "./state.js";
import { promote, prune } from "./study.js";
import { endOf, forkOf, pathTo } from "./tree.js";

/** @import { Node } from "./tree.js" */

/** The nodes in the order of their buttons.
 * @type {Node[]} */
let listed = [];

/** The next move at the nearest fork behind `node`, going round.
 * @type {(node: Node, way: number) => Node | undefined} */
function neighbour(node, way) {
  const fork = pathTo(node).findLast(({ parent }) => parent && parent.children.length > 1);
  const others = fork?.parent?.children;
  return fork && others?.at((others.indexOf(fork) + way) % others.length);
}

/** Where each button leads from a node.
 * @type {Record<string, (node: Node) => Node | null | undefined>} */
const STEPS = {
  first: (node) => pathTo(node)[0],
  previous: (node) => node.parent,
  next: (node) => node.children[0],
  last: endOf,
  above: (node) => neighbour(node, -1),
  below: (node) => neighbour(node, 1),
  back: (node) => forkOf(node)?.parent,
};

/** @type {(name: string) => void} */
export function step(name) {
  if (!state.draft) shown().at = STEPS[name](shown().at) ?? shown().at;
}

/** @type {() => boolean} */
const isEditable = () => connection.isUp && ["analyse", "review", "explore"].includes(state.mode);

/** @type {Record<string, {isPossible: () => boolean, make: () => void}>} */
const EDITS = {
  promote: { isPossible: () => isEditable() && forkOf(shown().at) !== undefined, make: promote },
  delete: { isPossible: () => isEditable() && shown().at.parent !== null, make: prune },
};

/** @type {(name: string) => void} */
export function edit(name) {
  if (EDITS[name].isPossible()) EDITS[name].make();
}

/** @type {(list: Element, before: Node, node: Node) => void} */
function drawMove(list, before, node) {
  const [isCurrent, mark] = [node === shown().at, node.verdict?.mark];
  const button = draw(list, "button", {
    class: `move by-${sideToMove(before.board)} ${mark ? FAULTS[mark] : ""}`.trim(),
    "data-pick": listed.push(node) - 1,
    "aria-current": isCurrent,
    tabindex: isCurrent ? 0 : -1,
  });
  if (node.move !== "pass") draw(button, "small", {}, before.number);
  draw(button, "span", {}, `${node.move}${mark ?? ""}`);
}

/** @type {(list: Element, from: Node) => void} */
function drawSequel(list, from) {
  for (let before = from; before.children.length > 0; before = before.children[0]) {
    const [main, ...others] = before.children;
    drawMove(list, before, main);
    for (const other of others) {
      const variation = draw(list, "div", { class: "variation" });
      drawMove(variation, before, other);
      drawSequel(variation, other);
    }
  }
}

/** @type {() => void} */
function drawMoves() {
  const [list, { root, at }] = [byId("moves"), shown()];
  listed = [];
  refill(list, (draft) => drawSequel(draft, root));
  reveal("record", !state.draft);
  // Scrolling into view would move the whole page on a phone.
  const current = /** @type {?HTMLElement} */ (list.querySelector("[aria-current]"));
  const [top, row] = [current?.offsetTop ?? 0, current?.offsetHeight ?? 0];
  list.scrollTop = Math.max(top + 2 * row - list.clientHeight, Math.min(list.scrollTop, top - row));
  for (const name of ["first", "previous", "next", "last", "back"]) {
    enable(name, !state.draft && (STEPS[name](at) ?? at) !== at);
  }
  for (const [name, { isPossible }] of Object.entries(EDITS)) enable(name, isPossible());
}

/** @type {() => void} */
export function startMoves() {
  on("change", drawMoves);
  addEventListener("resize", drawMoves);
  for (const name of ["first", "previous", "next", "last", "back"]) bind(name, "click", () => step(name));
  for (const name of Object.keys(EDITS)) bind(name, "click", () => edit(name));
  onPick(byId("moves"), (place) => {
    const [study, node] = [shown(), listed[Number(place)]];
    act(() => (study.at = node));
  });
}
