import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { test } from "./runner.mjs";
import { SMALL, eventually } from "./support.mjs";

const THEIRS = "(;GM[2]PB[Old]PW[Friend];B[fe];W[ff])\n";

test("games are listed, found, renamed, deleted and restored, and outlast a kill", { files: { "games/theirs.sgf": THEIRS } }, async (board, { server }) => {
  await board.press("x");
  await board.play("f5", "d6");
  await board.hasMoves("f5 d6*");
  await board.fill("#comment", "The perpendicular");
  await board.isSaved();
  await board.click("New");
  await board.hasMoves("");
  await board.play("c4");
  await board.hasMoves("c4*");
  await board.isSaved();
  await server.kill();
  await board.visit((await server.start(SMALL)).address);
  await board.hasMoves("c4*");

  await board.press("x", "k");
  await board.sees("#kept-games .link", "c4\nf5 d6\nOld \u2013 Friend");
  await board.fill("#library-find", "PERPEN f5d6");
  await board.sees("#library-count", "1 of 3 games.");
  await board.click("Rename f5 d6");
  await board.fill("#new-name", "../Étude");
  await board.press("Enter");
  await board.click("Delete ../Étude");
  await board.counts("#kept-games tr", 0);
  assert.equal(server.kept().length, 2);
  await board.click("Put it back", "../Étude");
  await board.hasMoves("f5 d6* {The perpendicular}");

  await board.click("Games");
  await board.fill("#library-find", "");
  await board.click("Delete c4", "Deleted", "Restore c4", "Deleted", "Old \u2013 Friend");
  await board.hasMoves("f5 f6*");
  await board.play("e6");
  await eventually(() => server.kept().length, 4);
  assert.equal(readFileSync(join(server.games, "theirs.sgf"), "utf8"), THEIRS);
});

test("two tabs that change one game both keep their work", {}, async (board, { server, open }) => {
  await board.press("x");
  await board.play("f5");
  await board.isSaved();
  const other = await open();
  await other.hasMoves("f5*");
  await other.play("d6");
  await eventually(() => server.kept().join(), /d6/);
  await board.page.bringToFront();
  await board.play("f6");
  await board.sees("#notice", /changed or deleted elsewhere/);
  await eventually(() => server.kept().map((text) => text.match(/;W\[(..)]/)?.[1]), ["d6", "f6"]);
});

test("a game that is gone from the folder is not called saved after a reload", {}, async (board, { server }) => {
  await board.press("x");
  await board.play("f5");
  await board.isSaved();
  rmSync(server.games, { recursive: true });
  await board.reload();
  await board.hasMoves("f5*");
  await board.sees("#keeping", "");
});

test("a save that fails says so, and the work stays until it can be saved", {}, async (board, { server }) => {
  writeFileSync(server.games, "in the way");
  await board.press("x");
  await board.play("f5");
  await board.sees("#keeping, #unsaved:not([hidden]) b", "Not saved\nYour last changes are not saved.");
  await board.click("New");
  await board.hasMoves("");
  await board.play("d3");
  await board.hasMoves("d3*");
  await board.reload();
  await board.hasMoves("d3*");
  await board.counts("#unsaved:not([hidden])", 1);
  rmSync(server.games);
  await board.isSaved();
  assert.deepEqual(server.kept().map((text) => text.match(/;B\[(..)]/)[1]), ["d3", "f5"]);

  await server.kill();
  await board.counts("#stopped:not([hidden])", 1);
  await board.fill("#comment", "Typed too late");
  await board.click("Download them");
  await board.downloaded("unsaved.sgf", /B\[d3]C\[Typed too late]/);
});

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

test("a kept game and a link of version 1 open whole", { files: { "games/2025-03-01-9f41c07be2a5.sgf": fixture("version-1.kept.sgf") } }, async (board) => {
  await board.hasMoves("f5! {Solid ] (; sound} f6* (d6 c3 {White wins by resignation})");
  await board.paste(fixture("version-1.link"));
  await board.hasMoves("f5! {Solid ] (; sound} f6 (d6* c3 {White wins by resignation})");
  await board.sees("#facts, #extras", "A study\nBefore the move: Or");
});
