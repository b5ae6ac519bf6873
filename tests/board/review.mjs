import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { test } from "./runner.mjs";
import { GAME, OUTFLANK, eventually, run } from "./support.mjs";

const QUICK = ["--depth", "4", "--exact", "10", "--threads", "1", "--hash", "3"];

async function review(board) {
  await board.click("Review");
  await board.fill("#depth", "quick");
  await board.click("Review the game");
  await board.sees("#review-progress", /^Reviewed: [^.]*\.$/);
}

test("a review marks what the command marks, and a mistake is tried again before its answer", { flags: [GAME] }, async (board) => {
  await review(board);
  await board.counts("#graph .bar", 60);
  await board.sees("#graph .caption", "Black\nWhite\nMistake\nBlunder\nTurn");
  const { moves } = run(["review", GAME, ...QUICK]);
  const [faults, stops] = [moves.filter(({ mark }) => mark), moves.filter(({ mark, turning_point }) => mark ?? turning_point)];
  assert.deepEqual(await board.texts(".move:is(.mistake, .blunder)"), faults.map(({ move, mark }) => move + mark));
  await board.counts("#graph .fault", faults.length);

  const [fault, told] = [stops.at(-1), ({ number, move }) => new RegExp(`^${number}\\. \\w+ plays ${move}`)];
  await board.press("Shift+N", "Shift+N");
  await board.sees("#remark", told(stops.at(-2)));
  await board.press("n");
  await board.sees("#remark", told(fault));
  const bottoms = () => ["#faults .chosen", "#review-tables"].map((it) => Math.round(document.querySelector(it).getBoundingClientRect().bottom));
  await eventually(() => board.page.evaluate(bottoms).then(([row, list]) => row <= list + 1));
  await board.press("Home");
  await board.click(`[aria-label^="${fault.number}. "].move`);
  await board.sees("#remark", told(fault));
  assert.doesNotMatch((await board.texts("#alternative, #remark, #faults .chosen, #board")).join(), new RegExp(fault.best));
  await board.counts("#board .frame.best", 0);

  await board.click("Try again");
  await eventually(board.squares, fault.board.slice(0, 64));
  const { lines } = run(["solve", "-", "--all-moves"], { input: `${fault.board}\n` });
  const worse = lines.findLast(({ move, score }) => move !== fault.move && score < fault.best_score) ?? lines.at(-1);
  await board.play(worse.move);
  await board.sees("#remark.wrong", new RegExp(`^${worse.move} loses `));
  assert.deepEqual(await board.values(), {});
  await board.play(fault.best);
  await board.sees("#remark.right", `${fault.best} is the best move.`);
  await board.click("Play the better line");
  await board.hasMoves(new RegExp(`\\(${fault.best}\\* ${fault.alternative_pv.slice(1).join(" ")}`));

  await board.page.mouse.move(...(await board.find("#graph .bar:nth-of-type(22)")));
  await board.sees("#graph .told", /^21\. Black d2.*(leads by|Even)/);
  await board.click("#graph .bar:nth-of-type(22)");
  await board.sees("#remark", /^21\. Black plays d2/);
  await board.reload();
  await board.counts("#graph .bar", 60);
});

test("a review stays with the line that it judged", { flags: [GAME.slice(0, 24)] }, async (board) => {
  await review(board);
  await board.press(...Array(6).fill("ArrowLeft"), ..."c4", "Enter", "m");
  await board.sees("#review-progress", /not the main line/);
  await board.counts("#graph .bar", 12);
  await board.sees("#remark", "");
  await review(board);
  await board.counts("#graph .bar", 7);
  await board.counts(".variation :is(.mistake, .blunder)", 0);
});

test("a linked game keeps its review over a reload, and a second try ends when its move is undone", {}, async (board, { server }) => {
  await board.visit(`${server.address}#rules=4x4&moves=b1a1`);
  await board.hasMoves("b1 a1*");
  await review(board);
  await board.reload();
  await board.sees("#review-progress", /^Reviewed/);

  await board.play("d3");
  await board.hasMoves("b1 a1 d3*");
  await review(board);
  await board.press("r");
  await board.sees("#remark", /^d3 lost 4\. Find a better move/);
  await board.press("Control+z");
  await board.hasMoves("b1 a1*");
  await board.sees("#remark", "");
});

test("a review outlasts a reload, and one that is stopped says so", { flags: [GAME] }, async (board) => {
  // All but the first verdicts are held back, so the review is under way for as long as the test needs.
  await board.page.evaluateOnNewDocument(() => {
    const fetchAll = fetch;
    window.fetch = async (path, options) => {
      const response = await fetchAll(path, options);
      if (path !== "api/review") return response;
      const first = new TextEncoder().encode(`${(await response.text()).split("\n").slice(0, 10).join("\n")}\n`);
      return new Response(new ReadableStream({ start: (stream) => stream.enqueue(first) }));
    };
  });
  await board.reload();
  await board.click("Review");
  await board.fill("#depth", "quick");
  await board.click("Review the game");
  await board.sees("#review-progress", /^Judged 10 of 60/);
  await board.reload();
  await board.click("Stop");
  await board.sees("#review-progress", "Stopped, with only the last 10 of 60 moves judged.");
  await board.counts("#graph .bar", 10);
});

const TWO = "black,white,moves\nAnn,Bo,f5d6c3\nCy,Di,f5f6e6\n";

test("the page of review --html has its game after Back, and fits a phone", { files: { "two.csv": TWO } }, async (board, { server }) => {
  execFileSync(OUTFLANK, ["review", "two.csv", "--html", "page.html", ...QUICK], { cwd: server.folder, stdio: "ignore" });
  await board.page.setViewport({ width: 360, height: 640 });
  await board.page.goto(pathToFileURL(join(server.folder, "page.html")).href);
  await board.fill("#games", "2. Cy against Di");
  await board.page.goto(pathToFileURL(join(server.folder, "page.html")).href + "?elsewhere");
  await board.back();
  await eventually(() => board.texts("#title, #games :checked").catch(() => []), ["Cy against Di", "2. Cy against Di"]);
  assert.ok(await board.page.evaluate(() => [document.documentElement, document.querySelector("#scroller")].every((it) => it.scrollWidth <= it.clientWidth)));
});
