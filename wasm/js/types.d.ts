// The package's types, and its entry point for TypeScript. Fields are those of the command line's `--json`.

import type { Game } from "./game.js";
import type { Position } from "./position.js";

export * from "./index.js";

export type Side = "black" | "white";

/** A string is moves, a board, a FEN, a diagram, a game in any format, or an opening's name. */
export type Source = string | Position | Game;

export interface GameOptions {
  /** Words such as "6x6,anti". */
  rules?: string;
  black?: string;
  white?: string;
  event?: string;
  date?: string;
}

export interface Warned {
  /** Hears of an encoding that was guessed, or of notes that a format leaves out; by default `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface ReadOptions extends Warned {
  /** For games that do not state their own. */
  rules?: string;
  /** Of bytes, such as "shift_jis"; by default it is detected. */
  encoding?: string;
  /** Gets the error of a bad game, and the reading goes on. */
  onError?: (error: Error) => void;
}

export interface EngineOptions {
  /** Megabytes for the transposition table; 64 by default. */
  hash?: number;
  /** The strength of `play`, from 1 to 20, which is the default. */
  level?: number;
  /** Decides every random choice. */
  seed?: number;
  /** The most discs that a book move of `play` may lose, so that games differ. */
  bookVariety?: number;
  /** The bytes of a weights file to use in place of the package's. */
  evalFile?: Uint8Array | ArrayBuffer;
  /** The bytes of an opening book to use in place of the package's. */
  bookFile?: Uint8Array | ArrayBuffer;
}

export interface Limits {
  /** In plies. */
  depth?: number;
  /** In seconds. */
  time?: number;
  nodes?: number;
}

export interface Abortable {
  /** Stops the search, and rejects its promise with the signal's reason. */
  signal?: AbortSignal;
}

export interface Watched extends Abortable {
  /** How many of the best moves to score; null for all. */
  lines?: number | null;
  /** Gets the result of each iteration. If it returns true, the search ends with what it has. */
  progress?: (result: Result) => unknown;
}

export interface SolveOptions extends Watched {
  /** Proves only win, draw or loss. */
  wld?: boolean;
  /** For a value that is not between these scores, only a bound is proved. */
  window?: readonly [number, number];
}

export interface AnalyzeOptions extends Limits, Watched {
  /** The moves to choose from; by default all. */
  moves?: readonly string[];
}

export interface PlayOptions extends Limits, Abortable {}

/** The limits apply to each position that is not solved. */
export interface ReviewOptions extends Limits, Abortable {
  /** Positions with this many empty squares or fewer are solved. */
  exact?: number;
  /** How many of the first plies to leave out; by default, those of a drawn opening. */
  ply?: number;
  /** Gets each verdict as it is found, from the end of the game. */
  progress?: (verdict: Verdict) => void;
}

/** A move, its score, and the play that is expected after it. */
export interface Line {
  /** Null in a finished game, and for the bare evaluation. */
  move: string | null;
  /** In discs, for the side to move. */
  score: number;
  /** What the score rests on. */
  basis: "exact" | "wld" | "bound" | `selective ${number}` | "estimate" | "book";
  /** The plies searched; the empty squares, for a search to the end. */
  depth: number;
  /** The move and those that follow it, passes included. */
  pv: string[];
}

/** A line of the book, with the bounds that the book has on its value. */
export interface BookLine extends Line {
  lower: number;
  upper: number;
}

/** The best line of a search, with the others and the work done. */
export interface Result extends Line {
  /** Every line that was asked for, best first. */
  lines: Line[];
  nodes: number;
  seconds: number;
}

/** A move of a reviewed game, beside the best of the others. Scores are for the mover. */
export interface Verdict {
  /** As players count: by the discs placed. */
  number: number;
  /** The moves before it, passes counted. */
  ply: number;
  side: Side;
  move: string;
  score: number;
  /** The move played, unless another is better. */
  best: string;
  bestScore: number;
  loss: number;
  /** The least that the bounds of the book let the move lose; null outside the book. */
  leastLoss: number | null;
  /** A mistake loses 2 discs or more, and a blunder 6 or more. */
  mark: "?" | "??" | null;
  basis: Line["basis"];
  depth: number;
  /** The best other move; null if there was only one. */
  alternative: string | null;
  alternativeScore: number | null;
  alternativePv: string[] | null;
  /** The position before the move. */
  position: Position;
}

/** One player's totals in a review. */
export interface Accuracy {
  name: string | null;
  moves: number;
  bestMoves: number;
  mistakes: number;
  blunders: number;
  loss: number;
  /** The part of the loss that is proved. */
  exactLoss: number;
}

export interface Review {
  /** In order, without the forced passes. */
  moves: Verdict[];
  black: Accuracy;
  white: Accuracy;
  /** The move at which the game turned. */
  turningPoint: Verdict | null;
  /** The game with a score on each move, and notes on the mistakes. */
  game: Game;
}
