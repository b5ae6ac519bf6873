// The board, of any shape and turned any way, with marks on its squares.

import { draw, refill } from "./elements.js";

/**
 * @typedef {"black" | "white"} Side
 * @typedef {{board: string, width: number, turns?: number}} Diagram `turns` are quarter turns clockwise.
 * @typedef {{move: string, text?: string, note?: string, dot?: "legal" | "last",
 *   frame?: "best" | "worse", ghost?: Side, sign?: string}} Mark
 */

const SQUARE = 10;
const MARGIN = 4.5;
const DISC = 4.1;
const FRAME = { x: -4.5, y: -4.5, width: 9, height: 9, rx: 1.4 };
const COLUMNS = "abcdefghij";
/** @type {Record<string, string>} */
const DISCS = { X: "black", O: "white" };

export const SIDES = { black: "Black", white: "White" };

/** @type {(board: string) => Side} */
export const sideToMove = (board) => (board.endsWith("X") ? "black" : "white");
/** Under one-way a move has a direction after its square.
 * @type {(move: string) => string} */
export const squareOf = (move) => move.split(":")[0];

/** The squares in the order of the board string, each with its place on the screen.
 * @type {(diagram: Diagram) => {name: string, symbol: string, x: number, y: number}[]} */
export function squaresOf({ board, width, turns = 0 }) {
  const symbols = [...board.split(" ")[0]];
  const height = symbols.length / width;
  return symbols.map((symbol, index) => {
    const [column, row] = [index % width, Math.floor(index / width)];
    const [right, below] = [width - 1 - column, height - 1 - row];
    const [x, y] = [[column, row], [below, column], [right, below], [row, right]][turns % 4];
    return { name: COLUMNS[column] + (row + 1), symbol, x: x * SQUARE, y: y * SQUARE };
  });
}

/** The name of the square under the pointer.
 * @type {(svg: Element, diagram: Diagram, click: MouseEvent) => string | undefined} */
export function squareAt(svg, diagram, { clientX, clientY }) {
  const toBoard = /** @type {SVGSVGElement} */ (svg).getScreenCTM()?.inverse();
  const point = new DOMPoint(clientX, clientY).matrixTransform(toBoard);
  const [x, y] = [point.x, point.y].map((at) => Math.floor(at / SQUARE) * SQUARE);
  return squaresOf(diagram).find((square) => square.x === x && square.y === y)?.name;
}

/** @type {(parent: Element, mark: Mark, x: number, y: number) => void} */
function drawMark(parent, { move, text, note, dot, frame, ghost, sign }, x, y) {
  const group = draw(parent, "g", { class: "mark", "data-move": move, transform: `translate(${x} ${y})` });
  if (ghost) draw(group, "circle", { r: DISC, class: `ghost ${ghost}` });
  if (dot) draw(group, "circle", { r: dot === "last" ? 0.9 : 1.2, class: dot });
  if (frame) draw(group, "rect", { ...FRAME, class: `frame ${frame}` });
  if (text) draw(group, "text", { y: note ? -0.9 : 0, class: text.length > 4 ? "value long" : "value" }, text);
  if (note) draw(group, "text", { y: text ? 2.1 : 0, class: "note" }, note);
  if (sign) draw(group, "text", { class: "sign" }, sign);
}

/** A mark on a pass is left out.
 * @type {(svg: Element, diagram: Diagram, marks: Mark[]) => void} */
export function drawBoard(svg, diagram, marks) {
  const squares = squaresOf(diagram);
  const right = Math.max(...squares.map(({ x }) => x)) + SQUARE;
  const bottom = Math.max(...squares.map(({ y }) => y)) + SQUARE;
  const [half, isSideways] = [SQUARE / 2, (diagram.turns ?? 0) % 2 === 1];
  svg.setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${right + MARGIN + 0.5} ${bottom + MARGIN + 0.5}`);
  // The coordinates are about as large on any board.
  svg.setAttribute("font-size", String(Math.max(right, bottom) / 34));
  refill(svg, (draft) => {
    for (const { name, symbol, x, y } of squares) {
      const labels = [name[0], name.slice(1)];
      const [above, beside] = isSideways ? [labels[1], labels[0]] : labels;
      if (y === 0) draw(draft, "text", { x: x + half, y: -MARGIN / 2 }, above);
      if (x === 0) draw(draft, "text", { x: -MARGIN / 2, y: y + half }, beside);
      if (symbol === "#") {
        draw(draft, "path", { d: `M${x + 3.5} ${y + 3.5}l3 3m0 -3l-3 3`, class: "hole" });
        continue;
      }
      draw(draft, "rect", { x, y, width: SQUARE, height: SQUARE, class: "square", "data-square": name });
      draw(draft, "circle", { cx: x + half, cy: y + half, r: DISC, class: `disc ${DISCS[symbol] ?? "none"}` });
    }
    for (const mark of marks) {
      const square = squares.find(({ name }) => name === squareOf(mark.move));
      if (square) drawMark(draft, mark, square.x + half, square.y + half);
    }
  });
}
