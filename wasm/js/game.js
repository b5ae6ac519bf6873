import { bytes, bytesOf, callback, checked, must, text } from "./checks.js";
import { Known, guarded, parsed } from "./local.js";
import * as native from "./native.js";
import { knownPosition, positionOf, stateOf } from "./position.js";

/** @import { Position } from "./position.js" */
/** @import { GameOptions, ReadOptions, Side, Source, Warned } from "./types.js" */

/** Each game as SGF, which holds all that a game can. */
const records = /** @type {WeakMap<Game, string>} */ (new WeakMap());

/** @type {(game: Game) => string} */
export const sgfOf = (game) => /** @type {string} */ (records.get(game));

/** @type {(facts: unknown) => Game} */
export const gameOf = (facts) => new Game(/** @type {any} */ (new Known(facts)));

/** @type {(source: Source | undefined, options: GameOptions) => any} */
function read(source, options) {
  const { rules, black, white, event, date } = checked(options, { rules: text, black: text, white: text, event: text, date: text });
  const known = knownPosition(source, rules);
  const facts = parsed(() => {
    if (source instanceof Game) return native.readGame(sgfOf(source), undefined);
    return known ? native.gameFrom(stateOf(known)) : native.readGame(/** @type {string} */ (source), rules);
  });
  const details = [black, white, event, date];
  return details.some((it) => it !== undefined) ? parsed(() => native.withDetails(facts.sgf, JSON.stringify(details))) : facts;
}

/** A start position, the moves from it, and what is known about the game. It is immutable. */
export class Game {
  /**
   * @param {Source} [source] As for `Position`. A position makes a game without moves.
   * @param {GameOptions} [options] The details replace what the source says.
   */
  constructor(source, options = {}) {
    const facts = source instanceof Known ? source.facts : read(source, options);
    records.set(this, facts.sgf);
    /** The position before the first move. @readonly @type {Position} */
    this.start = positionOf(facts.start);
    /** The position after the last move. @readonly @type {Position} */
    this.position = positionOf(facts.position);
    /** With every pass, so that the sides alternate. @readonly @type {readonly string[]} */
    this.moves = Object.freeze(facts.moves);
    /** For each move, the mover's evaluation, where it was recorded. @readonly @type {readonly (number | null)[]} */
    this.moveScores = Object.freeze(facts.moveScores);
    /** @readonly @type {string} */
    this.rules = this.start.rules;
    /** @readonly @type {string | null} */
    this.black = facts.black;
    /** @readonly @type {string | null} */
    this.white = facts.white;
    /** @readonly @type {string | null} */
    this.event = facts.event;
    /** @readonly @type {string | null} */
    this.date = facts.date;
    /** @readonly @type {string | null} */
    this.comment = facts.comment;
    /** The last named opening that the game passes through. @readonly @type {string | null} */
    this.opening = facts.opening;
    /** Null if the game has no result. @readonly @type {Side | "draw" | null} */
    this.winner = facts.winner;
    /** The result in discs from Black's side. @readonly @type {number | null} */
    this.score = facts.score;
    Object.freeze(this);
  }

  /** The start, and then the position after each move or pass.
   * @returns {Position[]} */
  positions() {
    return parsed(() => native.positions(sgfOf(this))).map(positionOf);
  }

  /**
   * The game with one more move, or several, as in "f5d6". A forced pass may be left out.
   * @param {string} moves
   * @returns {Game}
   */
  play(moves) {
    text("the moves", moves);
    return gameOf(parsed(() => native.continued(sgfOf(this), moves)));
  }

  /**
   * @param {string} [format] One of the names that `outflank convert --to` takes.
   * @returns {string}
   */
  toText(format = "transcript") {
    text("the format", format);
    return guarded(() => native.toText(sgfOf(this), format));
  }
}

/**
 * Yields the games of a text, or of a file's bytes, in any format. A bad game throws, with its line and the cause.
 * @param {string | Uint8Array | ArrayBuffer} source
 * @param {ReadOptions} [options]
 * @returns {Generator<Game, void>}
 */
export function* readGames(source, options = {}) {
  const { rules, encoding, onError, onWarning = console.warn } = checked(options, { rules: text, encoding: text, onError: callback, onWarning: callback });
  if (typeof source !== "string") bytes("the source", source);
  const content = typeof source === "string" ? new TextEncoder().encode(source) : bytesOf(source);
  const reader = guarded(() => new native.GameReader(content, rules, typeof source === "string" ? "utf-8" : encoding));
  try {
    for (let assumed; ; ) {
      let facts;
      try {
        facts = parsed(() => reader.read());
      } catch (error) {
        if (!onError || /** @type {Error} */ (error).cause) throw error;
        onError(/** @type {Error} */ (error));
        continue;
      }
      if (facts === null) return;
      if (!assumed && (assumed = reader.assumedEncoding())) onWarning(`assuming the encoding ${assumed}; if names look wrong, give \`encoding\``);
      yield gameOf(facts);
    }
  } finally {
    reader.free();
  }
}

/**
 * The bytes of a file that holds the games. A game that the format cannot hold throws.
 * @param {Iterable<Source>} games
 * @param {string} format One of the names that `outflank convert --to` takes.
 * @param {Warned} [options]
 * @returns {Uint8Array}
 */
export function writeGames(games, format, options = {}) {
  const { onWarning = console.warn } = checked(options, { onWarning: callback });
  must("an array of games", (it) => typeof it === "object" && it !== null && Symbol.iterator in it)("the games", games);
  text("the format", format);
  const texts = Array.from(games, (game) => sgfOf(game instanceof Game ? game : new Game(game ?? null)));
  const written = guarded(() => native.writeGames(texts, format));
  const { bytes: file, warnings } = written;
  written.free();
  for (const warning of warnings) onWarning(warning);
  return file;
}
