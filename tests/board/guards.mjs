import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { test } from "./runner.mjs";
import { eventually } from "./support.mjs";

/** Whether a process uses the processor during the next moment. */
async function isBusy({ pid }) {
  const ticks = () => Number(readFileSync(`/proc/${pid}/stat`, "utf8").split(" ")[13]);
  const before = ticks();
  await sleep(300);
  return ticks() > before + 1;
}

test("the page can name no file, and the server listens on the loopback alone", { files: { "a.txt": "f5d6" } }, async (board, { server }) => {
  await board.paste("a.txt");
  await board.sees("#notice", /a\.txt|no game/i);
  await board.hasMoves("");
  const port = Number(new URL(server.address).port).toString(16).toUpperCase().padStart(4, "0");
  assert.equal(readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`(\\w+):${port} 0+:0000 0A`))[1], "0100007F");
});

const MARKUP = "<img src=x id=planted>";
const MARKED = `(;GM[2]${["PB", "PW", "EV", "GC", "GN", "AN"].map((key) => `${key}[${MARKUP}]`).join("")};B[f5];W[d6]C[${MARKUP}]ZZ[${MARKUP}])\n`;

test("names, comments and tags stay text", { flags: ["a.sgf", "--in", "a.sgf"], files: { "a.sgf": MARKED + MARKED } }, async (board) => {
  await board.click("#collection-games button", "Explore");
  await board.counts("#sightings tr", 2);
  await board.click("Good move", "Details", "Close", "Games");
  await board.counts("#kept-games tr", 1);
  await board.click("Close", "Review");
  await board.fill("#depth", "quick");
  await board.click("Review the game");
  for (const id of ["collection-games", "kept-games", "other-details", "black-name", "facts", "moves", "extras", "spoken", "sightings", "totals"]) {
    await board.sees(`#${id}`, new RegExp(MARKUP));
  }
  await board.counts("#planted", 0);
});

test("every search ends when it is given up", { flags: ["--rules", "one-way"] }, async (board, { server }) => {
  await eventually(() => isBusy(server.child), true);
  await board.click("Drill");
  await eventually(() => isBusy(server.child), false);
  await board.fill("#empties", "20");
  await board.click("Start");
  await eventually(() => isBusy(server.child), true);
  await board.click("Stop");
  await eventually(() => isBusy(server.child), false);
  await board.click("Analyse");
  await eventually(() => isBusy(server.child), true);
  await board.page.close();
  await eventually(() => isBusy(server.child), false);
});
