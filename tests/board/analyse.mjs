import assert from "node:assert/strict";

import { test } from "./runner.mjs";
import { GAME, eventually, run } from "./support.mjs";

const signed = (score) => (score < 0 ? "" : "+") + score;

test("every move's score is on the board, deepens, and ends as the solver's", { flags: [GAME] }, async (board) => {
  await board.press("Home");
  await eventually(async () => Object.keys(await board.values()).toSorted(), ["c4", "d3", "e6", "f5"]);
  await board.press("End", ...Array(13).fill("ArrowLeft"));
  const { lines, board: position } = run(["solve", GAME.slice(0, 96), "--all-moves"]);
  await eventually(board.values, Object.fromEntries(lines.map(({ move, score }) => [move, signed(score)])));
  await board.sees("#lines tr:first-child", /exact12(\w\d |pass ){3}/);
  const lead = lines[0].score * (position.endsWith("X") ? 1 : -1);
  await board.counts(`#gauge[title="${lead > 0 ? "Black" : "White"} leads by ${Math.abs(lead)}"]`, 1);
  await board.counts(`[data-move=${GAME.slice(96, 98)}] .ghost`, 1);
  await board.press("x");
  await eventually(board.values, {});
  await board.counts("#gauge.idle", 1);
});

test("no score is ever drawn on another position", { flags: [GAME] }, async (board) => {
  await board.press("Home");
  await board.sees("#standing", "Black to play");
  // Answers come late, so that each arrives when the board has moved on.
  await board.page.evaluate(() => {
    const fetchNow = fetch;
    window.fetch = async (path, options) => {
      const late = new AbortController();
      options.signal?.addEventListener("abort", () => setTimeout(() => late.abort(), 150));
      const response = await fetchNow(path, { ...options, signal: late.signal });
      await new Promise((resume) => setTimeout(resume, 30));
      return response;
    };
    window.strays = [];
    new MutationObserver(() => {
      const legal = document.querySelector("#board").ariaLabel.match(/Legal moves: (.*)\./)[1].split(" ").toSorted().join();
      const onBoard = [...document.querySelectorAll("#board .value")].map((it) => it.parentNode.dataset.move);
      const listed = [...document.querySelectorAll("#lines td:first-child")].map((it) => it.textContent);
      for (const moves of [onBoard, listed]) if (moves.length > 0 && moves.toSorted().join() !== legal) strays.push(moves);
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  for (let step = 0; step < 50; step++) await board.page.keyboard.press("ArrowRight", { delay: (step % 5) * 12 });
  await board.sees("#standing", /^50\. /);
  await board.sees("#lines", /exact/);
  assert.deepEqual(await board.page.evaluate(() => strays), []);
});

test("by keyboard alone, lines are made, annotated, promoted and deleted, and all of it is undone", {}, async (board) => {
  await board.press("x", ..."f5d6", "Enter", "Backspace", ..."f6", "Enter", "3", "w", ..."Hm", "Escape");
  await board.hasMoves("f5 d6 (f6!?* {Hm})");
  await board.sees("#status[aria-live] :is(#standing, #spoken)", /^2\. White f6!\? · Black to play · Variation.*\nHm$/);
  await board.press("m", "ArrowDown", "Delete");
  await board.hasMoves("f5* f6!? {Hm}");
  const history = ["f5 f6!? {Hm} (d6*)", "f5 d6 (f6!?* {Hm})", "f5 d6 (f6!?*)", "f5 d6 (f6*)", "f5* d6", ""];
  for (const moves of history) {
    await board.press("Control+z");
    await board.hasMoves(moves);
  }
  await board.press(...history.map((_, place) => (place % 2 ? "Control+y" : "Control+Shift+z")));
  await board.hasMoves("f5* f6!? {Hm}");
  await board.press("a", "1", "Enter");
  await board.sees("#notice", /Illegal move a1: it flips no disc/);
  // A list that has the focus does not swallow a move.
  await board.click("Review");
  await board.fill("#depth", "quick");
  await board.press("f", "4", "Enter");
  await board.hasMoves("f5 f6!? {Hm} (f4*)");
});

test("a position that is being set up outlasts other rules, other panels and a reload", {}, async (board) => {
  await board.click("Set up");
  await board.fill("#rules", "6x6,holes=d1");
  await board.click("Apply");
  await board.counts(".square", 35);
  await board.click("Clear");
  await board.play("b1", "b3");
  await board.click("White disc");
  await board.play("a1", "a3");
  await board.click("Hole");
  await board.press("d", "1", "Enter");
  await board.counts(".square", 36);
  await board.fill("#to-move", "white");
  await board.fill("#rules", "4x4");
  await board.click("Apply", "Explore");
  await board.counts(".square", 64);
  await board.click("Set up");
  await board.counts("#white.to-move", 1);
  await board.reload();
  await eventually(board.squares, "OX------OX------");
  await board.exported("sgf", /AB\[b1]\[b3]AW\[a1]\[a3]PL\[W]/);
  await board.click("Done");
  await eventually(board.values, { c1: "+16", c3: "+16" });
  await board.press("t");
  await board.counts("[data-square=a1][x='30']", 1);
  await board.play("c1");
  await board.hasMoves("c1 pass*");
  await board.sees("#standing", /1\. White c1 · Black passed · White to play/);
  await board.play("c3");
  await board.sees("#standing", /White wins by 16/);
});

test("every kind of rules is drawn, scored and played", {}, async (board) => {
  for (const [rules, squares] of [["10x10", 100], ["octagon,anti", 88], ["6x4,holes=a1+b1", 22], ["6x6,reversi", 36]]) {
    await board.click("Set up");
    await board.fill("#rules", rules);
    await board.click("Starting position", "Done");
    await board.counts(".square", squares);
    await board.counts("#board .value", 4);
    await board.press("p");
    await board.hasMoves(/^\w\d+\*$/);
  }
});

test("random holes fall anew in each game", { flags: ["--rules", "holes=random"] }, async (board) => {
  const [first] = await board.texts("#facts");
  assert.match(first, /^holes=\w\d/);
  await board.click("New");
  await eventually(async () => (await board.texts("#facts"))[0] !== first);
});

test("under one-way, a square with two lines asks which", { flags: ["-OX-OO--X------- X", "--rules", "4x4,one-way"] }, async (board) => {
  await board.play("a1");
  await board.sees("#notice button", /\u2192 a1:e.*\n\u2193 a1:s/);
  await board.press("Tab", "Enter");
  await eventually(board.squares, "XOX-XO--X-------");
});

test("every panel fits a laptop and a phone", { flags: [GAME] }, async (board) => {
  const overflow = () => [document.documentElement.scrollWidth > innerWidth, document.documentElement.scrollHeight > innerHeight];
  await board.press("x");
  for (const [width, height] of [[1366, 650], [360, 640]]) {
    await board.page.setViewport({ width, height });
    for (const panel of ["Review", "Explore", "Play", "Drill", "Set up", "Analyse"]) {
      await board.click(panel);
      await board.sees("#modes [aria-pressed=true]", panel);
      assert.deepEqual(await board.page.evaluate(overflow), [false, width === 360], panel);
    }
    assert.ok(await board.page.evaluate((least) => document.querySelector("#moves").clientHeight >= least, width === 360 ? 150 : 350));
  }
});
