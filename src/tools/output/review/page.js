// The page of `review --html`. Each import stands on one line, which `page.rs` takes out.

import { SIDES, drawBoard } from "../drawing/board.js";
import { addRow, byId, onPick, signed, unsigned } from "../drawing/elements.js";
import { drawGraph, watchGraph } from "../drawing/graph.js";
import { FAULTS, drawTotals, reviewRemarks, verdictMarks, verdictSentences } from "../drawing/verdicts.js";

/** @typedef {import("../drawing/verdicts.js").Review} Game */

/** @type {Game[]} */
const games = JSON.parse(byId("data").textContent ?? "[]");
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));

let game = games[0];
/** The index of the move about to be played; one past the last for the final position. */
let step = 0;

/** @type {(game: Game) => string} */
const pairing = ({ black, white }) => `${black.name ?? "Black"} against ${white.name ?? "White"}`;
/** @type {() => number} */
const turningStep = () => game.moves.findIndex((move) => move.turning_point);

/** @type {(wanted: number) => void} */
function showStep(wanted) {
  step = Math.max(0, Math.min(wanted, game.moves.length));
  const move = game.moves.at(step);
  drawBoard(byId("board"), { board: (move ?? game).board, width: game.width }, move ? verdictMarks(move) : []);
  drawGraph(byId("graph"), game.moves.map((verdict) => ({ number: verdict.number, verdict })), step);
  [byId("verdict").textContent, byId("alternative").textContent] = move
    ? verdictSentences(move)
    : [`${game.result}.`, ""];
  const rows = [...byId("moves").querySelectorAll("tr")];
  rows.forEach((row, index) => row.classList.toggle("chosen", index === step));
  const scroller = byId("scroller");
  scroller.scrollTop = rows[Math.min(step, rows.length - 1)].offsetTop - scroller.clientHeight / 2;
}

/** @type {(place: number) => void} */
function showGame(place) {
  game = games[place];
  chooser.selectedIndex = place;
  document.title = byId("title").textContent = pairing(game);
  const details = [game.result, game.event, game.date, game.rules === "othello" ? "" : game.rules, game.opening];
  byId("details").textContent = [...details, ...reviewRemarks(game)].filter(Boolean).join(" \u00b7 ");
  byId("turn").toggleAttribute("disabled", turningStep() < 0);
  drawTotals(byId("totals"), game);
  byId("moves").replaceChildren();
  game.moves.forEach((move, index) => {
    const played = [SIDES[move.side], move.move + (move.mark ?? ""), signed(move.score)];
    const better = move.loss > 0 ? [move.best, signed(move.best_score), unsigned(move.loss)] : ["", "", ""];
    const cells = [move.number, ...played, ...better, move.basis];
    const row = addRow(byId("moves"), cells, [1, 2, 4, 7], { "data-pick": index });
    if (move.mark) row.classList.add(FAULTS[move.mark]);
    row.classList.toggle("turned", move.turning_point);
  });
  showStep(turningStep());
}

byId("first").onclick = () => showStep(0);
byId("previous").onclick = () => showStep(step - 1);
byId("next").onclick = () => showStep(step + 1);
byId("last").onclick = () => showStep(Infinity);
byId("turn").onclick = () => showStep(turningStep());
watchGraph(byId("graph"), showStep);
onPick(byId("moves"), (index) => showStep(Number(index)));
window.onresize = () => showStep(step);
document.onkeydown = (press) => {
  const button = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last" }[press.key];
  if (!button || press.altKey || press.ctrlKey || press.metaKey) return;
  press.preventDefault();
  byId(button).click();
};
for (const each of games) chooser.add(new Option(`${each.index}. ${pairing(each)}`));
chooser.hidden = games.length === 1;
chooser.onchange = () => {
  history.replaceState(chooser.selectedIndex, "");
  showGame(chooser.selectedIndex);
};
// After Back or a reload, the game that was chosen.
showGame(Number(history.state) < games.length ? Number(history.state) : 0);
