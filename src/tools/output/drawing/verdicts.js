// A review's verdicts in words, in marks on the board, and in totals.

import { SIDES, squareOf } from "./board.js";
import { addRow, fixed, refill, signed, unsigned } from "./elements.js";

/** @import { Mark, Side } from "./board.js" */
/**
 * @typedef {{name: ?string, discs: number, moves: number, best_moves: number, mistakes: number,
 *   blunders: number, loss: number, exact_loss: number}} Player
 * @typedef {{ply: number, number: number, side: Side, move: string, score: number, best: string,
 *   best_score: number, loss: number, basis: string, mark: ?("?" | "??"), alternative: ?string,
 *   alternative_score: ?number, alternative_pv: ?string[], turning_point: boolean,
 *   board: string}} Verdict
 * @typedef {{index: number, rules: string, width: number, event: ?string, date: ?string,
 *   black: Player, white: Player, result: string, board: string, depth: ?number,
 *   exact_from: ?number, opening: ?string, left_book: ?{number: number}, moves: Verdict[]}} Review
 */

export const FAULTS = { "?": "mistake", "??": "blunder" };

/** A square has room for one decimal.
 * @type {(discs: number) => string} */
const brief = (discs) => fixed(discs, Number.isInteger(discs) ? 0 : 1);

/** @type {(verdict: Verdict) => Mark[]} */
export function verdictMarks({ move, side, score, best, best_score, loss }) {
  /** @type {Mark} */
  const played = { move, ghost: side, text: brief(score), note: "played", frame: loss > 0 ? "worse" : "best" };
  if (squareOf(best) === squareOf(move)) return [played];
  return [played, { move: best, text: brief(best_score), note: "best", frame: "best" }];
}

/** A sentence on the move, and one on the best of the others.
 * @type {(verdict: Verdict) => [string, string]} */
export function verdictSentences(verdict) {
  const { number, side, move, mark, score, basis, loss, alternative, alternative_score } = verdict;
  const played = `${number}. ${SIDES[side]} plays ${move}${mark ?? ""}`;
  const cost = loss > 0 ? `, which costs ${unsigned(loss)}` : "";
  const turned = verdict.turning_point ? " The game turned here." : "";
  const first = `${played} for ${signed(score)} (${basis})${cost}.${turned}`;
  if (alternative_score === null) return [first, "It is the only move."];
  const other = `${alternative} for ${signed(alternative_score)}: ${verdict.alternative_pv?.join(" ")}`;
  return [first, `${loss > 0 ? "Best" : "Next best"} is ${other}`];
}

/** Where the game left the book, and how deeply it was searched.
 * @type {(review: Review) => string[]} */
export function reviewRemarks({ left_book, depth, exact_from }) {
  return [
    left_book ? `left the book at move ${left_book.number}` : "",
    depth === null ? "" : `depth ${depth} or more`,
    exact_from === null ? "" : `solved from ${exact_from} empty squares`,
  ].filter(Boolean);
}

/** @type {(body: Element, review: Pick<Review, Side>) => void} */
export function drawTotals(body, review) {
  refill(body, (draft) => {
    for (const side of /** @type {const} */ (["black", "white"])) {
      const { name, moves, best_moves, mistakes, blunders, loss, exact_loss } = review[side];
      const player = name === null ? SIDES[side] : `${name} (${SIDES[side]})`;
      const losses = [loss, exact_loss].map(unsigned);
      addRow(draft, [player, `${best_moves} of ${moves}`, mistakes, blunders, ...losses], [0]);
    }
  });
}
