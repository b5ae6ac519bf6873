// The folder of `make web`, on a static host. The page itself is tested in `tests/board`.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Board, GAME, PATIENCE, eventually, launchBrowser } from "../board/support.mjs";
import { serve } from "./host.mjs";

const browser = await launchBrowser();
after(() => browser.close());

/** Opens the site for the first time. `Board.open` would replace the browser's blob addresses, which stop searches. */
function siteTest(name, body) {
  test(name, { timeout: 5 * PATIENCE }, async (t) => {
    const [host, context] = [await serve("target/dist/web"), await browser.createBrowserContext()];
    t.after(() => context.close().then(host.stop));
    const board = Object.assign(new Board(), { page: await context.newPage() });
    board.page.setDefaultTimeout(PATIENCE);
    board.page.on("pageerror", (error) => board.faults.push(error));
    board.page.on("dialog", (dialog) => dialog.accept());
    await body(board, host, t);
    assert.deepEqual(board.faults, []);
  });
}

const scored = async (board) => eventually(async () => Object.keys(await board.values()).toSorted(), (await board.legal()).toSorted());

siteTest("the first visit loads at most 10 MB, and then all works offline", async (board, host, t) => {
  await board.visit(host.address);
  await scored(board);
  t.diagnostic(`scores after ${Math.round(await board.page.evaluate(() => performance.now()))} ms`);
  await eventually(() => board.page.evaluate(() => navigator.serviceWorker.controller !== null));
  t.diagnostic(`${host.bytes} bytes`);
  assert.ok(host.bytes <= 10_000_000, `${host.bytes} bytes`);
  const session = await board.page.createCDPSession();
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  await board.play("f5");
  await board.isSaved();
  host.stop();
  await board.reload();
  await board.hasMoves("f5*");
  await scored(board);
  await board.page.goto("about:blank");
  await board.visit(`${host.address}index.html#rules=6x6,anti&moves=e4`);
  await board.counts(".square", 36);
  await scored(board);
});

siteTest("an endless analysis gives way to each move, and to the other panels", async (board, host) => {
  await board.visit(`${host.address}#moves=${GAME.slice(0, 40)}`);
  for (const move of GAME.slice(40, 46).match(/../g)) {
    await scored(board);
    const before = await board.squares();
    await board.play(move);
    await eventually(async () => (await board.squares()) !== before);
  }
  await scored(board);

  await board.click("Explore");
  await board.press("Home");
  await board.drop({ "club.csv": "black,white,moves\nAnn,Bo,f5d6\nCy,<b>Di</b>,f5f6e6\n" }, "#explored");
  await board.sees("#explored, #sightings", /2 games[^]*<b>Di<\/b>/);

  await board.click("Play", "New game");
  await board.counts(".move", 0);
  await board.play("f5");
  await board.counts(".move", 2);
  await board.click("Drill");
  await board.fill("#empties", "4");
  await board.click("Start");
  await board.sees("#problem", /to play, with 4 empty squares/);
  await board.paste("(;GM[2]SZ[4];B[cd];W[dd];B[dc])");
  await board.click("Review", "Review the game");
  await board.sees("#review-progress", /^Reviewed/);
});

siteTest("a bad link and weights that do not come are named, and the board goes on", async (board, host) => {
  host.change = (path, content) => (path.includes("10x10") ? null : content);
  await board.visit(`${host.address}#rules=${encodeURIComponent("<img src=x>")}`);
  await board.sees("#notice", /link cannot be opened.*<img/);
  await board.counts("#notice img", 0);
  await board.visit(`${host.address}#rules=10x10`);
  await board.sees("#notice", /cannot load .*10x10.weights.*404/i);
  await board.paste("f5d6");
  await board.hasMoves("f5 d6*");
  await scored(board);
});
