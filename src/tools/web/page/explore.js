// The book's moves, and what was played here in the archives.

import { SIDES, sideToMove } from "../../output/drawing/board.js";
import { addRow, byId, draw, fixed, onPick, refill } from "../../output/drawing/elements.js";
import { bind, compact, counted, field, reveal, say } from "./form.js";
import { isGivenUp, sentenceOf } from "./notice.js";
import { Errand, call, connection } from "./server.js";
import { act, announce, lineOf, on, state, studyOf } from "./state.js";
import { playMoves, replace } from "./study.js";
import { endOf, pathTo } from "./tree.js";

/** @import { Panel } from "./state.js" */
/** @import { BookMove, Exploration, Tally } from "./types.js" */

const errand = new Errand();
/** @type {?{question: string, found?: Exploration, fault?: string}} */
let answer = null;

/** @type {() => import("./types.js").Calls["explore"][0]} */
const question = () => ({ line: lineOf(state.study), player: state.player || null });
/** @type {() => typeof answer} */
const current = () => (answer?.question === JSON.stringify(question()) ? answer : null);

/** The moves that were played, and then the book's others.
 * @type {(found?: Exploration) => (BookMove & Partial<Tally>)[]} */
function movesOf(found) {
  if (!found) return [];
  return [...found.moves, ...found.book_moves.filter(({ move }) => found.moves.every((other) => other.move !== move))];
}

/** @type {(book: ?number) => string} */
const bookValue = (book) => (book === null ? "" : fixed(book, 2));

/** @type {Panel} */
export const explorePanel = {
  marks: () =>
    movesOf(current()?.found).map(({ move, games, book }) =>
      games ? { move, text: compact(games), note: games === 1 ? "game" : "games" } : { move, text: book === null ? "" : fixed(book, 1), note: "book" },
    ),
};

/** @type {() => void} */
function ask() {
  const text = JSON.stringify(question());
  errand.want(state.mode === "explore" && connection.isUp ? text : null, async (signal) => {
    try {
      answer = { question: text, found: await call("explore", question(), { signal }) };
    } catch (error) {
      if (isGivenUp(error)) return;
      answer = { question: text, fault: sentenceOf(error) };
    }
    announce("change");
  });
}

/** @type {(found: Exploration) => string} */
function summary({ games, searched, player, bad, fault, book_moves }) {
  const side = SIDES[sideToMove(state.study.at.board)];
  if (!state.launch.has_archives) {
    const book = book_moves.length > 0 ? `The book's values are for ${side}.` : "This position is not in the book.";
    return `${book} To see games too, start with: outflank board --in FOLDER`;
  }
  const whose = player === null ? "" : ` of ${player}`;
  const skipped = bad > 0 ? ` Skipped ${counted(bad, "bad game")}, first ${fault}` : "";
  return `Reached in ${games.toLocaleString("en")} of ${counted(searched, "game")}${whose}. Results are for ${side}.${skipped}`;
}

/** @type {(body: Element, move: BookMove & Partial<Tally>) => void} */
function drawMove(body, { move, book, opening, games, wins = 0, draws = 0, losses = 0, mean }) {
  const decided = wins + draws + losses;
  const shares = decided > 0 ? [wins, draws, losses].map((count) => Math.round((100 * count) / decided)).join("/") : "";
  const tally = [games?.toLocaleString("en") ?? "", shares, typeof mean === "number" ? fixed(mean, 1) : ""];
  const row = addRow(body, ["", ...tally, bookValue(book), opening ?? ""], [0, 5], { "data-pick": move });
  draw(row.children[0], "button", { class: "link" }, move);
}

/** @type {() => void} */
function drawExploration() {
  if (state.mode !== "explore") return;
  const { found, fault } = current() ?? {};
  say("opening", pathTo(state.study.at).findLast(({ opening }) => opening)?.opening ?? "No named opening");
  say("explored", found ? summary(found) : (fault ?? (connection.isUp ? "Looking\u2026" : "")));
  reveal("continuation-table", movesOf(found).length > 0);
  refill(byId("continuations"), (body) => movesOf(found).forEach((move) => drawMove(body, move)));
  reveal("sighting-table", (found?.list.length ?? 0) > 0);
  refill(byId("sightings"), (body) => {
    found?.list.forEach(({ black, white, date, event, result, next, source }, place) => {
      const cells = ["", result ?? "", next[0] ?? "", date ?? ""];
      const row = addRow(body, cells, [0], { "data-pick": place, title: event ?? false });
      draw(row.children[0], "button", { class: "link" }, black || white ? `${black ?? "?"} \u2013 ${white ?? "?"}` : source);
    });
  });
}

/** Opens a game of the archives at the position that was being explored.
 * @type {(record: Exploration["records"][0]) => Promise<void>} */
async function openGame({ text, ply }) {
  const study = studyOf(await call("open", { shelf: { source: { text }, rules: null }, number: 1 }));
  study.at = pathTo(endOf(study.root))[ply] ?? study.at;
  replace(study);
}

/** @type {() => void} */
export function startExplore() {
  on("change", ask);
  on("change", drawExploration);
  reveal("player-form", state.launch.has_archives);
  byId("continuation-table").classList.toggle("book-only", !state.launch.has_archives);
  field("player").value = state.player;
  bind("player-form", "submit", () => (state.player = field("player").value.trim()));
  onPick(byId("continuations"), (move) => act(() => playMoves([move])));
  onPick(byId("sightings"), (place) => {
    const record = current()?.found?.records[Number(place)];
    if (record) act(() => openGame(record));
  });
}
