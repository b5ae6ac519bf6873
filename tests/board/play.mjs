import assert from "node:assert/strict";

import { test } from "./runner.mjs";
import { GAME, SMALL, eventually, run } from "./support.mjs";

test("a game from a position is a game of its own, is won, and is what gets reviewed", { flags: ["a.sgf"], files: { "a.sgf": "(;GM[2]SZ[4]PB[Ann]AB[b1][b3]AW[a1][a3]PL[W];W[c3])" } }, async (board, { server }) => {
  await board.press("Home");
  await board.click("Play");
  await board.fill("#side", "white");
  await board.click("Play from this position");
  await board.sees("#remark", "Your move, as White.");
  assert.deepEqual(await board.values(), {});
  await board.click("Hints");
  await eventually(board.values, { c1: "+16", c3: "+16" });
  await board.play("c1");
  await board.sees("#remark", "Outflank passed. Your move, as White.");
  await board.play("c3");
  await board.sees("#remark", "You won by 16.");
  await board.click("Review it");
  await board.sees("#totals", /Outflank level 5 \(Black\).*You \(White\)2 of 2/);
  await eventually(() => server.kept().join(), /PW\[You]PB\[Outflank level 5][^]*RE\[W\+16][^]*W\[c1];W\[c3]/);
});

test("clocks and forms outlast a reload, and a resignation after a take-back is kept", {}, async (board, { server }) => {
  await board.click("Play");
  await board.sees("#level option:checked", "5 · Beginner");
  await board.fill("#play-rules", "6x6");
  await board.fill("#minutes", "60");
  await board.fill("#increment", "600");
  await board.click("New game");
  await board.sees("#black-clock", /^59:/);
  await board.counts(".square", 36);
  const began = Date.now();
  await board.play("e4");
  await board.counts(".move", 2);
  assert.ok(Date.now() - began > 500, "the reply waits for the eye");
  await board.reload();
  await board.holds("#increment", "600");
  await board.sees("#black-clock, #remark", /^(6\d|70):.*\nYour move/);
  await board.play((await board.legal())[0]);
  await board.counts(".move", 4);
  await board.click("Take back", "Resign", "Play on", "Resign", "Yes, resign");
  await board.sees("#standing, #remark", /^2\. White \w\d · White wins by resignation\nYou resigned\.$/);
  await board.counts(".to-move", 0);
  await eventually(() => server.kept().join(), /RE\[W\+R]/);

  await board.fill("#minutes", "0.005");
  await board.click("New game");
  await board.sees("#remark", "You lost on time.");
  await board.exported("sgf", /PB\[You][^]*RE\[W\+T]/);
});

test("a drill's verdicts are the solver's, a failure counts, and the game waits", { flags: [GAME.slice(0, 10)] }, async (board) => {
  const values = async () => {
    const side = (await board.texts("#problem"))[0].startsWith("Black") ? "X" : "O";
    await board.counts("#last:disabled", 1);
    return run(["solve", "-", "--all-moves"], { input: `${await board.squares()} ${side}\n` }).lines;
  };
  await board.click("Drill");
  await board.fill("#empties", "4");
  await board.click("Start");
  await board.sees("#problem", /to play, with 4 empty squares/);
  assert.deepEqual(await board.values(), {});
  await board.exported("obf", new RegExp(`^${await board.squares()}`));
  for (let moves = 1; (await board.texts("#reveal:enabled")).length > 0; moves++) {
    await board.play((await values())[0].move);
    await board.sees("#tally", new RegExp(`Right moves: ${moves} of ${moves}`));
    await board.press("End");
  }
  await board.sees("#remark, #tally", /^Solved\..*\nSolved 1 of 1 problem/);

  await board.click("Next problem");
  await board.counts("#remarks li", 0);
  await board.reload();
  const lines = await values();
  await board.play(lines.at(-1).move);
  await board.sees("#remarks .wrong", new RegExp(`^${lines.at(-1).move} loses ${lines[0].score - lines.at(-1).score}:`));
  await board.click("Next problem");
  await board.counts("#remarks li", 0);
  await board.sees("#tally", /^Solved 1 of 2 problems/);

  await board.fill("#course", "opening");
  await board.click("Start");
  await board.sees("#problem", /Play White against the book/);
  await board.click("Show the answer");
  await board.sees("#remark, #tally", /^The best is \w\d\.\nSolved 0 of 1/);
  await board.click("Analyse");
  await board.hasMoves("e6 f6 f5 f4 e3*");
});

test("a game's lines are practised as a repertoire, and a missed one comes back first", {}, async (board, { server }) => {
  const LINES = { d6: "c3", f6: "e6", f4: "e3" };
  await board.press("x");
  await board.paste(`(;GM[2];B[f5]${Object.entries(LINES).map(([reply, own]) => `(;W[${reply}];B[${own}]C[Remember])`).join("")})`);
  await board.isSaved();
  await board.click("Drill");
  await board.fill("#course", "repertoire");
  const ask = async (button) => {
    await board.click(button);
    await board.sees("#remarks", /^Black plays f5\.White plays \w\d\.$/);
    await board.press("End");
    return (await board.texts("#remarks"))[0].slice(-3, -1);
  };
  const missed = await ask("Start");
  await board.sees("#problem", "Play Black as your repertoire does.\nIt has 3 lines, with 0 to repeat.");
  await board.counts("#last:disabled", 1);
  await board.play((await board.legal()).find((move) => move !== LINES[missed]));
  await board.sees("#remark.wrong", new RegExp(`not in your repertoire, which plays ${LINES[missed]}`));
  await board.reload();
  await board.play(LINES[await ask("Next problem")]);
  await board.sees("#remarks, #tally", /is right\.RememberSolved.*\nSolved 1 of 2/);
  assert.equal(await ask("Next problem"), missed);

  await server.kill();
  await board.visit((await server.start(SMALL)).address);
  await board.click("Drill");
  await board.fill("#course", "repertoire");
  assert.equal(await ask("Start"), missed);
  await board.sees("#problem", /with 1 to repeat/);
});
