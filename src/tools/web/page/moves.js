// The list of moves with its variations, the ways to step through it, and the buttons that change it.

import { SIDES, sideToMove } from "../../output/drawing/board.js";
import { byId } from "../../output/drawing/elements.js";
import { FAULTS } from "../../output/drawing/verdicts.js";
import { prune, putFirst } from "./edits.js";
import { bind, dotted, enable, reveal, scrollList } from "./form.js";
import { canTakeBack, takeBack } from "./play.js";
import { markOf, resultInWords, textOf } from "./sgf.js";
import { act, on, shown, shownDraft, state } from "./state.js";
import { edit, redo, resultAt, reviewOf, undo } from "./study.js";
import { endOf, forkOf, isAttached, pathTo } from "./tree.js";

/** @import { LineReview, Study } from "./study.js" */
/** @import { Node } from "./tree.js" */
/** @typedef {{button: HTMLElement, aside?: HTMLElement, drawn?: unknown[]}} Entry */

/** Each move keeps its elements, so that a change to a large game touches only a few.
 * @type {WeakMap<Node, Entry>} */
const entries = new WeakMap();
/** By its first move, each variation with what it was drawn from.
 * @type {WeakMap<Node, {element: HTMLElement, drawn: unknown[]}>} */
const variations = new WeakMap();
/** @type {WeakMap<EventTarget, Node>} */
const nodes = new WeakMap();
/** What the list was last drawn from.
 * @type {unknown[]} */
let listed = [];
/** @type {HTMLElement | undefined} */
let current;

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
const STEP_BUTTONS = ["first", "previous", "next", "last", "back"];

/** @type {(name: string) => void} */
export function step(name) {
  if (!shownDraft()) shown().at = STEPS[name](shown().at) ?? shown().at;
}

/** @type {() => boolean} */
const isEditable = () => !state.isReadOnly && ["analyse", "review", "explore"].includes(state.mode);

/** In a game against the engine, to undo is to take back: the engine would only make its move again.
 * @type {Record<string, {isPossible: (study: Study) => boolean, make: (study: Study) => void}>} */
const EDITS = {
  undo: {
    isPossible: (study) => (state.mode === "play" ? canTakeBack() : isEditable() && study.past.length > 0),
    make: (study) => (state.mode === "play" ? takeBack() : undo(study)),
  },
  redo: { isPossible: (study) => isEditable() && study.future.length > 0, make: redo },
  promote: {
    isPossible: ({ at }) => isEditable() && forkOf(at) !== undefined,
    make: (study) => edit(study, (assign) => putFirst(study.at, assign)),
  },
  delete: { isPossible: ({ at }) => isEditable() && at.parent !== null, make: prune },
};

/** @type {(name: string) => void} */
export function change(name) {
  if (EDITS[name].isPossible(state.study)) EDITS[name].make(state.study);
}

/** @type {(tag: string, className: string) => HTMLElement} */
const create = (tag, className) => Object.assign(document.createElement(tag), { className });

/** @type {(one: unknown[], other?: unknown[]) => boolean} */
const isSame = (one, other) => one.every((value, place) => value === other?.[place]);

/** A review's mark shows where the user has given none.
 * @type {(before: Node, node: Node, fault: "?" | "??" | null) => Entry} */
function entryOf(before, node, fault) {
  const entry = entries.get(node) ?? { button: Object.assign(create("button", ""), { tabIndex: -1 }) };
  if (isSame([node.properties, fault], entry.drawn)) return entry;
  const [{ button }, side] = [entry, sideToMove(before.board)];
  entries.set(node, Object.assign(entry, { drawn: [node.properties, fault] }));
  nodes.set(button, node);
  button.className = `move by-${side} ${fault ? FAULTS[fault] : ""}`;
  button.dataset.number = node.move === "pass" ? "\u2013" : String(before.number);
  button.textContent = node.move + (markOf(node.properties) || (fault ?? ""));
  button.ariaLabel = `${before.number}. ${SIDES[side]} ${button.textContent}`;
  const result = node.result === null && resultAt(node) && resultInWords(resultAt(node));
  const aside = dotted([result, textOf(node.properties, "C").slice(0, 200)]);
  entry.aside = aside ? Object.assign(entry.aside ?? create("div", "aside"), { textContent: aside }) : undefined;
  return entry;
}

/** @type {(parent: Element, wanted: Element[]) => void} */
function arrange(parent, wanted) {
  const staying = new Set(wanted);
  for (const child of Array.from(parent.children)) if (!staying.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const element of wanted) {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
}

/** All that the list of the moves from `node` on depends on.
 * @type {(node: Node, review: ?LineReview) => unknown[]} */
const sourceOf = (node, review) => [node, node.revision, review, review?.verdicts.size, review?.status];

/** @type {(root: Node, review: ?LineReview) => void} */
function drawList(root, review) {
  /** @type {(before: Node, node: Node) => Element[]} */
  const move = (before, node) => {
    const { button, aside } = entryOf(before, node, review?.verdicts.get(node)?.mark ?? null);
    return aside ? [button, aside] : [button];
  };
  /** @type {(from: Node, elements: Element[]) => Element[]} */
  const sequel = (from, elements) => {
    for (let before = from; before.children.length > 0; before = before.children[0]) {
      const [main, ...others] = before.children;
      // If it began a variation, its moves now leave that element.
      variations.delete(main);
      elements.push(...move(before, main), ...others.map((other) => variation(before, other)));
    }
    return elements;
  };
  /** @type {(before: Node, first: Node) => Element} */
  const variation = (before, first) => {
    const [known, drawn] = [variations.get(first), sourceOf(first, review)];
    const element = known?.element ?? create("div", "variation");
    if (!isSame(drawn, known?.drawn)) arrange(element, sequel(first, move(before, first)));
    variations.set(first, { element, drawn });
    return element;
  };
  arrange(byId("moves"), sequel(root, []));
}

/** @type {() => void} */
const scrollToCurrent = () => scrollList(byId("moves"), current);

/** @type {() => void} */
function drawMoves() {
  const study = shown();
  const source = sourceOf(study.root, reviewOf(study));
  const hasFocus = document.activeElement === current;
  if (!isSame(source, listed)) drawList(study.root, reviewOf(study));
  listed = source;
  reveal("record", !shownDraft());
  const button = entries.get(study.at)?.button;
  if (button !== current) {
    if (current) Object.assign(current, { ariaCurrent: null, tabIndex: -1 });
    if (button) Object.assign(button, { ariaCurrent: "true", tabIndex: 0 });
    current = button;
    if (hasFocus) button?.focus({ preventScroll: true });
    requestAnimationFrame(scrollToCurrent);
  }
  for (const name of STEP_BUTTONS) enable(name, !shownDraft() && (STEPS[name](study.at) ?? study.at) !== study.at);
  for (const [name, { isPossible }] of Object.entries(EDITS)) enable(name, isPossible(state.study));
}

/** @type {() => void} */
export function startMoves() {
  on("change", drawMoves);
  new ResizeObserver(scrollToCurrent).observe(byId("moves"));
  for (const name of STEP_BUTTONS) bind(name, "click", () => step(name));
  for (const name of Object.keys(EDITS)) bind(name, "click", () => change(name));
  byId("moves").addEventListener("click", ({ target }) => {
    const node = target && nodes.get(target);
    if (node) act(() => pathTo(node)[0] === shown().root && isAttached(node) && (shown().at = node));
  });
}
