// What the page and the server say to each other.

import type { Side } from "../../output/drawing/board.js";
import type { Review, Verdict } from "../../output/drawing/verdicts.js";

/** The way to a position. */
export type Line = { rules: string; start: string; moves: string[] };

/** A position, and the move that led to it. `number` is that of the move to come. */
export type View = {
  move: string | null;
  board: string;
  number: number;
  legal: string[];
  opening: string | null;
  result: string | null;
};

/** `record` holds all that is known of the game, and goes back to the server to be written. */
export type Details = Record<"title" | "black" | "white" | "event" | "date" | "comment" | "result", string | null> & {
  rules: string;
  width: number;
  record: string;
  cut_short: number;
};

/** A node's parent comes before it, and a main move before its alternatives. */
export type FlatNode = View & { parent: number | null; verdict?: Verdict };
export type Described = Details & { nodes: FlatNode[] };

export type Launch = {
  rules: string | null;
  has_file: boolean;
  has_archives: boolean;
  top_level: number;
  most_upload_bytes: number;
};

export type Shelf = { source: "file" | "upload" | { text: string }; rules: string | null };
export type Listing = {
  total: number;
  found: number;
  bad: number;
  faults: string[];
  games: { number: number; title: string | null; moves: string; empties: number; result: string | null }[];
};

export type Format = "sgf" | "pgn" | "ggf" | "transcript" | "obf" | "diagram";
export type Concession = { loser: Side; on_time: boolean };

export type ScoredLine = { move: string; score: number; basis: string; depth: number; pv: string[] };
export type Scores = { board: string; lines: ScoredLine[]; nodes: number; speed: number };

export type Tally = { games: number; wins: number; draws: number; losses: number; mean: number | null };
export type BookMove = { move: string; book: number | null; opening: string | null };
export type Exploration = Tally & {
  player: string | null;
  searched: number;
  moves: (BookMove & Tally)[];
  book_moves: BookMove[];
  list: (Record<"black" | "white" | "event" | "date" | "result", string | null> & { source: string; next: string[] })[];
  records: { text: string; ply: number }[];
  bad: number;
  fault: string | null;
};

export type Course =
  | { kind: "endgames"; rules: string; empties: number }
  | { kind: "archives"; empties: number }
  | { kind: "mistakes"; line: Line; side: Side | null }
  | { kind: "opening"; line: Line; side: Side };
export type Order =
  | { order: "begin"; course: Course }
  | { order: "answer"; played: string }
  | { order: "next" | "reveal" | "look" };
export type Lesson = {
  problem: { heading: string; study: Described; is_over: boolean } | null;
  said: { text: string; is_right: boolean | null }[];
  tally: string;
};

/** For each call: what it takes, and what it sends. The last message is its answer. */
export type Calls = {
  hello: [{}, Launch];
  ping: [{}, {}];
  new: [{ rules: string; board?: string; players?: [string, string] }, Described];
  play: [{ line: Line; moves: string[] }, View[]];
  write: [
    { record: string; main: string[]; nodes: [number, string][]; concession: Concession | null; format: Format },
    { text: string },
  ];
  upload: [Blob, {}];
  list: [{ shelf: Shelf; find: string }, Listing];
  open: [{ shelf: Shelf; number: number }, Described];
  analyse: [Line, Scores];
  reply: [{ line: Line; level: number; clock: [number, number] | null }, { move: string }];
  review: [{ line: Line; is_quick: boolean }, { ply: number; verdict: Verdict } | { review: Review }];
  explore: [{ line: Line; player: string | null }, Exploration];
  drill: [Order, Lesson | null];
};
