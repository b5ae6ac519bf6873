// A game with all that has been tried in it: how it is read, written, changed, and changed back.

import { sideToMove } from "../../output/drawing/board.js";
import { isConceded, parse, spell, textOf, withText, without } from "./sgf.js";
import { descendants, endOf, isAttached, movesTo, mustPass, nodeOf, pathTo } from "./tree.js";

/** @import { Side } from "../../output/drawing/board.js" */
/** @import { Review, Verdict } from "../../output/drawing/verdicts.js" */
/** @import { Branch, Properties } from "./sgf.js" */
/** @import { Node } from "./tree.js" */
/** @import { Described, Line } from "./types.js" */
/**
 * @typedef {Record<Side, number>} Times Milliseconds left.
 * @typedef {{side: Side, level: number, from: number, tip: Node, increment: number, times: ?Times[]}} Match
 *   A game against the engine, begun after `from` moves. `times` has the clocks for each position since.
 * @typedef {{end: Node, isQuick: boolean, status: "running" | "stopped" | "done",
 *   verdicts: Map<Node, Verdict>, summary: ?Review}} LineReview The review of the line that leads to `end`.
 * @typedef {{object: any, key: PropertyKey, before: unknown, after: unknown}} Change
 * @typedef {{changes: Change[], from: Node, to: Node, topic: unknown}} Edit
 * @typedef {<T, Key extends keyof T>(object: T, key: Key, value: T[Key]) => void} Assign
 *
 * @typedef {object} Study
 * @property {string} rules
 * @property {string} words The rules as they were asked for, in which holes may still be random.
 * @property {number} width
 * @property {Node} root
 * @property {Node} at The position shown.
 * @property {?Match} match
 * @property {?LineReview} review
 * @property {Edit[]} past
 * @property {Edit[]} future
 * @property {number} revision Counts the changes.
 * @property {{id: ?string, revision: number, bases: string[]}} kept Where it is kept, the revision that is
 *   there, and the texts of this tab's that may be there. Any other text is someone else's work.
 */

/** A result belongs to the position in which the game ended, which need not stay the main line's last.
 * SGF has no property for that. */
export const RESULT = "XR";

/** Gives the nodes below `node` what the record says of them. It may leave out a forced pass, and a node of
 * its own without a move holds the introduction to the next.
 * @type {(node: Node, branches: Branch[]) => void} */
function annotate(node, branches) {
  branches.forEach((first, place) => {
    const isIntroduced = first.children.length === 1 && Object.keys(first.properties).join() === "C";
    const { properties, children } = isIntroduced ? first.children[0] : first;
    const move = (properties.B ?? properties.W)?.[0].replace("PA", "pass");
    const child = (mustPass(node) && move !== "pass" ? node.children[0] : node)?.children[place];
    if (!child || child.move !== move) throw new Error(`the record's move ${move} has no position`);
    Object.assign(child, { properties: without(properties, ["B", "W"]), introduction: isIntroduced ? textOf(first.properties, "C") : "" });
    annotate(child, children);
  });
}

/** @type {(described: Described) => Study} */
export function studyOf({ sgf, rules, width, nodes: views }) {
  /** @type {Node[]} */
  const nodes = [];
  for (const { parent: place, ...view } of views) {
    const node = nodeOf(place === null ? null : nodes[place], view);
    if (node.parent) node.parent.children = [...node.parent.children, node];
    nodes.push(node);
  }
  const [root, { properties, children }] = [nodes[0], parse(sgf)];
  root.properties = without(properties, ["RE"]);
  annotate(root, children);
  const [at, result] = [endOf(root), textOf(properties, "RE")];
  if (!resultAt(at) && nodes.every((node) => resultAt(node) !== result)) at.properties = withText(at.properties, RESULT, result);
  const kept = { id: null, revision: 0, bases: [] };
  return { rules, words: rules, width, root, at, match: null, review: null, past: [], future: [], revision: 0, kept };
}

/** @type {(node: Node) => string} */
export const resultAt = (node) => textOf(node.properties, RESULT);

/** The result that the discs give, as SGF spells it; none before the end.
 * @type {(node: Node) => string} */
export function outcomeOf({ score }) {
  if (score === null) return "";
  return score === 0 ? "0" : `${score > 0 ? "B" : "W"}+${Math.abs(score)}`;
}

/** The position that holds the result of the game as a whole, or would get it.
 * @type {(study: Study) => Node} */
export function deciding({ root }) {
  const end = endOf(root);
  return pathTo(end).findLast(resultAt) ?? descendants(root).find(resultAt) ?? end;
}

/** @type {(node: Node, properties: Properties) => string} */
function spellNode(node, properties) {
  const [before, notes] = [node.introduction && `;${spell({ C: [node.introduction] })}`, spell(properties)];
  if (!node.parent) return `;${notes}\n`;
  // Quarry and Cassio know no pass, so one is written only where it tells something.
  if (mustPass(node.parent) && node.parent.children.length === 1 && node.children.length > 0 && before + notes === "") return "";
  const mover = sideToMove(node.parent.board) === "black" ? "B" : "W";
  return `${before};${mover}[${node.move === "pass" ? "PA" : node.move}]${notes}${notes || node.number % 10 === 1 ? "\n" : ""}`;
}

/** @type {WeakMap<Study | Node, {revision: number, text: string}>} */
const written = new WeakMap();

/** Has `make` work only once for each revision of a game or a node.
 * @type {<T extends Study | Node>(whole: T, make: (whole: T) => string) => string} */
function remembered(whole, make) {
  const [known, { revision }] = [written.get(whole), whole];
  const text = known?.revision === revision ? known.text : make(whole);
  written.set(whole, { revision, text });
  return text;
}

/** @type {(study: Study) => string} */
function write(study) {
  const [{ root }, end, decided] = [study, endOf(study.root), deciding(study)];
  const played = root.properties.KM ? "" : outcomeOf(end);
  const isPlain = decided === end && !descendants(root).some((node) => node !== end && resultAt(node));
  const result = resultAt(end) || (isConceded(resultAt(decided)) ? "" : played) || resultAt(decided);
  /** @type {(node: Node) => string} */
  const below = (node) => {
    const own = isPlain && node === end ? without(node.properties, [RESULT]) : node.properties;
    // Unlike the main line's, a variation's text depends on nothing outside it.
    const lines = node.children.map((child, place) => (place > 0 ? remembered(child, below) : below(child)));
    const sequel = lines.length > 1 || node.children[0]?.introduction ? `\n(${lines.join(")\n(")})` : lines.join("");
    return spellNode(node, node === root ? withText(own, "RE", result) : own) + sequel;
  };
  return `(${below(root)})\n`;
}

/** @type {(study: Study) => string} */
export const sgfOf = (study) => remembered(study, write);

/** The moves up to `node`, as a game with the details of this one.
 * @type {(study: Study, node: Node) => string} */
export const sgfOfLine = ({ root }, node) =>
  `(${pathTo(node).map((step) => spellNode(step, step === root ? root.properties : {})).join("")})`;

/** @type {(study: Study, node?: Node) => Line} */
export const lineOf = ({ rules, root, at }, node = at) => ({ rules, start: root.board, moves: movesTo(node) });

/** Neither counts while its line is deleted.
 * @type {(study: Study) => ?Match} */
export const matchOf = ({ match }) => (match && isAttached(match.tip) ? match : null);
/** @type {(study: Study) => ?LineReview} */
export const reviewOf = ({ review }) => (review && isAttached(review.end) ? review : null);

/** @type {(study: Study, changes: Change[]) => void} */
function count(study, changes) {
  study.revision++;
  for (const { object } of changes) if ("parent" in object) for (const node of pathTo(object)) node.revision++;
}

/** Every change to a game goes through here, so that it can be undone and is saved. Edits in a row that
 * have the same `topic`, such as the letters of one comment, are undone together.
 * @type {(study: Study, change: (assign: Assign) => void, topic?: unknown) => void} */
export function edit(study, change, topic = null) {
  /** @type {Change[]} */
  const changes = [];
  const [from, last] = [study.at, study.past.at(-1)];
  change((object, key, value) => {
    changes.push({ object, key, before: object[key], after: value });
    object[key] = value;
  });
  if (changes.length === 0) return;
  if (last && topic !== null && last.topic === topic && last.to === from && study.future.length === 0) last.changes.push(...changes);
  else study.past.push({ changes, from, to: study.at, topic });
  study.future = [];
  count(study, changes);
}

/** @type {(study: Study) => void} */
export function undo(study) {
  const last = study.past.pop();
  if (!last) return;
  for (const { object, key, before } of last.changes.toReversed()) object[key] = before;
  study.future.push(last);
  study.at = last.from;
  count(study, last.changes);
}

/** @type {(study: Study) => void} */
export function redo(study) {
  const next = study.future.pop();
  if (!next) return;
  for (const { object, key, after } of next.changes) object[key] = after;
  study.past.push(next);
  study.at = next.to;
  count(study, next.changes);
}

/** @type {(study: Study) => boolean} */
export const isUnsaved = ({ revision, kept }) => revision !== kept.revision;
