// Solves the positions of an OBF file with the npm package in Node and in Chromium, with the native build, and with
// Egaroucid for Web if EGAROUCID is its command: `node bench/wasm.mjs FILE [COUNT]`, through `make bench-wasm`.
//
// Each has one thread, and they take turns position by position. The times are processor seconds of the whole
// process (Linux only), after a first position that is not counted, so they mean something on a busy machine.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { launchBrowser } from "../tests/board/support.mjs";
import { serve } from "../tests/javascript/host.mjs";
import { Engine } from "../target/wasm/package/index.js";

/** @typedef {{name: string, solve(board: string): Promise<number>, processes(): Promise<number[]>, end(): unknown}} Solver */

const HASH = 64;

/** A clock tick is 10 ms, but the rounding evens out over many positions.
 * @type {(processes: number[]) => number} */
function secondsOf(processes) {
  const ticks = processes.flatMap((id) => readFileSync(`/proc/${id}/stat`, "utf8").replace(/^.*\) /, "").split(" ").slice(11, 13));
  return ticks.reduce((sum, count) => sum + Number(count), 0) / 100;
}

/** A program that is asked in lines. `scoreIn` gives null for a line that is not its answer.
 * @type {(name: string, command: string, ask: (board: string) => string, scoreIn: (line: string) => ?number) => Solver} */
function program(name, command, ask, scoreIn) {
  const child = spawn("sh", ["-c", `exec ${command}`], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  /** @type {Solver["solve"]} */
  async function solve(board) {
    child.stdin.write(ask(board));
    for (;;) {
      const score = scoreIn((await lines.next()).value);
      if (score !== null) return score;
    }
  }
  return { name, solve, processes: async () => [Number(child.pid)], end: () => child.kill() };
}

/** @type {() => Promise<Solver>} */
async function inNode() {
  const engine = await Engine.create({ hash: HASH });
  /** @type {Solver["solve"]} */
  const solve = async (board) => (await engine.clear(), await engine.solve(board)).score;
  return { name: "Node", solve, processes: async () => [process.pid], end: () => engine.close() };
}

/** @type {() => Promise<Solver>} */
async function inChromium() {
  const [host, browser] = [await serve("target/wasm/package"), await launchBrowser()];
  const [page, session] = [await browser.newPage(), await browser.target().createCDPSession()];
  await page.goto(`${host.address}index.js`);
  await page.evaluate(`import("./index.js").then(async ({ Engine }) => void (globalThis.engine = await Engine.create({ hash: ${HASH} })))`);
  return {
    name: await browser.version(),
    solve: (board) => page.evaluate(`engine.clear().then(() => engine.solve("${board}")).then((result) => result.score)`),
    processes: async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.map((/** @type {{id: number}} */ it) => it.id),
    end: () => browser.close().then(host.stop),
  };
}

const [file, count = Infinity] = process.argv.slice(2);
const problems = readFileSync(file, "utf8").trim().split("\n").slice(0, Number(count));
let lastScore = 0;
const solvers = [
  program(
    "native",
    `${process.env.OUTFLANK} --threads 1 --hash ${HASH}`,
    (board) => `newgame\nposition board ${board}\ngo solve\n`,
    (line) => ((lastScore = Number(line.match(/ score cp (\S+)/)?.[1] ?? lastScore)), line.startsWith("bestmove") ? lastScore / 100 : null),
  ),
  await inNode(),
  await inChromium(),
];
if (process.env.EGAROUCID) {
  solvers.push(program("Egaroucid for Web", process.env.EGAROUCID, (board) => `${board}\n`, (line) => (line === "ready" ? null : Number(line.split(" ")[1]))));
} else console.log("EGAROUCID is not set, so there is no peer.");

const totals = solvers.map(() => ({ seconds: 0, right: 0 }));
for (const solver of solvers) await solver.solve(String(problems.at(-1)).slice(0, 66));
for (const problem of problems) {
  for (const [place, solver] of solvers.entries()) {
    const processes = await solver.processes();
    const before = secondsOf(processes);
    const score = await solver.solve(problem.slice(0, 66));
    totals[place].seconds += secondsOf(processes) - before;
    totals[place].right += Number(score === Number(problem.match(/:([-+]?\d+)/)?.[1]));
  }
}
for (const [place, { seconds, right }] of totals.entries()) {
  const share = Math.round((100 * totals[0].seconds) / seconds);
  console.log(`${solvers[place].name.padEnd(26)}${seconds.toFixed(2).padStart(8)} s${String(share).padStart(5)}% of native speed  ${right} of ${problems.length} right`);
  await solvers[place].end();
}
