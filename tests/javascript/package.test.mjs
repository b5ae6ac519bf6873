// The packed package, installed outside the checkout, as its users have it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { serve } from "./host.mjs";
import { tour } from "./tour.mjs";

const OUTFLANK = resolve(process.env.OUTFLANK ?? "target/debug/outflank");
const VERSION = readFileSync("Cargo.toml", "utf8").match(/^version = "(.+)"/m)[1];
const TOURS = (process.env.NPM_TOURS ?? "").split(" ");
/** It only keeps a failure from hanging. */
const PATIENCE = { timeout: 300_000 };

const app = mkdtempSync(join(tmpdir(), "app"));
after(() => rmSync(app, { recursive: true, force: true, maxRetries: 10 }));
const run = (command, ...words) => execFileSync(command, words, { cwd: app, encoding: "utf8", ...PATIENCE });
const write = (name, text) => writeFileSync(join(app, name), text);
const install = (name) => run("npm", "install", "--silent", "--no-audit", "--no-fund", name);
const native = (...words) => JSON.parse(run(OUTFLANK, ...words, "--json"));

write("package.json", '{ "type": "module" }');
write("outflank.js", 'export * from "outflank";');
install(resolve(`target/dist/outflank-${VERSION}.tgz`));
const outflank = await import(pathToFileURL(join(app, "outflank.js")));
const { Engine, Game, Position, readGames, writeGames } = outflank;

const TOUR = {
  aborted: "given up",
  isDeepEnough: true,
  solved: [18, "g8", "exact"],
  small: 3,
  refused: "move 2: illegal move a1: it flips no disc for White",
  tooLarge: "Hash cannot be 5000 MB: out of memory",
  book: "book",
  opening: "Tiger",
};

async function engineFor(t, options) {
  const engine = await Engine.create({ hash: 8, ...options });
  t.after(() => engine.close());
  return engine;
}

test("the tour, in Node", PATIENCE, async () => {
  assert.deepEqual(await tour(outflank), TOUR);
  assert.equal(outflank.version, VERSION);
});

test("the bench signature is that of the native build", PATIENCE, async (t) => {
  assert.equal((await (await engineFor(t)).bench()).nodes, native("bench").nodes);
});

test("every kind of rules is searched as natively, with its own weights", PATIENCE, async (t) => {
  const engine = await engineFor(t);
  for (const rules of ["anti", "6x6", "6x6,anti", "10x10", "octagon", "one-way", "free-pass", "discs=20"]) {
    await engine.clear();
    const start = new Position(undefined, { rules });
    const move = start.legalMoves()[0];
    const found = await engine.analyze(start.play(move), { depth: 6 });
    const expected = native("analyze", move, "--rules", rules, "--depth", "6", "--threads", "1", "--hash", "8");
    assert.deepEqual([rules, found.score, found.pv, found.nodes], [rules, expected.score, expected.pv, expected.nodes]);
  }
});

test("the manual's examples give what they say, and Node then exits by itself", PATIENCE, () => {
  const examples = [...readFileSync("docs/javascript.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map((block) => block[1]).join("");
  const script = examples.replace(/^(\S.*); \/\/ => (.*)$/gm, "assert.deepEqual($1, $2);");
  assert.ok(script.match(/assert/g).length > 10);
  write("manual.js", `import assert from "node:assert/strict";\n${script}`);
  run("node", "--input-type=module", "--eval", 'await import("./manual.js")');
});

test("the types accept right calls and refuse wrong ones", PATIENCE, () => {
  write(
    "typed.ts",
    `import { Engine, Position, type Result } from "outflank";
    const engine = await Engine.create({ level: 3 });
    const result: Result = await engine.solve(new Position("f5"), { lines: null, progress: (so_far) => so_far.depth > 3 });
    const side: "black" | "white" = (await engine.review("f5d6")).moves[0].position.play(result.pv[0]).side;
    // @ts-expect-error
    engine.analyze("f5", { dept: 3 });
    // @ts-expect-error
    new Position().side = side;`,
  );
  run(process.env.TSC, "--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "typed.ts");
});

test("bad arguments name their cause, and the engine goes on", PATIENCE, async (t) => {
  const engine = await engineFor(t);
  const anti = readFileSync("data/6x6-anti.weights");
  for (const [call, cause] of [
    [() => engine.solve(), /source cannot be null/],
    [() => engine.solve(42), /source cannot be 42/],
    [() => engine.solve("X".repeat(63) + " O"), /expected 64 squares/],
    [() => engine.solve("f5", { window: [2, 1] }), /window cannot/],
    [() => engine.solve("f5", { wld: true, window: [1, 2] }), /together/],
    [() => engine.analyze("f5", { dept: 3 }), /unknown option "dept"/],
    [() => engine.analyze("f5", { time: NaN }), /time cannot be NaN/],
    [() => engine.analyze("f5", { moves: ["a1"] }), /illegal move a1/],
    [() => engine.analyze("f5", { depth: 2, progress: () => assert.fail("from the callback") }), /from the callback/],
    [() => engine.play("f5", { signal: AbortSignal.abort() }), /aborted/],
    [() => engine.review(new Position()), /no moves to review/],
    [() => engine.configure({ level: 21 }), /level cannot be 21/],
    [() => engine.configure({ hash: 2047 * 2 }), /out of memory/],
    [() => engine.configure({ evalFile: new Uint8Array(99) }), /not an Outflank weights file/],
    [() => engine.configure({ bookFile: anti }), /not an Outflank book file/],
    [() => Engine.create({ hash: 2 ** 20 }), /out of memory/],
    [async () => (await engineFor(t, { evalFile: anti })).evaluate("f5"), /it is for the rules 6x6,anti/],
    [async () => new Engine(), /Engine.create/],
    [async () => new Position("f5", { rules: "7x" }), /7x/],
    [async () => new Position(new Position(), { rules: "6x6" }), /its rules are othello/],
    [async () => new Position().play(null), /moves cannot be null/],
    [async () => Position.fromBitboards(1n, 1n), /both sides/],
    [async () => new Game("f5").toText("docx"), /docx/],
  ]) {
    await assert.rejects(call, cause, `${call}`);
  }
  assert.equal((await engine.solve(new Position(undefined, { rules: "4x4" }))).score, -10);
});

test("weights are read when their rules come up, and a missing or damaged file is an error", PATIENCE, async (t) => {
  const file = join(app, "node_modules/outflank/data/10x10.weights.bin");
  renameSync(file, `${file}.away`);
  const [engine, large] = [await engineFor(t), new Position(undefined, { rules: "10x10" })];
  await assert.rejects(engine.evaluate(large), /cannot load .*10x10.weights/);
  writeFileSync(file, readFileSync(`${file}.away`).subarray(0, 1000));
  await assert.rejects(engine.evaluate(large), /10x10.weights is damaged/);
  renameSync(`${file}.away`, file);
  assert.equal(typeof (await engine.evaluate(large)), "number");
});

test("too little memory is an error, and a worker that dies of it is replaced", PATIENCE, () => {
  const script = `import { Engine } from "outflank";
    const tell = (promise) => promise.then(console.log, (error) => console.log(error.message));
    await tell(Engine.create({ hash: 128 }));
    const engine = await Engine.create({ hash: 8, level: 1 });
    await tell(engine.configure({ evalFile: new Uint8Array(130 << 20) }));
    await tell(engine.play("f5").then(({ basis }) => basis));`;
  const lines = run("node", "--wasm-max-mem-pages=2048", "--input-type=module", "--eval", script).trim().split("\n");
  // At level 20 the move would be from the book.
  assert.deepEqual(lines, ["Hash cannot be 128 MB: out of memory", "the engine ran out of memory", "estimate"]);
});

test("calls take turns, and closing rejects those that are left", PATIENCE, async (t) => {
  const [engine, order, waiting] = [await engineFor(t), [], new AbortController()];
  const calls = [3, 2, 1].map((depth) => engine.analyze("f5", { depth, signal: depth === 2 ? waiting.signal : undefined }));
  waiting.abort();
  await Promise.all(calls.map((call) => call.then(({ depth }) => order.push(depth), ({ name }) => order.push(name))));
  assert.deepEqual(order, ["AbortError", 3, 1]);
  const left = [engine.solve("f5", { progress: () => engine.close() }), engine.book("f5")];
  await Promise.all(left.map((call) => assert.rejects(call, /closed/)));
});

test("a position keeps what its board does not show", () => {
  const passed = new Position(undefined, { rules: "free-pass" }).play("pass");
  assert.deepEqual([passed.isOver, new Position(passed).play("pass").isOver], [false, true]);
  const game = new Game("f5d6c3", { rules: "discs=4" });
  assert.deepEqual([game.position.isOver, game.position.play("d3").isOver], [false, true]);
  assert.ok(game.position.equals(new Position(game)) && !game.position.equals(game.start));
});

test("a guessed encoding and what a format leaves out are told", () => {
  const warnings = [];
  const onWarning = (message) => warnings.push(message);
  const text = '[Black "José Müller"]\n\n1. f5 {Fine} d6 (1... f6) *\n';
  const [guessed] = readGames(Buffer.from(text, "latin1"), { onWarning });
  const [known] = readGames(text, { onWarning });
  assert.deepEqual([guessed.black, known.black], ["José Müller", "José Müller"]);
  assert.match(new TextDecoder().decode(writeGames([known.play("c3")], "pgn", { onWarning })), /Fine[^]*f6[^]*c3/i);
  writeGames([known], "transcript", { onWarning });
  assert.match(warnings.join("\n"), /^assuming the encoding windows-1252.*\ntranscript leaves out .*variations.*$/);
});

test("games go through binary formats too", () => {
  const read = [...readGames(writeGames(["f5d6", new Game("tiger")], "wthor"))];
  assert.deepEqual(read.map((game) => game.toText()), ["f5d6", "f5d6c3d3c4"]);
});

/** Opens the tour in a browser, whose page posts its facts to `host`. */
async function tourIn(browser, address, host) {
  const profile = mkdtempSync(join(app, "profile"));
  const [command, ...flags] = {
    chromium: [process.env.CHROMIUM ?? "chromium", "--no-sandbox", "--disable-gpu", "--disable-background-networking", `--user-data-dir=${profile}`, "--remote-debugging-pipe"],
    firefox: [process.env.FIREFOX ?? "firefox-esr", "--no-remote", "--profile", profile],
  }[browser];
  const child = spawn(command, [...flags, "--headless", address], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const ended = once(child, "exit");
  try {
    return JSON.parse(await Promise.race([host.posted(), ended.then(() => assert.fail("the browser ended"))]));
  } finally {
    child.kill();
    await ended;
  }
}

function writePage(specifier, host) {
  copyFileSync("tests/javascript/tour.mjs", join(app, "tour.mjs"));
  write("main.js", `import * as outflank from "${specifier}"; import { tour } from "./tour.mjs"; post(await tour(outflank));`);
  const post = `const post = (facts) => fetch("${host.address}", { method: "POST", mode: "no-cors", body: JSON.stringify(facts) });`;
  write("index.html", `<!DOCTYPE html><script>${post} onerror = (cause) => post(cause);</script><script type="module" src="./main.js"></script>`);
}

for (const browser of ["chromium", "firefox"]) {
  test(`the tour, on a plain page in ${browser}`, { ...PATIENCE, skip: !TOURS.includes(browser) }, async (t) => {
    const host = await serve(app);
    t.after(host.stop);
    writePage("./node_modules/outflank/index.js", host);
    assert.deepEqual(await tourIn(browser, host.address, host), TOUR);
    assert.deepEqual(host.paths.filter((path) => path.endsWith(".bin")).map((path) => path.split("/").at(-1)).toSorted(), ["6x6.weights.bin", "othello.book.bin", "othello.weights.bin"]);
  });
}

test("the tour, built by Vite and under its development server", { ...PATIENCE, skip: !TOURS.includes("vite") }, async (t) => {
  install(process.env.VITE ?? "vite@8");
  write("vite.js", 'export * from "vite";');
  const vite = await import(pathToFileURL(join(app, "vite.js")));
  const host = await serve(join(app, "dist"));
  t.after(host.stop);
  writePage("outflank", host);
  await vite.build({ root: app, base: "./", logLevel: "warn" });
  assert.deepEqual(await tourIn("chromium", host.address, host), TOUR);

  const server = await (await vite.createServer({ root: app, logLevel: "warn", server: { host: "127.0.0.1", port: 0, watch: null } })).listen();
  t.after(() => server.close());
  assert.deepEqual(await tourIn("chromium", server.resolvedUrls.local[0], host), TOUR);
});
