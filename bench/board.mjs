// How soon the board answers, from the click or key to the frame that shows the answer, and the memory
// of its server under sixteen tabs.
//
// `make bench-board`. Fails if the 90th percentile of a row, or the memory, misses its target.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { Board, GAME, Server, launchBrowser } from "../tests/board/support.mjs";

const TARGET_MILLISECONDS = 100;
const LIST_TARGET_MILLISECONDS = 500;
const TARGET_MEGABYTES = 300;
/** The search of the position before has this long to get under way. */
const PAUSE_MILLISECONDS = 200;
/** The game up to its first pass, which has no square to put a score on. */
const MOVES = GAME.match(/../g)?.slice(0, 54) ?? [];

/** @typedef {"move" | "step" | "comment" | "list" | "find"} Action */

/** Runs in the page, and times an action once for each of `moves`.
 * @type {(action: Action, moves: string[], pause: number) => Promise<number[]>} */
async function time(action, moves, pause) {
  /** @type {(selector: string) => any} */
  const one = document.querySelector.bind(document);
  const times = [];
  for (const move of moves) {
    if (action === "list") one("#library-dialog").close();
    if (action === "list") one("#kept-games").replaceChildren();
    await new Promise((resume) => setTimeout(resume, pause));
    const { x, y, width } = one(`[data-square=${move}]`).getBoundingClientRect();
    const [before, began, typed] = [one("#board").ariaLabel, performance.now(), one(action === "find" ? "#library-find" : "#comment")];
    if (action === "move") one("#board").dispatchEvent(new MouseEvent("click", { clientX: x + width / 2, clientY: y + width / 2 }));
    else if (action === "step") document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    else if (action === "list") one("#library").click();
    else Object.assign(typed, { value: move }).dispatchEvent(new Event("input"));
    const isShown = {
      move: () => one("#board").ariaLabel !== before && one("#board .value"),
      step: () => one("#board").ariaLabel !== before && one("#board .value"),
      comment: () => one("#spoken").textContent === move,
      list: () => one("#kept-games tr"),
      find: () => true,
    }[action];
    await new Promise((resume) => {
      const observer = new MutationObserver(() => isShown() && resume(observer.disconnect()));
      if (isShown()) resume(null);
      else observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - began);
  }
  return times;
}

/** @type {(name: string, board: Board, action: Action, moves?: string[], target?: number) => Promise<void>} */
async function row(name, board, action, moves = MOVES, target = TARGET_MILLISECONDS) {
  /** @type {number[]} */
  const times = await board.page.evaluate(time, action, moves, PAUSE_MILLISECONDS);
  times.sort((one, other) => one - other);
  const shown = [...[0.5, 0.9, 1].map((share) => times[Math.round(share * (times.length - 1))]), target];
  console.log(name.padEnd(36) + shown.map((each) => each.toFixed(0).padStart(8)).join(""));
  if (shown[1] > target) process.exitCode = 1;
}

/** A game of 5,000 moves in seeded random variations, none of which begins as `GAME` does.
 * @type {(address: string) => Promise<string>} */
async function largeGame(address) {
  /** @type {(moves: string[]) => Promise<string[]>} */
  const legalAfter = async (moves) => {
    const response = await fetch(`${address}api/new`, { method: "POST", body: JSON.stringify({ rules: "othello", moves }) });
    return (await response.json()).answer.nodes.at(-1).legal;
  };
  /** @typedef {{moves: string[], children: Branch[]}} Branch */
  /** @type {Branch[]} */
  const nodes = [{ moves: ["f5"], children: [] }];
  let [seed, at] = [1, nodes[0]];
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length];
  while (nodes.length < 5000) {
    const move = pick((await legalAfter(at.moves)).filter((each) => at.children.every(({ moves }) => moves.at(-1) !== each)));
    if (move && move !== "pass") at.children.push(nodes[nodes.push({ moves: [...at.moves, move], children: [] }) - 1]);
    at = move && move !== "pass" && nodes.length % 10 ? nodes[nodes.length - 1] : pick(nodes);
  }
  /** @type {(node: Branch) => string} */
  const spell = ({ moves, children }) => `(;${moves.length % 2 ? "B" : "W"}[${moves.at(-1)}]${children.map(spell).join("")})`;
  return `(;GM[2]${spell(nodes[0])})`;
}

const record = `(;GM[2]PB[Ann]PW[Bo]${MOVES.map((move, ply) => `;${"BW"[ply % 2]}[${move}]`).join("")})`;
const kept = Array.from({ length: 2000 }, (_, number) => [`games/2025-01-01-${String(number).padStart(12, "0")}.sgf`, record]);
const [browser, server] = await Promise.all([launchBrowser(), new Server(Object.fromEntries(kept)).start(["--rules", "othello", ...process.argv.slice(2)])]);
try {
  console.log(`${"milliseconds".padEnd(36)}  median     90%   worst  target`);
  for (const [name, text] of [["", null], [" among 5,000", await largeGame(server.address)]]) {
    const board = await Board.open(browser, server.address);
    if (text) await board.paste(text).then(() => board.counts(".move", 5000));
    await board.press("Home");
    await row(`a new move${name}`, board, "move");
    await board.press("m");
    await board.reload();
    await board.press("Home");
    await row(`a step forward${name}`, board, "step");
    await row(`a letter of a comment${name}`, board, "comment", MOVES.slice(0, 20));
    if (!text) await row("the list of 2,000 games", board, "list", MOVES.slice(0, 10), LIST_TARGET_MILLISECONDS);
    if (!text) await row("a search in it", board, "find", MOVES.slice(0, 20));
    await board.page.close();
  }

  for (let tab = 0; tab < 16; tab++) {
    const board = await Board.open(browser, `${server.address}#moves=${GAME.slice(0, 40 + 2 * tab)}`);
    await board.sees("#lines", /\d/);
    await board.click("Review", "Review the game");
    await sleep(1000);
    await board.click("Analyse");
  }
  const megabytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))?.[1]) / 1024;
  console.log(`The server's peak under sixteen tabs that analyse and review: ${megabytes.toFixed(0)} MB; the target is ${TARGET_MEGABYTES}.`);
  if (megabytes > TARGET_MEGABYTES) process.exitCode = 1;
} finally {
  await Promise.all([browser.close(), server.remove()]);
}
