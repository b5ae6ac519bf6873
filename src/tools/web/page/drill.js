// Drills. The server sets and judges the problems, and the game on the board waits meanwhile.

import { sideToMove } from "../../output/drawing/board.js";
import { byId, draw, refill } from "../../output/drawing/elements.js";
import { bind, enable, field, reveal, say } from "./form.js";
import { complain } from "./notice.js";
import { call } from "./server.js";
import { act, lineOf, on, state, studyOf } from "./state.js";
import { replace } from "./study.js";
import { endOf } from "./tree.js";

/** @import { Side } from "../../output/drawing/board.js" */
/** @import { Panel } from "./state.js" */
/** @import { Course, Lesson, Order } from "./types.js" */

/** @type {?Lesson} */
let lesson = null;
let isWaiting = false;

/** @type {(news: ?Lesson) => void} */
function take(news) {
  lesson = news;
  state.problem = news?.problem ? studyOf(news.problem.study) : null;
}

/** The coach may think for seconds, so the rest of the page does not wait for it.
 * @type {(order: Order) => void} */
function send(order) {
  if (isWaiting) return;
  isWaiting = true;
  call("drill", order)
    .then((news) => act(() => take(news)), complain)
    .finally(() => act(() => (isWaiting = false)));
}

/** @type {Panel} */
export const drillPanel = {
  async move([played]) {
    const { problem } = state;
    if (!problem || lesson?.problem?.is_over) throw new Error(problem ? "this problem is over" : "start a drill first");
    if (problem.at === endOf(problem.root)) return send({ order: "answer", played });
    problem.at = endOf(problem.root);
    throw new Error("that was an earlier position; the problem stands here");
  },
};

/** @type {() => Course} */
function course() {
  const [{ study }, empties] = [state, field("empties").valueAsNumber];
  const side = /** @type {?Side} */ (field("drill-side").value || null);
  switch (field("course").value) {
    case "archives":
      return { kind: "archives", empties };
    case "mistakes":
      return { kind: "mistakes", line: lineOf(study, endOf(study.root)), side };
    case "opening":
      return { kind: "opening", line: lineOf(study), side: side ?? sideToMove(study.at.board) };
    default:
      return { kind: "endgames", rules: study.details.rules, empties };
  }
}

/** @type {() => void} */
function drawDrill() {
  const isEndgame = ["endgames", "archives"].includes(field("course").value);
  reveal("empties-label", isEndgame);
  enable("empties", isEndgame);
  reveal("drill-side-label", !isEndgame);
  enable("drill-start", !isWaiting);
  byId("drill-start").classList.toggle("primary", !lesson?.problem);
  reveal("lesson", lesson !== null || isWaiting);
  byId("lesson").setAttribute("aria-busy", String(isWaiting));
  const problem = lesson?.problem;
  const heading = problem?.heading.replace(/^./, (first) => first.toUpperCase());
  say("problem", heading ?? (isWaiting ? "Looking for a problem\u2026" : "There are no more problems with a real choice."));
  say("tally", lesson?.tally ?? "");
  refill(byId("remarks"), (list) => {
    for (const { text, is_right } of lesson?.said ?? []) {
      draw(list, "li", { class: is_right !== null && (is_right ? "right" : "wrong") }, text);
    }
  });
  byId("remarks").scrollTop = byId("remarks").scrollHeight;
  enable("reveal", !isWaiting && problem?.is_over === false);
  enable("next-problem", !isWaiting && Boolean(problem));
  byId("next-problem").classList.toggle("primary", problem?.is_over === true);
  enable("to-analysis", Boolean(problem));
}

/** @type {() => void} */
export function startDrill() {
  if (!state.launch.has_archives) byId("archive-course").remove();
  on("change", drawDrill);
  bind("course", "change", () => {});
  bind("drill-form", "submit", () => send({ order: "begin", course: course() }));
  bind("reveal", "click", () => send({ order: "reveal" }));
  bind("next-problem", "click", () => send({ order: "next" }));
  bind("to-analysis", "click", () => {
    if (lesson?.problem) replace(studyOf(lesson.problem.study));
    state.mode = "analyse";
  });
  // A drill outlasts a reload.
  call("drill", { order: "look" }).then((news) => news && act(() => take(news)), complain);
}
