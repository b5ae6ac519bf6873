// The page as a static site has it. The command stands in for the site's worker.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";

import { test } from "./runner.mjs";

/** Serves the page with the browser's storage in place of the folder, and `/frame?URL` with a frame. */
async function site(server, t) {
  const proxy = createServer(async (request, response) => {
    const [path, framed] = request.url.slice(1).split("?");
    if (path === "frame") return response.setHeader("Content-Type", "text/html").end(decodeURIComponent(framed));
    const stop = new AbortController();
    response.on("close", () => stop.abort());
    try {
      const post = request.method === "POST" && { method: "POST", body: await buffer(request) };
      const answer = await fetch(server.address + path, { ...post, signal: stop.signal });
      response.writeHead(answer.status, { "Content-Type": answer.headers.get("Content-Type") });
      if (!path.endsWith("transport.js")) return Readable.fromWeb(answer.body).on("error", () => response.destroy()).pipe(response);
      const source = (await answer.text()).replace("isPublic = false", "isPublic = true").replace("export const games", "const unused");
      response.end(`${source}export { games } from "./browser-games.js";`);
    } catch {
      response.destroy();
    }
  }).listen(0, "127.0.0.1");
  t.after(() => proxy.close().closeAllConnections());
  await once(proxy, "listening");
  return `http://127.0.0.1:${proxy.address().port}/`;
}

test("without a server's folder, games are kept in the browser and exported together", {}, async (board, { server, open, t }) => {
  const address = await site(server, t);
  await board.visit(address);
  await board.press("x");
  await board.play("f5");
  await board.isSaved();
  const other = await open(address);
  await other.hasMoves("f5*");
  await other.play("d6");
  await other.hasMoves("f5 d6*");
  await other.isSaved();
  await other.page.close();
  await board.play("f6");
  await board.sees("#notice", /changed or deleted elsewhere/);
  await board.paste("c4e3\nd3c5\n");
  await board.click("Keep them all");
  await board.sees("#collection-count", /Kept 2 of 2/);
  await board.click("Close", "Games", "Delete c4 e3");
  await board.sees("#kept-games .link", "d3 c5\nf5 f6\nf5 d6");
  await board.click("Export all");
  await board.downloaded("outflank games.sgf", /^\([^(]*c5][^(]*\([^(]*f6][^(]*\([^(]*d6]\)\n$/);
  assert.deepEqual(server.kept(), []);
});

test("without a server's folder, a repertoire's progress is kept in the browser", {}, async (_, { server, open, t }) => {
  const address = `${await site(server, t)}#moves=f5d6`;
  for (const missed of [0, 1]) {
    const board = await open(address);
    await board.click("Drill");
    await board.fill("#course", "repertoire");
    await board.fill("#drill-side", "white");
    await board.click("Start");
    await board.sees("#problem", new RegExp(`with ${missed} to repeat`));
    await board.click("Show the answer");
    await board.sees("#remark", "Your repertoire plays d6.");
  }
  assert.ok(!existsSync(server.games));
});

test("a game is a link, also in another page, and text from a link stays text", {}, async (board, { server, t }) => {
  const address = await site(server, t);
  await board.visit(`${address}#rules=6x6,holes=a1+b1&moves=e4e3&at=1`);
  await board.hasMoves("e4* e3");
  await board.counts(".square", 34);
  await board.exported("link", `${address}#rules=6x6%2Choles%3Da1%2Bb1&moves=e4e3&at=1`);
  await board.play("e5");
  await board.hasMoves("e4 e3 (e5*)");
  await board.fill("#comment", "<img id=planted>");
  const [link, frame] = [await board.exported("link", /#sgf=[\w-]+&at=e4e5$/), await board.exported("embed", /^<iframe/)];
  for (const [fragment, cause] of [["moves=f5<img id=planted>", /"<img" is not a move/], ["moves=f5a1", /illegal move a1/], ["rules=<b>", /<b>/], [link.split("#")[1].slice(0, 40), /cut short/]]) {
    await board.visit(`${address}#${fragment}`);
    await board.sees("#notice", cause);
  }
  await board.click("New");
  await board.paste(link);
  await board.hasMoves("e4 e3 (e5* {<img id=planted>})");
  await board.counts("#planted", 0);

  await board.page.goto(`${address}frame?${encodeURIComponent(frame)}`);
  const inside = await (await board.page.$("iframe")).contentFrame();
  await (await inside.waitForSelector(".move")).click();
  await board.press("Delete", "1", "ArrowRight");
  await inside.waitForSelector(".move[aria-label='2. White e3'][aria-current]");
  const usable = () => Array.from(document.querySelectorAll("button:not(.move), input, textarea:not([readonly])")).filter((it) => it.getClientRects().length > 0).map((it) => it.id);
  assert.deepEqual(await inside.evaluate(usable), ["first", "previous", "next", "last", "turn"]);
});
