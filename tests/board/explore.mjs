import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { test } from "./runner.mjs";
import { OUTFLANK, eventually, run } from "./support.mjs";

// The second game is a mirror image of the Tiger, and the third reaches it by another order of moves.
const ARCHIVE = `black,white,event,date,result,moves
Ann Lee,Bo,Cup,2020,40-24,f5d6c3d3c4f4
Cy,Ann Lee,Cup XOT,2021,20-44,c4e3f6e6f5c5c3
Ann Ray,Bo,Open,2022,33-31,f5d6c4d3c3b3
Bo,Cy,Open,2023,32-32,f5f6e6
Bo,Ann Lee,Open,2024,30-34,f5d6c3d3c4b3
`;
const FILTERS = [
  [{ player: "lee ann" }, ["--player", "lee ann"]],
  [{ player: "Ann Lee", colour: "white" }, ["--white", "Ann Lee"]],
  [{ player: "Ann Lee", colour: "black" }, ["--black", "Ann Lee"]],
  [{ years: "2021..2023" }, ["--year", "2021..2023"]],
  [{ xot: "only" }, ["--xot"]],
  [{ xot: "none" }, ["--no-xot"]],
  [{ event: "open" }, ["--event", "open"]],
  [{ player: "Ann Le", colour: "white", years: "2021..", xot: "none" }, ["--white", "Ann Lee", "--year", "2021..", "--no-xot"]],
];

test("under every filter the counts are those of the command", { flags: ["Tiger", "--in", "a.csv"], files: { "a.csv": ARCHIVE } }, async (board, { server }) => {
  await board.press("x");
  await board.click("Explore");
  await board.sees("#opening, #explored", /^Tiger\nReached in 4 of 5 games\. Results are for White/);
  const played = () =>
    board.page.evaluate(() => Array.from(document.querySelectorAll("#continuations tr"), ({ cells }) => [0, 1].map((it) => cells[it].textContent)).filter(([, games]) => games));
  for (const [fields, flags] of FILTERS) {
    for (const id of ["player", "colour", "event", "years", "xot"]) {
      if (id !== "colour" || fields.colour) await board.fill(`#${id}`, fields[id] ?? "");
    }
    const { games, searched, moves } = run(["explore", "Tiger", "--in", "a.csv", ...flags], { cwd: server.folder });
    await board.sees("#explored", new RegExp(`^Reached in ${games} of ${searched} game`));
    await eventually(played, moves.map(({ move, games: count }) => [move, String(count)]));
  }
  await board.reload();
  await board.sees("#explored", /1 of 1 game of Ann Lee as White/);
  await board.fill("#xot", "only");
  await board.click("Cy \u2013 Ann Lee");
  await board.hasMoves(/^f5 d6 c3 d3 c4\* f4 f6/);
  await board.fill("#player", "ann");
  await board.sees("#explored", /could be any of these players:[^]*Ann Lee[^]*Ann Ray/);
});

test("the book has bounds, and a dropped WTHOR archive has its names", { flags: ["f5"], files: { "a.csv": ARCHIVE } }, async (board, { server }) => {
  await board.press("x");
  await board.click("Explore");
  await board.sees("#continuations", /d6[+-]\d\.\d\d[+-]\d+\.\d to [+-]\d+\.\dPerpendicular/);
  const before = await board.find("#continuations tr");
  await board.click("f6");
  await board.sees("#opening", /Diagonal/);
  await board.sees("#continuations", /e6/);
  assert.deepEqual(await board.find("#continuations tr"), before);

  execFileSync(OUTFLANK, ["convert", "a.csv", "-o", "w.wtb"], { cwd: server.folder, stdio: "ignore" });
  const names = readdirSync(server.folder).filter((name) => name.startsWith("w."));
  await board.drop(Object.fromEntries(names.map((name) => [name, readFileSync(join(server.folder, name))])), "#explored");
  await board.sees("#explored, #sightings", /Reached in 1 of 5 games[^]*Bo \u2013 Cy/);
});
