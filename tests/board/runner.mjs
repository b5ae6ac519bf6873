// Tests that each get a board on a server of their own. One browser serves them all.

import assert from "node:assert/strict";
import runner from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Board, PATIENCE, SMALL, Server, launchBrowser } from "./support.mjs";

const CLOSING = 5000;
const browser = launchBrowser();
runner.after(async () => (await browser).close());

/** `body` gets the board, and a way to open more tabs. */
export function test(name, { flags = [], files }, body) {
  runner(name, { timeout: 6 * PATIENCE }, async (t) => {
    const [server, boards] = [await new Server(files).start([...flags, ...SMALL]), []];
    const open = async (address = server.address) => boards[boards.push(await Board.open(await browser, address)) - 1];
    t.after(async () => {
      await server.remove();
      // A tab that does not answer is closed with the browser.
      for (const { page } of boards) if (!page.isClosed()) await Promise.race([page.close(), sleep(CLOSING, null, { ref: false })]);
    });
    await body(await open(), { server, open, t });
    assert.deepEqual(boards.flatMap(({ faults }) => faults), []);
  });
}
