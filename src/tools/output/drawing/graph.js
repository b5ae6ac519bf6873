// The course of a game: a bar for each move, Black's lead upward.

import { SIDES } from "./board.js";
import { draw, refill, signed, unsigned } from "./elements.js";

/** @import { Verdict } from "./verdicts.js" */
/** @typedef {{number: number, verdict?: Verdict}} Column A move, which may still wait for its verdict. */

const PLOT = { left: 34, right: 8, top: 34, bottom: 20, height: 96 };
const LEGEND_Y = 12;

/** What the page's graph was last drawn from, and the column under the pointer. */
const graph = { columns: /** @type {Column[]} */ ([]), chosen: -1, hovered: -1 };

/** The graph is drawn in pixels, so that its labels can be read at any width.
 * @type {(svg: Element) => number} */
const plotWidth = (svg) => Math.max(svg.clientWidth, 240) - PLOT.left - PLOT.right;

/** @type {(verdict?: Pick<Verdict, "score" | "side">) => number} */
export const blacksLead = (verdict) => (verdict ? verdict.score * (verdict.side === "black" ? 1 : -1) : 0);

/** A mistake is round, a blunder is a diamond, and a triangle points to where the game turned.
 * @type {Record<string, (parent: Element, x: number, y: number, kind: string) => void>} */
const SHAPES = {
  black: (parent, x, y, kind) => draw(parent, "rect", { x: x - 4, y: y - 4, width: 8, height: 8, class: `${kind} black` }),
  white: (parent, x, y, kind) => draw(parent, "rect", { x: x - 4, y: y - 4, width: 8, height: 8, class: `${kind} white` }),
  "?": (parent, x, y, kind) => draw(parent, "circle", { cx: x, cy: y, r: 3.5, class: `${kind} mistake` }),
  "??": (parent, x, y, kind) => draw(parent, "path", { d: `M${x} ${y - 6}l6 6l-6 6l-6 -6z`, class: `${kind} blunder` }),
  turn: (parent, x, y, kind) => draw(parent, "path", { d: `M${x - 5} ${y - 4}h10l-5 9z`, class: `${kind} turned` }),
};
const LEGEND = [["black", "Black"], ["white", "White"], ["?", "Mistake"], ["??", "Blunder"], ["turn", "Turn"]];

/** @type {(verdict: Verdict) => string} */
function caption(verdict) {
  const [{ number, side, move, mark, loss }, lead] = [verdict, blacksLead(verdict)];
  const standing = lead === 0 ? "Even" : `${lead > 0 ? "Black" : "White"} leads by ${unsigned(Math.abs(lead))}`;
  return `${number}. ${SIDES[side]} ${move}${mark ?? ""}${loss > 0 ? ` lost ${unsigned(loss)}` : ""}. ${standing}.`;
}

/** The move under the pointer takes the legend's place.
 * @type {(parent: Element, verdict?: Verdict) => void} */
function drawLegend(parent, verdict) {
  if (verdict) return void draw(parent, "text", { x: 8, y: LEGEND_Y, class: "caption told" }, caption(verdict));
  let x = 14;
  for (const [shape, name] of LEGEND) {
    SHAPES[shape](parent, x, LEGEND_Y, "key");
    draw(parent, "text", { x: x + 9, y: LEGEND_Y, class: "caption" }, name);
    x += 24 + name.length * 7;
  }
}

/** @type {(svg: Element, columns: Column[], chosen: number) => void} */
export function drawGraph(svg, columns, chosen) {
  Object.assign(graph, { columns, chosen });
  const [{ left, top, height }, width] = [PLOT, plotWidth(svg)];
  const leads = columns.map(({ verdict }) => blacksLead(verdict));
  const reach = Math.max(8, Math.ceil(Math.max(...leads.map(Math.abs)) / 8) * 8);
  const bar = width / columns.length;
  /** @type {(discs: number) => number} */
  const y = (discs) => top + (height / 2) * (1 - discs / reach);
  svg.setAttribute("height", String(top + height + PLOT.bottom));
  refill(svg, (draft) => {
    draw(draft, "rect", { x: left, y: top, width, height, class: "plot" });
    for (const discs of [reach, reach / 2, 0, -reach / 2, -reach]) {
      draw(draft, "line", { x1: left, x2: left + width, y1: y(discs), y2: y(discs), class: "level" });
      draw(draft, "text", { x: left / 2, y: y(discs) }, discs === 0 ? "0" : signed(discs));
    }
    columns.forEach(({ number, verdict }, index) => {
      const [lead, x] = [leads[index], left + index * bar];
      const size = { width: bar * 0.9, height: Math.abs(y(lead) - y(0)) };
      const leader = lead > 0 ? "bar black" : "bar white";
      if (verdict) draw(draft, "rect", { x: x + bar * 0.05, y: y(Math.max(lead, 0)), ...size, class: leader });
      if (index === 0 || number % 10 === 0) draw(draft, "text", { x: x + bar / 2, y: top + height + 12 }, number);
    });
    for (const [index, kind] of /** @type {const} */ ([[chosen, "cursor"], [graph.hovered, "hover"]])) {
      if (columns[index]) draw(draft, "rect", { x: left + index * bar, y: top, width: bar, height, class: kind });
    }
    columns.forEach(({ verdict }, index) => {
      const x = left + (index + 0.5) * bar;
      if (verdict?.mark) SHAPES[verdict.mark](draft, x, y(leads[index]), "fault");
      if (verdict?.turning_point) SHAPES.turn(draft, x, top - 8, "turn");
    });
    drawLegend(draft, columns[graph.hovered]?.verdict);
  });
}

/** Tells of the move under the pointer, and passes on the index of one that is clicked.
 * @type {(svg: HTMLElement, pick: (index: number) => void) => void} */
export function watchGraph(svg, pick) {
  /** @type {(event: MouseEvent) => number} */
  const columnAt = ({ clientX }) => {
    const [share, count] = [(clientX - svg.getBoundingClientRect().left - PLOT.left) / plotWidth(svg), graph.columns.length];
    return Math.max(0, Math.min(Math.floor(share * count), count - 1));
  };
  /** @type {(index: number) => void} */
  const hover = (index) => {
    if (index === graph.hovered) return;
    graph.hovered = index;
    drawGraph(svg, graph.columns, graph.chosen);
  };
  svg.addEventListener("pointermove", (event) => hover(columnAt(event)));
  svg.addEventListener("pointerleave", () => hover(-1));
  svg.addEventListener("click", (click) => pick(columnAt(click)));
}
