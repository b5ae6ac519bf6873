// The book's moves, and what was played here in the archives.

import { SIDES, sideToMove } from "../../output/drawing/board.js";
import { addRow, byId, draw, fixed, onPick, refill } from "../../output/drawing/elements.js";
import { Task, call, connection, openText } from "./backend.js";
import { playMoves, replace } from "./edits.js";
import { bind, compact, counted, enable, field, reveal, say } from "./form.js";
import { isGivenUp, sentenceOf } from "./notice.js";
import { act, on, state } from "./state.js";
import { lineOf, studyOf } from "./study.js";
import { isPublic } from "./transport.js";
import { endOf, openingOf, pathTo } from "./tree.js";

/** @import { Panel } from "./state.js" */
/** @import { Collection, Continuation, Exploration, Filter } from "./types.js" */

const task = new Task();
/** @type {?{question: string, archive: ?Collection, found?: Exploration, fault?: string}} */
let asked = null;

/** @type {() => string} */
const question = () => JSON.stringify([lineOf(state.study), state.filter]);
/** @type {() => typeof asked} */
const current = () => (asked?.question === question() && asked.archive === state.archive ? asked : null);

/** @type {Panel} */
export const explorePanel = {
  marks: () =>
    (current()?.found?.moves ?? []).map(({ move, games, book }) =>
      games > 0 ? { move, text: compact(games), note: games === 1 ? "game" : "games" } : { move, text: fixed(book?.score ?? 0, 1), note: "book" },
    ),
};

/** @type {() => void} */
function ask() {
  if (state.mode !== "explore" || !connection.isUp) {
    if (!asked?.found) asked = null;
    return task.want(null);
  }
  if (current()) return;
  const { study, filter, archive } = state;
  const fresh = (asked = { question: question(), archive });
  task.want(fresh, (signal) =>
    call("explore", { line: lineOf(study), filter, archive }, { signal }).then(
      (found) => act(() => Object.assign(fresh, { found })),
      (error) => isGivenUp(error) || act(() => Object.assign(fresh, { fault: sentenceOf(error) })),
    ),
  );
}

/** @type {(found: Exploration) => string} */
function summary({ games, searched, player, bad, fault, moves }) {
  const side = SIDES[sideToMove(state.study.at.board)];
  if (!state.archive) {
    const book = moves.length > 0 ? `The book's values are for ${side}.` : "This position is not in the book.";
    return `${book} To see games too, drop their files here${isPublic ? "" : ", or start with --in FOLDER"}.`;
  }
  const colour = state.filter.colour ? ` as ${SIDES[state.filter.colour]}` : "";
  const whose = player === null ? "" : ` of ${player}${colour}`;
  const skipped = bad > 0 ? ` Skipped ${counted(bad, "bad game")}, first ${fault}` : "";
  return `Reached in ${games.toLocaleString("en")} of ${counted(searched, "game")}${whose}. Results are for ${side}.${skipped}`;
}

/** @type {(body: Element, move: Continuation) => void} */
function drawMove(body, { move, book, opening, games, wins, draws, losses, mean }) {
  const decided = wins + draws + losses;
  const shares = decided > 0 ? [wins, draws, losses].map((count) => Math.round((100 * count) / decided)).join("/") : "";
  const tally = [games > 0 ? games.toLocaleString("en") : "", shares, mean === null ? "" : fixed(mean, 1)];
  const bounds = book && (book.lower === book.upper ? "proved" : `${fixed(book.lower, 1)} to ${fixed(book.upper, 1)}`);
  const cells = ["", ...tally, book ? fixed(book.score, 2) : "", bounds ?? "", opening ?? ""];
  const row = addRow(body, cells, [0, 6], { "data-pick": move, title: opening ?? false });
  draw(row.children[0], "button", { class: "link" }, move);
}

/** @type {() => void} */
function drawExploration() {
  if (state.mode !== "explore") return;
  const { found, fault } = current() ?? {};
  say("opening", openingOf(state.study.at) ?? "No named opening");
  say("explored", found ? summary(found) : (fault ?? (connection.isUp ? "Looking\u2026" : "")));
  byId("explored").classList.toggle("blunder", fault !== undefined);
  reveal("filter-form", state.archive !== null);
  enable("colour", field("player").value.trim() !== "");
  byId("continuation-table").classList.toggle("book-only", state.archive === null);
  refill(byId("continuations"), (body) => found?.moves.forEach((move) => drawMove(body, move)));
  reveal("sighting-table", (found?.list.length ?? 0) > 0);
  refill(byId("sightings"), (body) => {
    found?.list.forEach(({ black, white, date, event, result, next, source }, place) => {
      const row = addRow(body, ["", result ?? "", next ?? "", date ?? ""], [0], { "data-pick": place, title: event ?? false });
      draw(row.children[0], "button", { class: "link" }, black || white ? `${black ?? "?"} \u2013 ${white ?? "?"}` : source);
    });
  });
}

/** Opens a game of the archives at the position that was being explored.
 * @type {(game: Exploration["list"][0]) => Promise<void>} */
async function openGame({ sgf, ply }) {
  const study = studyOf(await openText(sgf));
  study.at = pathTo(endOf(study.root))[ply] ?? study.at;
  replace(study);
}

/** @type {() => void} */
function readFilter() {
  const [player, colour, event, years, xot] = ["player", "colour", "event", "years", "xot"].map((id) => field(id).value.trim() || undefined);
  state.filter = /** @type {Filter} */ ({ player, colour: player && colour, event, years, xot: xot && xot === "only" });
}

/** @type {() => void} */
export function startExplore() {
  on("change", ask);
  on("change", drawExploration);
  bind("filter-form", "submit", readFilter);
  bind("filter-form", "change", readFilter);
  bind("player", "input");
  onPick(byId("continuations"), (move) => {
    const from = state.study.at;
    act(() => state.study.at === from && playMoves([move]));
  });
  onPick(byId("sightings"), (place) => {
    const game = current()?.found?.list[Number(place)];
    if (game) act(() => openGame(game));
  });
}
