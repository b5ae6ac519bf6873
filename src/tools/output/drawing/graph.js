// The course of a game: a bar for each move, Black's lead upward.

import { draw, refill, signed } from "./elements.js";

/** @import { Verdict } from "./verdicts.js" */
/** @typedef {{number: number, verdict?: Verdict}} Column A move, which may still wait for its verdict. */

const PLOT = { left: 34, right: 8, top: 16, bottom: 22, height: 112 };

/** The graph is drawn in pixels, so that its labels can be read at any width.
 * @type {(svg: Element) => number} */
const plotWidth = (svg) => Math.max(svg.clientWidth, 240) - PLOT.left - PLOT.right;

/** @type {(verdict?: Verdict) => number} */
const blacksLead = (verdict) => (verdict ? verdict.score * (verdict.side === "black" ? 1 : -1) : 0);

/** The index of the column that is nearest to a click.
 * @type {(svg: Element, count: number, click: MouseEvent) => number} */
export function columnAt(svg, count, click) {
  const share = (click.clientX - svg.getBoundingClientRect().left - PLOT.left) / plotWidth(svg);
  return Math.max(0, Math.min(Math.floor(share * count), count - 1));
}

/** A mistake is round and a blunder is a diamond.
 * @type {(parent: Element, verdict: Verdict, x: number, y: number) => void} */
function drawFault(parent, { mark, turning_point }, x, y) {
  if (mark === "?") draw(parent, "circle", { cx: x, cy: y, r: 3.5, class: "mistake" });
  if (mark === "??") draw(parent, "path", { d: `M${x} ${y - 6}l6 6l-6 6l-6 -6z`, class: "blunder" });
  if (turning_point) draw(parent, "path", { d: `M${x - 5} 3h10l-5 9z`, class: "turned" });
}

/** @type {(svg: Element, columns: Column[], chosen: number) => void} */
export function drawGraph(svg, columns, chosen) {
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
      if (index === 0 || number % 10 === 0) draw(draft, "text", { x: x + bar / 2, y: top + height + 13 }, number);
    });
    if (columns[chosen]) draw(draft, "rect", { x: left + chosen * bar, y: top, width: bar, height, class: "cursor" });
    columns.forEach(({ verdict }, index) => {
      if (verdict) drawFault(draft, verdict, left + (index + 0.5) * bar, y(leads[index]));
    });
  });
}
