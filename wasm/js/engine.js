import { Channel } from "./channel.js";
import { bytes, bytesOf, callback, checked, must, number, whole } from "./checks.js";
import { Game, gameOf, sgfOf } from "./game.js";
import { module } from "./local.js";
import { Position, stateOf } from "./position.js";

/** @import { AnalyzeOptions, BookLine, EngineOptions, Limits, PlayOptions, Result, Review, ReviewOptions, SolveOptions, Source, Verdict } from "./types.js" */

/** A phone can spare this much, and the module's memory never shrinks. */
const DEFAULT_HASH = 64;
const ALL_LINES = 65535;

const SETTINGS = {
  hash: whole(1, 2 ** 20),
  level: whole(1, 20),
  seed: whole(0, Number.MAX_SAFE_INTEGER),
  bookVariety: number(0, 64),
  evalFile: bytes,
  bookFile: bytes,
};
const LIMITS = {
  depth: whole(1, 2 ** 32 - 1),
  time: number(0.001, 1e9),
  nodes: whole(1, Number.MAX_SAFE_INTEGER),
  signal: must("an AbortSignal", (it) => it instanceof AbortSignal),
};
const lineCount = must("a whole number from 1, or null for all", (it) => it === null || it === Infinity || (Number.isInteger(it) && it > 0), RangeError);
const isScore = (/** @type {any} */ it) => Number.isInteger(it) && Math.abs(it) <= 127;
const scoreWindow = must("two whole scores, the lower first", (it) => Array.isArray(it) && it.length === 2 && it.every(isScore) && it[0] < it[1], RangeError);
const moveList = must("an array of at least one move", (it) => Array.isArray(it) && it.length > 0 && it.every((move) => typeof move === "string"));

/** @type {(value: object) => Uint8Array} */
const json = (value) => new TextEncoder().encode(JSON.stringify(value));

/** The constructors would take `undefined` for the start.
 * @type {(source: Source) => string} */
const subjectOf = (source) => stateOf(new Position(source ?? null));

/** @type {<Options extends Limits>(options: Options) => Options} */
const orOneSecond = (options) => ((options.depth ?? options.time ?? options.nodes) === undefined ? { ...options, time: 1 } : options);

/** @type {(fields: object) => any} */
const inCamelCase = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([name, value]) => [name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), value]));

/** Searches positions, in a worker of its own. Calls take turns, in the order in which they were made. */
export class Engine {
  /** @type {Channel} */
  #channel;

  /**
   * @private
   * @param {Channel} channel
   */
  constructor(channel) {
    if (!(channel instanceof Channel)) throw new TypeError("an engine is made by `await Engine.create()`");
    this.#channel = channel;
  }

  /**
   * Starts a worker, and loads the book and the weights of standard Othello.
   * @param {EngineOptions} [options]
   * @returns {Promise<Engine>}
   */
  static async create(options = {}) {
    const engine = new Engine(new Channel(module, "analyst"));
    try {
      await engine.configure({ hash: DEFAULT_HASH, ...checked(options, SETTINGS) });
    } catch (error) {
      engine.close();
      throw error;
    }
    return engine;
  }

  /**
   * Changes the options that are given. One that is refused keeps its earlier value.
   * @param {EngineOptions} options
   * @returns {Promise<void>}
   */
  async configure(options) {
    const { evalFile, bookFile, ...numbers } = checked(options, SETTINGS);
    const files = Object.entries({ evalFile, bookFile }).map(([name, data]) => data && this.#channel.set(name, bytesOf(data).slice()));
    await Promise.all([...files, this.#channel.set("configure", json(numbers))]);
  }

  /**
   * @param {string} goal
   * @param {Source} position
   * @param {SolveOptions & AnalyzeOptions} options
   * @returns {Promise<Result>}
   */
  #search(goal, position, { signal, progress, lines = 1, ...task }) {
    const body = json({ ...task, subject: subjectOf(position), lines: Math.min(lines ?? Infinity, ALL_LINES) });
    return this.#channel.call(goal, body, { signal, hear: progress });
  }

  /**
   * Proves the value of a position in discs, with the play that leads to it.
   * @param {Source} position
   * @param {SolveOptions} [options]
   * @returns {Promise<Result>}
   */
  async solve(position, options = {}) {
    const wld = must("true or false", (it) => typeof it === "boolean");
    const task = checked(options, { lines: lineCount, wld, window: scoreWindow, progress: callback, signal: LIMITS.signal });
    if (task.wld && task.window) throw new TypeError("window and wld cannot be used together");
    return this.#search(task.wld ? "wld" : "solve", position, task);
  }

  /**
   * Finds the best moves, until the first limit is reached or the result is proved. Without a limit it takes a second.
   * @param {Source} position
   * @param {AnalyzeOptions} [options]
   * @returns {Promise<Result>}
   */
  async analyze(position, options = {}) {
    // At depth 0 the scores are bare evaluations, which cannot choose among moves.
    const depth = options?.moves ? LIMITS.depth : whole(0, 2 ** 32 - 1);
    return this.#search("analyze", position, orOneSecond(checked(options, { ...LIMITS, depth, lines: lineCount, moves: moveList, progress: callback })));
  }

  /**
   * Chooses a move as in a game: the book and the level apply. Limits are as for `analyze`.
   * @param {Source} position
   * @param {PlayOptions} [options]
   * @returns {Promise<Result>}
   */
  async play(position, options = {}) {
    return this.#search("play", position, orOneSecond(checked(options, LIMITS)));
  }

  /**
   * The score by the evaluation alone, or the result of a finished game.
   * @param {Source} position
   * @returns {Promise<number>}
   */
  async evaluate(position) {
    return (await this.#search("analyze", position, { depth: 0 })).score;
  }

  /**
   * The opening book's moves, best first. There are none outside the book.
   * @param {Source} position
   * @returns {Promise<BookLine[]>}
   */
  async book(position) {
    /** @type {[BookLine, BookLine][]} */
    const pairs = await this.#channel.call("book", json({ subject: subjectOf(position) }));
    return pairs.map(([{ lower, upper }, line]) => Object.assign(line, { lower, upper }));
  }

  /**
   * Finds what each move of a game cost, and where the game turned.
   * @param {Source} source
   * @param {ReviewOptions} [options]
   * @returns {Promise<Review>}
   */
  async review(source, options = {}) {
    const { signal, progress, ...task } = checked(options, { ...LIMITS, exact: whole(0, 100), ply: whole(0, 1000), progress: callback });
    const game = new Game(source ?? null);
    const positions = game.positions();
    /** @type {(fields: any) => Verdict} */
    const verdictOf = (fields) => ({ ...inCamelCase(fields), position: positions[fields.ply] });
    /** @type {(fields: object) => void} */
    const hear = (fields) => void progress?.(verdictOf(fields));
    const { review, game: annotated } = await this.#channel.call("review", json({ ...task, subject: sgfOf(game) }), { signal, hear });
    const moves = review.moves.map(verdictOf);
    const turningPoint = moves.find((/** @type {any} */ move) => move.turningPoint) ?? null;
    return { moves, black: inCamelCase(review.black), white: inCamelCase(review.white), turningPoint, game: gameOf(annotated) };
  }

  /** Forgets what earlier searches left in the table, as for a new game.
   * @returns {Promise<void>} */
  async clear() {
    await this.#channel.call("clear", json({}));
  }

  /** Runs the fixed search of `outflank bench`, which gives the same nodes on every machine.
   * @returns {Promise<{nodes: number, seconds: number}>} */
  bench() {
    return this.#channel.call("bench", json({}));
  }

  /** Ends the worker and frees its memory. Calls that are not finished are rejected. Node exits without this.
   * @returns {void} */
  close() {
    this.#channel.close();
  }
}
