import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { test } from "./runner.mjs";

test("whatever is pasted or dropped is opened, and a bad game changes nothing", {}, async (board) => {
  await board.press("x");
  await board.paste("Ｆ５Ｄ６");
  await board.hasMoves("f5 d6*");
  await board.click("Open");
  await board.paste("f5d6a1");
  await board.sees("#open-fault", /Move 3: illegal move a1/);
  await board.paste("Tiger");
  await board.hasMoves("f5 d6 c3 d3 c4*");
  await board.drop({ "a.sgf": Buffer.from("\uFEFF(;GM[2]PB[Zoë];B[fe](;W[f6])(;W[f4];B[a1]))", "utf16le") });
  await board.hasMoves("f5 f6* (f4)");
  await board.sees("#black-name, #notice", /Zoë\nLeft out: /);
  await board.drop({ junk: [0, 1, 2, 3] });
  await board.sees("#notice", /neither text nor a WTHOR/);
  await board.hasMoves("f5 f6* (f4)");
});

const MANY = `black,white,moves\nAnn,Bo,f5d6\nCy,Ann,f5a1\nDi,Évangéline,f5f6e6\n${"Bo,Cy,f5f4\n".repeat(120)}Last,Cy,c4\n`;

test("one game is picked from many, by a part of a name or page by page", { flags: ["many.csv"], files: { "many.csv": MANY } }, async (board) => {
  await board.sees("#collection-count", /123 games\. These are 1 to 100\. Skipped 1 bad game: .*line 3/);
  await board.click("Next", "Last - Cy");
  await board.hasMoves("c4*");
  await board.click("Open");
  await board.fill("#find", "vang");
  await board.counts("#collection-games tr", 1);
  await board.click("Di - Évangéline");
  await board.hasMoves("f5 f6 e6*");
});

const NOTED = `[Black "Ann"]\n[White "Bo"]\n[BlackElo "2100"]\n[Annotator "Cy"]\n[Board "12"]\n[Result "0-1"]\n[Termination "resignation"]

{Start} 1. f5! {[%emt 3] [%eval 1.5] Solid [really]} d6 $14 ({Or} 1... f6?! {Two\\nlines}) 2. c3 0-1\n`.replace("\\n", "\n");

test("all that a file says is shown and kept through edits, and the file is not changed", { flags: ["a.pgn"], files: { "a.pgn": NOTED } }, async (board, { server }) => {
  await board.press("x");
  await board.hasMoves(/^f5! {Solid \[really]} d6 \(f6\?! {Two\slines}\) c3\* {White wins by resignation}$/);
  await board.sees("#standing", /^3\. Black c3 · White wins by resignation/);
  await board.play("d3");
  await board.click("1. Black f5!");
  await board.sees("#extras", /Black's lead: 1\.5\nSeconds taken: 3/);
  await board.click("2. White f6?!", "Promote", "Details");
  await board.holds("[data-key=BR]", "2100");
  await board.sees("#other-details", /Annotator: Cy\nTag: Board:12/);
  await board.fill("[data-key=EV]", "Cup ] \\ (;");
  await board.click("Close");
  await board.isSaved();
  await board.reload();
  await board.hasMoves(/^f5! {Solid \[really]} f6\?!\* {Two\slines} \(d6 c3 {White wins by resignation} d3\)$/);
  await board.sees("#standing, #extras", /Black to play[^]*Before the move: Or/);
  const pgn = await board.exported("pgn", /1\. f5/i);
  for (const part of ['BlackElo "2100"', 'Annotator "Cy"', 'Board "12"', 'Result "0-1"', "Cup ] \\\\ (;", "{Start}", "%emt", "%eval 1.5", "$14", "f6?!", "before Or"]) {
    assert.ok(pgn.includes(part), `${part} in ${pgn}`);
  }
  await board.exported("transcript", "f5f6\n");
  await board.sees("#export-remark", /leaves out .*variations/);
  await board.click("Export");
  await board.fill("#format", "sgf");
  await board.holds("#written", /^\(;FF/);
  await board.click("Download");
  await board.downloaded("Ann - Bo.sgf", server.kept()[0]);
  assert.equal(readFileSync(join(server.folder, "a.pgn"), "utf8"), NOTED);
});

test("a record's markup is drawn, and a move that it has twice stays twice", {}, async (board) => {
  await board.press("x");
  await board.paste("(;GM[2];B[f5](;W[d6]C[one])(;W[d6]LB[c3:A]TR[c5];B[c3]C[two]))");
  await board.hasMoves("f5 d6* {one} (d6 c3 {two})");
  await board.press("ArrowDown");
  await board.sees("#board .sign", "\u25b3\nA");
  await board.press("End");
  await board.isSaved();
  await board.reload();
  await board.hasMoves("f5 d6 {one} (d6 c3* {two})");
});
