// The review of the main line: its graph, its mistakes, and the better lines.

import { SIDES } from "../../output/drawing/board.js";
import { addRow, byId, draw, onPick, refill, unsigned } from "../../output/drawing/elements.js";
import { columnAt, drawGraph } from "../../output/drawing/graph.js";
import { FAULTS, drawTotals, reviewRemarks, verdictMarks, verdictSentences } from "../../output/drawing/verdicts.js";
import { bind, enable, field, reveal, say } from "./form.js";
import { complain } from "./notice.js";
import { Errand, call, connection } from "./server.js";
import { act, announce, lineOf, mainMoves, on, state } from "./state.js";
import { enterLine } from "./study.js";
import { endOf, mustPass, pathTo } from "./tree.js";

/** @import { Panel, Study } from "./state.js" */
/** @import { Node } from "./tree.js" */

const errand = new Errand();
/** The game that is being reviewed.
 * @type {?Study} */
let reviewed = null;

/** The positions of the main line in which a move was chosen. Each move's verdict is on the child.
 * @type {(study: Study) => Node[]} */
const choices = ({ root }) => pathTo(endOf(root)).slice(0, -1).filter((node) => !mustPass(node));

/** @type {(node: Node) => Node["verdict"]} */
const verdictAt = (node) => node.children[0]?.verdict;

/** @type {Panel} */
export const reviewPanel = {
  marks() {
    const verdict = verdictAt(state.study.at);
    return verdict ? verdictMarks(verdict) : [];
  },
};

/** @type {() => void} */
function stop() {
  errand.want(null);
  reviewed = null;
  // A reload breaks the connection before the page is gone.
  if (connection.isUp) state.reviewing = null;
}

/** @type {(isQuick: boolean) => void} */
function judge(isQuick) {
  const { study } = state;
  const [path, line] = [pathTo(endOf(study.root)), lineOf(study, endOf(study.root))];
  const judged = choices(study).map((node) => node.children[0]);
  [reviewed, state.reviewing, study.review] = [study, { isQuick }, null];
  /** @type {(news: import("./types.js").Calls["review"][1]) => void} */
  const hear = (news) => {
    if ("review" in news) {
      news.review.moves.forEach((verdict, place) => (judged[place].verdict = verdict));
      for (const side of /** @type {const} */ (["black", "white"])) news.review[side].name = study.details[side];
      study.review = { moves: line.moves, whole: { ...news.review, moves: [] } };
    } else path[news.ply + 1].verdict = news.verdict;
    announce("change");
  };
  errand.want(study, async (signal) => {
    await call("review", { line, is_quick: isQuick }, { signal, hear }).catch(complain);
    if (!signal.aborted) act(stop);
  });
}

/** @type {() => void} */
function begin() {
  for (const node of pathTo(endOf(state.study.root))) delete node.verdict;
  judge(field("depth").value === "quick");
}

/** @type {(nodes: Node[]) => void} */
function drawFaults(nodes) {
  refill(byId("faults"), (body) => {
    nodes.forEach((node, place) => {
      const verdict = verdictAt(node);
      if (!verdict || !(verdict.mark || verdict.turning_point)) return;
      const { number, side, move, mark, best, loss, turning_point } = verdict;
      const classes = [mark && FAULTS[mark], turning_point && "turned", node === state.study.at && "chosen"];
      const cells = [number, SIDES[side], "", best, unsigned(loss), turning_point ? "turning point" : ""];
      const row = addRow(body, cells, [1, 2, 3, 5], { "data-pick": place, class: classes.filter(Boolean).join(" ") });
      draw(row.children[2], "button", { class: "link" }, move + (mark ?? ""));
    });
  });
  reveal("fault-table", byId("faults").childElementCount > 0);
}

/** @type {() => void} */
function drawReview() {
  const { study, mode } = state;
  if (reviewed && reviewed !== study) stop();
  const nodes = choices(study);
  const columns = nodes.map((node) => ({ number: node.number, verdict: verdictAt(node) }));
  const done = columns.filter(({ verdict }) => verdict).length;
  const hasGraph = (done > 0 || reviewed !== null) && ["analyse", "review"].includes(mode);
  reveal("graph", hasGraph);
  if (hasGraph) drawGraph(byId("graph"), columns, nodes.indexOf(study.at));

  const whole = study.review?.moves.join() === mainMoves(study).join() ? study.review?.whole : undefined;
  const idle = nodes.length === 0 ? "Open a game or make some moves first." : "Find what each move of the main line cost.";
  const progress = reviewed ? `Judged ${done} of ${nodes.length} moves, from the last one back.` : idle;
  say("review-progress", whole ? `Reviewed: ${reviewRemarks(whole).join(", ")}.` : progress);
  say("review-start", reviewed ? "Stop" : "Review the game");
  enable("review-start", reviewed !== null || nodes.length > 0);
  reveal("total-table", whole !== undefined);
  if (whole) drawTotals(byId("totals"), whole);
  drawFaults(nodes);

  const verdict = verdictAt(study.at);
  const [first, second] = verdict ? verdictSentences(verdict) : ["", ""];
  say("verdict", first);
  say("alternative", second);
  reveal("judgement", verdict !== undefined);
  reveal("better", (verdict?.loss ?? 0) > 0);
}

/** @type {() => void} */
export function startReview() {
  /** @type {(place: number) => void} */
  const goTo = (place) => act(() => (state.study.at = choices(state.study)[place] ?? state.study.at));
  // After a reload the review runs again, and the verdicts that it had stand meanwhile.
  if (state.reviewing) {
    field("depth").value = state.reviewing.isQuick ? "quick" : "usual";
    judge(state.reviewing.isQuick);
  }
  on("change", drawReview);
  addEventListener("resize", drawReview);
  bind("review-start", "click", () => (reviewed ? stop() : begin()));
  bind("better", "click", () => enterLine(state.study.at, verdictAt(state.study.at)?.alternative_pv ?? []));
  onPick(byId("faults"), (place) => goTo(Number(place)));
  byId("graph").addEventListener("click", (click) => goTo(columnAt(byId("graph"), choices(state.study).length, click)));
}
