// What the page and its back end say to each other. `study/board` answers the requests.

import type { Side } from "../../output/drawing/board.js";
import type { Review, Verdict } from "../../output/drawing/verdicts.js";

export type Body = Uint8Array<ArrayBuffer> | Blob;
/** Sends a request and waits for its answer. It fails with a `NetworkError` if the back end is gone. */
export type Request = (name: string, body: Body, signal: AbortSignal | undefined, hear: (progress: any) => void) => Promise<any>;

/** A game as SGF. One without an id is in a file that the board did not write, and never changes. */
export type Kept = { id: string | null; text: string; modified: number; is_deleted: boolean };
export type Games = {
  /** The latest first. */
  list(): Promise<Kept[]>;
  /** Without an id, the game that was changed last. */
  load(id: string | null): Promise<Kept | null>;
  /** False, and nothing is written, if the game is deleted or holds none of `bases`. */
  save(id: string, text: string, bases: string[]): Promise<boolean>;
  discard(id: string, isDeleted: boolean): Promise<void>;
  progress(): Promise<Boxes>;
  /** Changes only the boxes of `news`, since another tab may have practised too. */
  practised(news: Boxes): Promise<void>;
};

export type Launch = {
  rules: string | null;
  has_file: boolean;
  has_archives: boolean;
  games_folder: string | null;
  top_level: number;
  most_moves: number;
  most_game_bytes: number;
  most_upload_bytes: number;
};

/** The way to a position. */
export type Line = { rules: string; start: string; moves: string[] };

/** A position, and the move that led to it. `number` is that of the move to come. At the end of a game,
 * `result` is in words and `score` is Black's. */
export type View = {
  move: string | null;
  board: string;
  number: number;
  legal: string[];
  opening: string | null;
  result: string | null;
  score: number | null;
};

/** The nodes are those of `sgf` in its order, with every pass. `outline` is the start without holes. */
export type Described = { sgf: string; rules: string; width: number; outline: string; nodes: (View & { parent: number | null })[] };

/** `blobs` are the bytes of the files, which follow the request. */
export type Collection = {
  source: "file" | "archives" | { text: string } | { files: { name: string; size: number }[] };
  rules: string | null;
  blobs?: Blob[];
};
export type Listing = Record<"total" | "found" | "skip" | "most" | "bad", number> & {
  faults: string[];
  games: { number: number; title: string | null; has_names: boolean; moves: string; empties: number; result: string | null }[];
};
export type Format = "sgf" | "pgn" | "ggf" | "transcript" | "obf" | "diagram";

export type ScoredLine = { move: string; score: number; basis: string; depth: number; pv: string[] };
export type Scores = { lines: ScoredLine[]; nodes: number; speed: number };

export type Filter = { player?: string; colour?: Side; event?: string; years?: string; xot?: boolean };
export type Continuation = Record<"games" | "wins" | "draws" | "losses", number> & {
  move: string;
  mean: number | null;
  book: Record<"score" | "lower" | "upper", number> | null;
  opening: string | null;
};
export type Exploration = Record<"games" | "searched" | "bad", number> & {
  player: string | null;
  moves: Continuation[];
  list: (Record<"black" | "white" | "event" | "date" | "result" | "next", string | null> & { source: string; sgf: string; ply: number })[];
  fault: string | null;
};

export type Remark = { text: string; is_right: boolean | null };
export type Course =
  | { kind: "endgames"; rules: string; empties: number }
  | { kind: "archives"; archive: Collection | null; empties: number }
  | { kind: "mistakes"; sgf: string; side: Side | null }
  | { kind: "opening"; line: Line; side: Side };
export type Repertoire = { kind: "repertoire"; sgf: string; side: Side | null };
/** How well each position of a repertoire is known. */
export type Boxes = Record<string, number>;
export type Rehearsal = Repertoire & {
  number: unknown;
  answer: { line: Line; played: string | null; was_revealed: boolean } | null;
};
/** An answer without a move asks for the best one. */
export type Order = { order: "set"; course: Course } | { order: "answer"; problem: unknown; line: Line; played: string | null };
/** How a problem stands. `problem` goes back with the next answer, and `ending` comes once it is over. */
export type Step = {
  problem: unknown;
  heading: string;
  game: Described;
  first_new_ply: number;
  said: Remark[];
  loss: number | null;
  is_revealed: boolean;
  ending: string | null;
  /** The boxes that an answer has changed. */
  progress: Boxes | null;
};

/** For each request: what it takes, its answer, and the progress that comes before that. */
type Requests = {
  hello: [{}, Launch, never];
  new: [{ rules: string; board?: string | null; moves?: string[] }, Described, never];
  play: [{ line: Line; moves: string[] }, View[], never];
  list: [Collection & { find: string; skip: number }, Listing, never];
  open: [Collection & { number: number }, Described & { is_whole: boolean; unread: string | null }, never];
  write: [Collection & { format: Format }, { text: string; loss: string | null }[], never];
  analyse: [{ line: Line; tab: number; serial: number }, Scores | null, Scores];
  reply: [{ line: Line; level: number; clock: [number, number] | null }, { move: string }, never];
  review: [{ sgf: string; is_quick: boolean; from_ply: number | null }, Review, Verdict];
  explore: [{ line: Line; archive: Collection | null; filter: Filter }, Exploration, never];
  drill: [Order, Step[], never];
  rehearse: [Rehearsal & { progress: Boxes }, Step[], never];
};
export type Inputs = { [Name in keyof Requests]: Requests[Name][0] };
export type Answers = { [Name in keyof Requests]: Requests[Name][1] };
export type Progress = { [Name in keyof Requests]: Requests[Name][2] };
