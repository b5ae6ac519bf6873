// A game against the engine. It goes on only while its panel is open.

import { SIDES, sideToMove } from "../../output/drawing/board.js";
import { byId, draw } from "../../output/drawing/elements.js";
import { charge, drawClocks, run } from "./clock.js";
import { bind, enable, field, reveal, say } from "./form.js";
import { complain } from "./notice.js";
import { Errand, call, connection } from "./server.js";
import { act, lineOf, on, state, studyOf } from "./state.js";
import { extend, replace } from "./study.js";
import { follow, movesTo, mustPass, pathTo, putFirst } from "./tree.js";

/** @import { Side } from "../../output/drawing/board.js" */
/** @import { Match, Panel } from "./state.js" */
/** @import { Node } from "./tree.js" */

const USUAL_LEVEL = 5;
const TICK_MILLISECONDS = 100;
const errand = new Errand();

/** The position that the game has reached, which need not be the one shown.
 * @type {(match: Match) => Node} */
const tipOf = ({ moves }) => follow(state.study.root, moves) ?? state.study.root;
/** @type {(match: Match) => Side} */
const moverIn = (match) => sideToMove(tipOf(match).board);
/** @type {(match: Match) => boolean} */
const isOver = (match) => match.concession !== null || tipOf(match).result !== null;

/** @type {() => ?Match} */
function running() {
  const { match } = state.study;
  return match && state.mode === "play" && connection.isUp && !isOver(match) ? match : null;
}

/** @type {(match: Match, move: string) => Promise<void>} */
async function advance(match, move) {
  const [{ study }, tip, mover] = [state, tipOf(match), moverIn(match)];
  charge();
  const times = match.times?.at(-1);
  const left = times && { ...times, [mover]: times[mover] + match.increment };
  const nodes = await extend(tip, [move]);
  // What was taken back stays as a variation, and a game that was joined stays the main line.
  if (match.from === 0 || match.moves.length > match.from) putFirst(nodes[0]);
  const reached = nodes.at(-1) ?? tip;
  if (left) match.times?.push(...nodes.map(() => ({ ...left })));
  match.moves = movesTo(reached);
  if (study.at === tip) study.at = reached;
}

/** @type {Panel} */
export const playPanel = {
  async move([move]) {
    const match = running();
    if (!match) throw new Error(state.study.match ? "this game is not running; try moves under Analyse" : "start a game first");
    if (state.study.at !== tipOf(match)) {
      state.study.at = tipOf(match);
      throw new Error("that was an earlier position; the game stands here");
    }
    if (moverIn(match) === match.side) await advance(match, move);
  },
};

/** @type {(isFresh: boolean) => Promise<void>} */
async function begin(isFresh) {
  const [side, level] = [/** @type {Side} */ (field("side").value), Number(field("level").value)];
  const [main, increment] = [field("minutes").valueAsNumber * 60_000, field("increment").valueAsNumber * 1000];
  if (isFresh) {
    const engine = `Outflank level ${level}`;
    const players = /** @type {[string, string]} */ (side === "black" ? ["You", engine] : [engine, "You"]);
    replace(studyOf(await call("new", { rules: state.study.details.rules, players })));
  }
  const [moves, times] = [movesTo(state.study.at), main > 0 ? [{ black: main, white: main }] : null];
  state.study.match = { side, level, from: moves.length, moves, increment: increment || 0, times, concession: null };
}

/** The last position in which the player had a choice.
 * @type {(match: Match) => Node | undefined} */
const lastChoice = (match) =>
  pathTo(tipOf(match)).slice(match.from, -1).findLast((node) => sideToMove(node.board) === match.side && !mustPass(node));

/** @type {() => void} */
function takeBack() {
  const { match } = state.study;
  const node = match && lastChoice(match);
  if (!node) return;
  Object.assign(match, { moves: movesTo(node), concession: null });
  match.times?.splice(match.moves.length - match.from + 1);
  state.study.at = node;
}

/** @type {(isOnTime: boolean) => void} */
function concede(isOnTime) {
  const match = running();
  if (!match || (isOnTime && match.times?.at(-1)?.[moverIn(match)] !== 0)) return;
  match.concession = { loser: isOnTime ? moverIn(match) : match.side, on_time: isOnTime };
  state.study.isUnsaved = true;
}

/** Runs the mover's clock, and asks the engine when that is its own.
 * @type {() => void} */
function proceed() {
  const match = running();
  const times = match?.times?.at(-1);
  run(times, match ? moverIn(match) : "black");
  if (!match || moverIn(match) === match.side) return errand.want(null);
  const tip = tipOf(match);
  errand.want(tip, async (signal) => {
    /** @type {?[number, number]} */
    const clock = times ? [Math.floor(times[moverIn(match)]), Math.floor(match.increment)] : null;
    const reply = await call("reply", { line: lineOf(state.study, tip), level: match.level, clock }, { signal }).catch(complain);
    if (reply) act(() => !signal.aborted && advance(match, reply.move));
  });
}

/** @type {() => void} */
function tick() {
  const match = running();
  if (!match?.times) return;
  charge();
  drawClocks(match.times.at(-1));
  if (match.times.at(-1)?.[moverIn(match)] === 0) act(() => concede(true));
}

/** @type {(match: Match) => string} */
function standing(match) {
  const { concession } = match;
  if (concession) return `${SIDES[concession.loser]} ${concession.on_time ? "lost on time" : "resigned"}.`;
  if (isOver(match)) return `${tipOf(match).result}.`;
  return moverIn(match) === match.side ? `Your move, as ${SIDES[match.side]}.` : `Level ${match.level} is thinking\u2026`;
}

/** @type {() => void} */
function drawPlay() {
  const { match, at } = state.study;
  drawClocks(state.mode === "play" ? match?.times?.at(-1) : undefined);
  field("hints").checked = state.showsHints;
  reveal("match", match !== null);
  enable("play-here", at.legal.length > 0);
  if (!match) return;
  say("match-standing", standing(match));
  enable("take-back", lastChoice(match) !== undefined);
  reveal("resign", !isOver(match));
  reveal("to-review", isOver(match));
}

/** @type {() => void} */
export function startPlay() {
  for (let level = 1; level <= state.launch.top_level; level++) {
    draw(byId("level"), "option", { selected: level === USUAL_LEVEL }, level);
  }
  on("change", proceed);
  on("change", drawPlay);
  setInterval(tick, TICK_MILLISECONDS);
  byId("play-form").addEventListener("submit", (submit) => {
    submit.preventDefault();
    act(() => begin(submit.submitter !== byId("play-here")));
  });
  bind("take-back", "click", takeBack);
  bind("resign", "click", () => concede(false));
  bind("hints", "change", () => (state.showsHints = !state.showsHints));
  bind("to-review", "click", () => {
    state.mode = "review";
    byId("review-start").click();
  });
}
