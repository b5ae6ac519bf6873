// Drills. The back end sets and judges the problems, and the game on the board waits meanwhile.

import { sideToMove } from "../../output/drawing/board.js";
import { byId, draw, refill, unsigned } from "../../output/drawing/elements.js";
import { Task, call } from "./backend.js";
import { replace } from "./edits.js";
import { bind, counted, enable, field, pace, reveal, say } from "./form.js";
import { complain, notify, sentenceOf } from "./notice.js";
import { act, on, state } from "./state.js";
import { lineOf, sgfOf, sgfOfLine, studyOf } from "./study.js";
import { games } from "./transport.js";
import { endOf, pathTo } from "./tree.js";

/** @import { Side } from "../../output/drawing/board.js" */
/** @import { Drill, Panel } from "./state.js" */
/** @import { Course, Order, Rehearsal, Repertoire, Step } from "./types.js" */

const task = new Task();
let isWaiting = false;

/** A problem counts once: as missed at its first wrong move or revealed answer, or else as solved at its end.
 * @type {(drill: Drill, isSolved: boolean) => void} */
function count(drill, isSolved) {
  if (drill.isCounted) return;
  drill.isCounted = true;
  drill.tally.problems++;
  drill.tally.solved += Number(isSolved);
}

/** @type {(drill: Drill, step: Step) => void} */
function take(drill, step) {
  const [{ tally }, isRight] = [drill, step.said[0]?.is_right ?? null];
  drill.step = step;
  drill.said.push(...step.said);
  tally.moves += Number(isRight !== null);
  tally.right += Number(isRight === true);
  tally.loss += step.loss ?? 0;
  if (isRight === false || step.is_revealed) count(drill, false);
  if (step.ending !== null) {
    drill.said.push({ text: `${drill.isCounted ? "Missed" : "Solved"}. ${step.ending}`, is_right: !drill.isCounted });
    count(drill, true);
  }
  state.problem = studyOf(step.game);
  void replay(state.problem, step.first_new_ply);
}

/** Shows the new moves one by one, unless the user steps elsewhere.
 * @type {(problem: NonNullable<typeof state.problem>, ply: number) => Promise<void>} */
async function replay(problem, ply) {
  const path = pathTo(problem.at).slice(ply);
  problem.at = path[0] ?? problem.at;
  for (const node of path.slice(1)) {
    await pace(performance.now());
    act(() => problem.at === node.parent && (problem.at = node));
  }
}

/** @type {() => void} */
function giveUp() {
  task.want(null);
  isWaiting = false;
}

/** Progress that cannot be saved is no reason to hold back a verdict.
 * @type {(rehearsal: Rehearsal, signal: AbortSignal) => Promise<Step[]>} */
async function rehearse(rehearsal, signal) {
  const [step] = await call("rehearse", { ...rehearsal, progress: await games.progress() }, { signal });
  if (step.progress) await games.practised(step.progress).catch((error) => notify(`Your progress is not saved. ${sentenceOf(error)}`));
  return [step];
}

/** The coach may think for seconds, so the rest of the page does not wait for it.
 * @type {(order: Order | Rehearsal, use: (steps: Step[]) => void) => void} */
function send(order, use) {
  isWaiting = true;
  task.want(order, async (signal) => {
    const steps = await ("order" in order ? call("drill", order, { signal }) : rehearse(order, signal)).catch(complain);
    act(() => {
      if (signal.aborted) return;
      isWaiting = false;
      if (steps) use(steps);
    });
  });
}

/** @type {(drill: Drill) => void} */
function next(drill) {
  /** @type {(steps: Step[]) => void} */
  const begin = ([step, ...waiting]) => {
    Object.assign(drill, { waiting, step: null, said: [], isCounted: false });
    Object.assign(state, { drill, problem: null });
    if (step) take(drill, step);
    byId("table").scrollIntoView({ block: "nearest" });
  };
  const { course, waiting } = drill;
  // A game's mistakes all come at once.
  if (course.kind === "mistakes" && drill === state.drill) begin(waiting);
  else if (course.kind === "repertoire") send({ ...course, number: drill.step?.problem ?? null, answer: null }, begin);
  else send({ order: "set", course: course.kind === "archives" ? { ...course, archive: state.archive } : course }, begin);
}

/** @type {(played: ?string) => void} */
function answer(played) {
  const [{ drill, problem }, step] = [state, state.drill?.step];
  if (isWaiting || !drill || !step || !problem) return;
  const [{ course }, line] = [drill, lineOf(problem, endOf(problem.root))];
  send(
    course.kind === "repertoire"
      ? { ...course, number: step.problem, answer: { line, played, was_revealed: step.is_revealed } }
      : { order: "answer", problem: step.problem, line, played },
    ([news]) => take(drill, news),
  );
}

/** @type {Panel} */
export const drillPanel = {
  async move([played]) {
    const { drill, problem } = state;
    if (!problem || drill?.step?.ending !== null) throw new Error(problem ? "this problem is over" : "start a drill first");
    if (problem.at === endOf(problem.root)) return answer(played);
    problem.at = endOf(problem.root);
    throw new Error("that was an earlier position; the problem stands here");
  },
  remark() {
    const { step, said = [] } = state.drill ?? {};
    if (!step) return null;
    const verdict = step.said.find(({ is_right }) => is_right !== null || step.is_revealed);
    const ending = step.ending === null ? undefined : said.at(-1);
    // After a wrong last move, what was wrong with it matters more than how the problem ended.
    return (verdict?.is_right === false ? verdict : (ending ?? verdict)) ?? { text: step.heading.split("\n")[0], is_right: null };
  },
};

/** @type {() => Course | Repertoire} */
function chosenCourse() {
  const [{ study }, empties] = [state, field("empties").valueAsNumber];
  const side = /** @type {?Side} */ (field("drill-side").value || null);
  switch (field("course").value) {
    case "archives":
      return { kind: "archives", archive: null, empties };
    case "mistakes":
      return { kind: "mistakes", sgf: sgfOfLine(study, endOf(study.root)), side };
    case "opening":
      return { kind: "opening", line: lineOf(study), side: side ?? sideToMove(study.at.board) };
    case "repertoire":
      return { kind: "repertoire", sgf: sgfOf(study), side };
    default:
      return { kind: "endgames", rules: study.words, empties };
  }
}

/** @type {() => void} */
function drawDrill() {
  if (state.mode !== "drill") return giveUp();
  const [{ drill }, isEndgame] = [state, ["endgames", "archives"].includes(field("course").value)];
  const [step, isOpen] = [drill?.step, drill?.step?.ending === null];
  reveal("empties-label", isEndgame);
  enable("empties", isEndgame);
  reveal("drill-side-label", !isEndgame);
  enable("archive-course", state.archive !== null);
  byId("drill-start").classList.toggle("primary", !step);
  reveal("exercise", drill !== null || isWaiting);
  byId("exercise").ariaBusy = String(isWaiting);
  say("problem", step?.heading ?? (isWaiting ? "Looking for a problem\u2026" : "There are no more problems with a real choice."));
  const { solved = 0, problems = 0, right = 0, moves = 0, loss = 0 } = drill?.tally ?? {};
  const lost = drill?.course.kind === "repertoire" ? "" : ` Discs lost: ${unsigned(loss)}.`;
  say("tally", `Solved ${solved} of ${counted(problems, "problem")}. Right moves: ${right} of ${moves}.${lost}`);
  refill(byId("remarks"), (list) => {
    for (const { text, is_right } of drill?.said ?? []) draw(list, "li", { class: is_right !== null && (is_right ? "right" : "wrong") }, text);
  });
  byId("remarks").scrollTop = byId("remarks").scrollHeight;
  enable("reveal", isOpen);
  enable("next-problem", Boolean(step));
  byId("next-problem").classList.toggle("primary", Boolean(step) && !isOpen);
  enable("to-analysis", Boolean(step));
  reveal("drill-stop", isWaiting);
}

/** @type {() => void} */
export function startDrill() {
  if (state.drill?.step) state.problem = studyOf(state.drill.step.game);
  on("change", drawDrill);
  bind("course", "change");
  bind("drill-form", "submit", () => {
    const tally = { problems: 0, solved: 0, moves: 0, right: 0, loss: 0 };
    next({ course: chosenCourse(), waiting: [], step: null, said: [], isCounted: false, tally });
  });
  bind("reveal", "click", () => answer(null));
  bind("next-problem", "click", () => {
    giveUp();
    if (state.drill) next(state.drill);
  });
  bind("drill-stop", "click", giveUp);
  bind("to-analysis", "click", () => state.drill?.step && replace(studyOf(state.drill.step.game)));
}
