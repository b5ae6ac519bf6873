// A game against the engine. It goes on only while its panel is open.

import { SIDES, sideToMove } from "../../output/drawing/board.js";
import { byId, draw } from "../../output/drawing/elements.js";
import { Task, call, connection } from "./backend.js";
import { charge, drawClocks, run } from "./clock.js";
import { extend, newStudy, putFirst, replace } from "./edits.js";
import { bind, enable, field, pace, reveal, say } from "./form.js";
import { today } from "./keeper.js";
import { complain } from "./notice.js";
import { beginReview } from "./review.js";
import { withText } from "./sgf.js";
import { act, on, state } from "./state.js";
import { RESULT, edit, lineOf, matchOf, outcomeOf, resultAt, studyOf } from "./study.js";
import { movesTo, mustPass, pathTo } from "./tree.js";

/** @import { Side } from "../../output/drawing/board.js" */
/** @import { Panel } from "./state.js" */
/** @import { Match } from "./study.js" */
/** @import { Node } from "./tree.js" */

/** Each name with the highest of its levels.
 * @type {[string, number][]} */
const LEVELS = [["First steps", 2], ["Beginner", 5], ["Casual", 8], ["Practised", 11], ["Strong", 14], ["Expert", 17], ["Master", 19], ["Full strength", 20]];
const USUAL_LEVEL = 5;
const TICK_MILLISECONDS = 100;
const task = new Task();
/** The position in which the engine has chosen its move, and only waits for the eye to catch up.
 * @type {?Node} */
let settled = null;
/** The position in which the user is being asked about resigning.
 * @type {?Node} */
let resigning = null;

/** @type {(match: Match) => Side} */
const moverIn = ({ tip }) => sideToMove(tip.board);
/** @type {(match: Match) => string} */
const resultOf = ({ tip }) => resultAt(tip) || outcomeOf(tip);

/** @type {() => ?Match} */
function running() {
  const match = matchOf(state.study);
  return match && state.mode === "play" && connection.isUp && !resultOf(match) ? match : null;
}

/** @type {(match: Match, move: string) => Promise<void>} */
function advance(match, move) {
  const [{ study }, { tip, times }, mover] = [state, match, moverIn(match)];
  charge();
  const last = times?.at(-1);
  const left = last && { ...last, [mover]: last[mover] + match.increment };
  return extend(tip, [move], (nodes, assign) => {
    const reached = nodes.at(-1) ?? tip;
    // What was taken back stays as a variation.
    putFirst(reached, assign);
    assign(match, "tip", reached);
    if (times && left) assign(match, "times", [...times, ...nodes.map(() => ({ ...left }))]);
    if (study.at === tip) study.at = reached;
  });
}

/** @type {(match: Match) => string} */
function standing(match) {
  const [, winner, how = ""] = /^([BW])\+(.*)/.exec(resultOf(match)) ?? [];
  if (winner) {
    const verb = (winner === "B") === (match.side === "black") ? "won" : "lost";
    return how === "R" && verb === "lost" ? "You resigned." : `You ${verb} ${how === "T" ? "on time" : `by ${how}`}.`;
  }
  if (resultOf(match)) return "A draw.";
  const isOwn = moverIn(match) === match.side;
  const passed = match.tip.move === "pass" ? (isOwn ? "Outflank passed. " : "You have no move, and pass. ") : "";
  return passed + (isOwn ? `Your move, as ${SIDES[match.side]}.` : "Outflank is thinking\u2026");
}

/** @type {Panel} */
export const playPanel = {
  async move([move]) {
    const match = running();
    if (!match) throw new Error(state.study.match ? "this game is not running; try moves under Analyse" : "start a game first");
    if (state.study.at !== match.tip) {
      state.study.at = match.tip;
      throw new Error("that was an earlier position; the game stands here");
    }
    if (moverIn(match) === match.side) await advance(match, move);
  },
  remark() {
    const match = matchOf(state.study);
    return match?.tip === state.study.at ? { text: standing(match), is_right: null } : null;
  },
};

/** A game from a position is a game of its own, so the one that it came from stays as it was.
 * @type {(isFresh: boolean) => Promise<void>} */
async function begin(isFresh) {
  const [side, level] = [/** @type {Side} */ (field("side").value), Number(field("level").value)];
  const [main, increment] = [field("minutes").valueAsNumber * 60_000, field("increment").valueAsNumber * 1000];
  const { rules, start, moves } = lineOf(state.study);
  const study = isFresh ? await newStudy(field("play-rules").value || state.study.words) : studyOf(await call("new", { rules, board: start, moves }));
  const [own, other] = side === "black" ? ["PB", "PW"] : ["PW", "PB"];
  study.root.properties = { ...study.root.properties, [own]: ["You"], [other]: [`Outflank level ${level}`], DT: [today()] };
  const times = main > 0 ? [{ black: main, white: main }] : null;
  study.match = { side, level, from: movesTo(study.at).length, tip: study.at, increment: increment || 0, times };
  replace(study);
  state.mode = "play";
  byId("table").scrollIntoView({ block: "nearest" });
}

/** The position to which a take-back leads: the last in which the player had a choice.
 * @type {(match: Match) => Node | undefined} */
const lastChoice = ({ tip, from, side }) =>
  pathTo(tip).slice(from, /\+R/.test(resultAt(tip)) ? undefined : -1).findLast((node) => sideToMove(node.board) === side && !mustPass(node));

/** @type {() => boolean} */
export function canTakeBack() {
  const match = matchOf(state.study);
  return match !== null && lastChoice(match) !== undefined;
}

/** @type {() => void} */
export function takeBack() {
  const [{ study }, match] = [state, matchOf(state.study)];
  const node = match && lastChoice(match);
  if (!node) return;
  edit(study, (assign) => {
    assign(match.tip, "properties", withText(match.tip.properties, RESULT, ""));
    assign(match, "tip", node);
    assign(match, "times", match.times?.slice(0, movesTo(node).length - match.from + 1) ?? null);
    study.at = node;
  });
}

/** @type {(loser: Side, how: "R" | "T") => void} */
function concede(loser, how) {
  const tip = running()?.tip;
  if (!tip) return;
  edit(state.study, (assign) => {
    assign(tip, "properties", withText(tip.properties, RESULT, `${loser === "black" ? "W" : "B"}+${how}`));
    state.study.at = tip;
  });
}

/** Runs the mover's clock, and asks the engine when that is its own.
 * @type {() => void} */
function proceed() {
  const match = running();
  const times = match?.times?.at(-1);
  const isEngines = match !== null && moverIn(match) !== match.side;
  if (!isEngines) settled = null;
  run(match?.tip === settled ? undefined : times, match ? moverIn(match) : "black");
  if (!isEngines) return task.want(null);
  const { tip, level, increment } = match;
  task.want(tip, async (signal) => {
    /** @type {?[number, number]} */
    const clock = times ? [Math.floor(times[moverIn(match)]), Math.floor(increment)] : null;
    const began = performance.now();
    const reply = await call("reply", { line: lineOf(state.study, tip), level, clock }, { signal }).catch(complain);
    if (!reply) return;
    act(() => (settled = tip));
    await pace(began);
    act(() => !signal.aborted && advance(match, reply.move));
  });
}

/** @type {() => ?Side} */
function flagged() {
  const match = running();
  return match?.times?.at(-1)?.[moverIn(match)] === 0 ? moverIn(match) : null;
}

/** @type {() => void} */
function tick() {
  if (!running()?.times) return;
  charge();
  drawClocks(running()?.times?.at(-1));
  const loser = flagged();
  if (loser) act(() => flagged() === loser && concede(loser, "T"));
}

/** @type {() => void} */
function drawPlay() {
  const match = matchOf(state.study);
  drawClocks(state.mode === "play" ? match?.times?.at(-1) : undefined);
  reveal("match", match !== null);
  enable("play-here", state.study.at.legal.length > 0);
  byId("play-new").classList.toggle("primary", match === null);
  if (resigning !== running()?.tip) resigning = null;
  if (!match) return;
  say("match-standing", standing(match));
  enable("take-back", canTakeBack());
  reveal("match-buttons", resigning === null);
  reveal("resigning", resigning !== null);
  reveal("resign", !resultOf(match));
  reveal("to-review", resultOf(match) !== "" && match.tip.parent !== null);
}

/** @type {() => void} */
export function fillPlayForm() {
  for (let level = 1; level <= state.launch.top_level; level++) {
    const name = LEVELS.find(([, highest]) => level <= highest)?.[0];
    draw(byId("level"), "option", { value: level, selected: level === USUAL_LEVEL }, `${level} \u00b7 ${name}`);
  }
  for (const { value, label } of byId("rule-sets").querySelectorAll("option")) draw(byId("play-rules"), "option", { value }, label);
}

/** @type {() => void} */
export function startPlay() {
  on("change", proceed);
  on("change", drawPlay);
  setInterval(tick, TICK_MILLISECONDS);
  byId("play-form").addEventListener("submit", (submit) => {
    submit.preventDefault();
    act(() => begin(submit.submitter !== byId("play-here")));
  });
  bind("take-back", "click", takeBack);
  bind("resign", "click", () => {
    resigning = running()?.tip ?? null;
    act(() => byId("resign-no").focus());
  });
  bind("resign-no", "click", () => (resigning = null));
  bind("resign-yes", "click", () => concede(running()?.side ?? "black", "R"));
  bind("hints", "change");
  bind("to-review", "click", () => beginReview(matchOf(state.study)?.tip ?? state.study.at));
}
