import { checked, must, text } from "./checks.js";
import { Known, guarded, parsed } from "./local.js";
import * as native from "./native.js";

/** @import { Side, Source } from "./types.js" */

/** The module's own form of each position. */
const states = /** @type {WeakMap<object, string>} */ (new WeakMap());

/** @type {(position: Position) => string} */
export const stateOf = (position) => /** @type {string} */ (states.get(position));

/** @type {(facts: unknown) => Position} */
export const positionOf = (facts) => new Position(/** @type {any} */ (new Known(facts)));

/** The position that a `Position` or a `Game` stands for, if `source` is one.
 * @type {(source: any, rules?: string) => Position | undefined} */
export function knownPosition(source, rules) {
  const position = [source, source?.position].find((it) => states.has(it));
  if (!position && source !== undefined) must("a string, a Position or a Game", (it) => typeof it === "string")("the source", source);
  if (position && rules !== undefined && new Position(undefined, { rules }).rules !== position.rules) {
    throw new Error(`its rules are ${position.rules}, not ${rules}`);
  }
  return position;
}

const bitboard = must("a BigInt of 64 bits", (bits) => typeof bits === "bigint" && bits === BigInt.asUintN(64, bits));

/** The discs, the side to move and the rules. It is immutable. */
export class Position {
  /** @type {string[]} */
  #legalMoves;

  /**
   * @param {Source} [source] Moves, a board string, a FEN, a diagram, a game in any format, or an opening's name. Without it, this is the start.
   * @param {{rules?: string}} [options] `rules` are words such as "6x6,anti".
   */
  constructor(source, options = {}) {
    const { rules } = checked(options, { rules: text });
    const known = source instanceof Known ? undefined : knownPosition(source, rules);
    const read = () => (known ? native.play(stateOf(known), "") : native.readPosition(/** @type {string} */ (source), rules));
    const facts = source instanceof Known ? source.facts : parsed(read);
    states.set(this, facts.state);
    this.#legalMoves = facts.legalMoves;
    /** The squares row by row from a1, and the side to move. @readonly @type {string} */
    this.board = facts.board;
    /** The rules in words, such as "othello" or "6x6,anti". @readonly @type {string} */
    this.rules = facts.rules;
    /** @readonly @type {number} */
    this.width = facts.width;
    /** @readonly @type {number} */
    this.height = facts.height;
    /** The side to move. @readonly @type {Side} */
    this.side = facts.side;
    /** The number of Black's discs, and of White's. @readonly @type {readonly [number, number]} */
    this.discs = Object.freeze(facts.discs);
    /** The number of empty squares. @readonly @type {number} */
    this.empties = facts.empties;
    /** @readonly @type {boolean} */
    this.isOver = facts.isOver;
    /** Whether the game goes on, but the side to move can only pass. @readonly @type {boolean} */
    this.mustPass = facts.mustPass;
    /** The score for the side to move if the game ended here. @readonly @type {number} */
    this.finalScore = facts.finalScore;
    /** The opening that ends in this position, or in a mirror image of it. @readonly @type {string | null} */
    this.opening = facts.opening;
    Object.freeze(this);
  }

  /**
   * The position in which `side` is to move with the discs `own`. Bit 0 is a1, bit 1 is b1, and bit 63 is h8.
   * @param {bigint} own
   * @param {bigint} opponent
   * @param {{side?: Side, rules?: string}} [options]
   * @returns {Position}
   */
  static fromBitboards(own, opponent, options = {}) {
    const { side, rules } = checked(options, { side: must("black or white", (it) => it === "black" || it === "white"), rules: text });
    bitboard("own", own);
    bitboard("opponent", opponent);
    return positionOf(parsed(() => native.fromBitboards(own, opponent, side !== "white", rules)));
  }

  /** The discs of the side to move, and those of its opponent. The board must fit in 8x8.
   * @returns {[bigint, bigint]} */
  get bitboards() {
    const [own, opponent] = guarded(() => native.bitboards(stateOf(this)));
    return [own, opponent];
  }

  /** The squares on which the side to move can put a disc.
   * @returns {bigint} */
  get legalBitboard() {
    return guarded(() => native.bitboards(stateOf(this)))[2];
  }

  /**
   * @param {string} square Such as "d4".
   * @returns {Side | null}
   */
  discAt(square) {
    text("the square", square);
    return parsed(() => native.discAt(stateOf(this), square));
  }

  /** In board order: just "pass" for a blocked side, and none in a finished game.
   * @returns {string[]} */
  legalMoves() {
    return [...this.#legalMoves];
  }

  /**
   * The position after a move, or after several, as in "f5d6". A forced pass may be left out.
   * @param {string} moves
   * @returns {Position}
   */
  play(moves) {
    text("the moves", moves);
    return positionOf(parsed(() => native.play(stateOf(this), moves)));
  }

  /** The image under each rotation and reflection that the board has, beginning with the position itself.
   * @returns {Position[]} */
  images() {
    return parsed(() => native.images(stateOf(this))).map(positionOf);
  }

  /** The one of `images` that stands for them all.
   * @returns {Position} */
  canonical() {
    return positionOf(parsed(() => native.canonical(stateOf(this))));
  }

  /** A picture of the board in text.
   * @returns {string} */
  diagram() {
    return guarded(() => native.diagram(stateOf(this)));
  }

  /**
   * @param {Position} other
   * @returns {boolean}
   */
  equals(other) {
    return stateOf(this) === stateOf(other);
  }

  /** @returns {string} */
  toString() {
    return this.board;
  }
}
