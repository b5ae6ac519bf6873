// A seeded random walk over edits, panels, reloads and restarts, beside a model of what must be there.
// `WALK_SEED` and `WALK_STEPS` choose another.

import assert from "node:assert/strict";

import { test } from "./runner.mjs";
import { SMALL, eventually } from "./support.mjs";

const [SEED, STEPS] = [Number(process.env.WALK_SEED ?? 1), Number(process.env.WALK_STEPS ?? 70)];
const MARKS = ["!!", "!", "!?", "?!", "?", "??"];
const TEXTS = ["plain", "a ] b \\ c", "two\nlines", "(;GM[2]", "黒 😀", "<b>", ""];

// The rules on 4x4, apart from the engine's. A position is sixteen squares and the side to move.
const nameOf = (square) => "abcd"[square % 4] + (1 + (square >> 2));
const otherOf = (side) => (side === "X" ? "O" : "X");

function sequels(position) {
  const [side, found] = [position[16], new Map()];
  for (let square = 0; square < 16; square++) {
    const after = position.split("");
    for (const [right, down] of position[square] === "-" ? [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])) : []) {
      const ray = [1, 2, 3].map((far) => [(square % 4) + right * far, (square >> 2) + down * far]).filter((it) => it.every((at) => at >= 0 && at < 4));
      const line = ray.map(([x, y]) => y * 4 + x);
      const end = line.findIndex((at) => position[at] !== otherOf(side));
      if (end > 0 && position[line[end]] === side) for (const at of [square, ...line.slice(0, end)]) after[at] = side;
    }
    if (after[square] !== position[square]) found.set(nameOf(square), after.slice(0, 16).join("") + otherOf(side));
  }
  return found;
}

function movesIn(position) {
  const [own, passed] = [sequels(position), position.slice(0, 16) + otherOf(position[16])];
  return own.size === 0 && sequels(passed).size > 0 ? new Map([["pass", passed]]) : own;
}

const values = new Map();
function valueOf(position) {
  if (!values.has(position)) {
    const [own, foe, empty] = [position[16], otherOf(position[16]), "-"].map((it) => position.slice(0, 16).split(it).length - 1);
    const scores = Array.from(movesIn(position).values(), (after) => 0 - valueOf(after));
    values.set(position, scores.length > 0 ? Math.max(...scores) : own - foe + Math.sign(own - foe) * empty);
  }
  return values.get(position);
}

const signed = (score) => (score < 0 ? "" : "+") + score;

/** The game as it must be: a tree, the path to the position shown, and whole copies for undo. */
class Model {
  game = { root: { position: "-----OX--XO-----X", children: [] }, path: [] };
  past = [];
  future = [];

  nodes = () => this.game.path.reduce((nodes, move) => [...nodes, nodes.at(-1).children.find((it) => it.move === move)], [this.game.root]);
  at = () => this.nodes().at(-1);
  text = () => JSON.stringify(this.game.root);

  edit(change, topic) {
    const [before, text, last] = [structuredClone(this.game), this.text(), this.past.at(-1)];
    change();
    if (this.text() === text) return;
    const goesOn = topic && last?.topic === topic && last.after.path.join() === before.path.join() && this.future.length === 0;
    this.past.push({ before: goesOn ? this.past.pop().before : before, after: structuredClone(this.game), topic });
    this.future = [];
  }

  play(move) {
    const { position, children } = this.at();
    if (!children.some((it) => it.move === move)) children.push({ move, position: movesIn(position).get(move), children: [] });
    this.game.path.push(move);
    if (movesIn(this.at().position).has("pass")) this.play("pass");
  }

  travel(from, to, end) {
    if (from.length > 0) this.game = structuredClone(to[to.push(from.pop()) - 1][end]);
  }

  list(node = this.game.root) {
    const word = (it) => {
      const aside = [it.result && "White wins by resignation", it.comment].filter(Boolean).join(" · ");
      return `${it.move}${it.mark ?? ""}${it === this.at() ? "*" : ""}${aside && ` {${aside}}`}`;
    };
    const [main, ...others] = node.children;
    const variations = others.map((it) => `(${[word(it), this.list(it)].filter(Boolean).join(" ")})`);
    return main ? [word(main), ...variations, this.list(main)].filter(Boolean).join(" ") : "";
  }
}

/** Runs in the page: all that it shows at one moment. */
function look() {
  const all = (selector, read) => Array.from(document.querySelectorAll(selector), read);
  const text = (selector) => document.querySelector(selector).textContent;
  return {
    scores: all("#board .value", (it) => [it.parentNode.dataset.move, it.textContent, it.nextSibling.textContent]),
    rows: all("#lines tr", ({ cells }) => [0, 1, 2].map((it) => cells[it].textContent)),
    remark: text("#remark"),
    standing: text("#standing"),
    gauge: document.querySelector("#gauge").title,
  };
}

function checkFigures({ scores, rows, remark, standing, gauge }, model) {
  const [{ position, result }, nodes] = [model.at(), model.nodes()];
  for (const [move, score, basis] of [...scores, ...rows]) {
    assert.ok(movesIn(position).has(move), `${move} has a score`);
    if (basis === "exact") assert.equal(score, signed(0 - valueOf(movesIn(position).get(move))), move);
  }
  if (rows.length > 0 && rows.every(([, , basis]) => basis === "exact")) {
    const lead = valueOf(position) * (position[16] === "X" ? 1 : -1);
    assert.equal(gauge, lead === 0 ? "The game is even" : `${lead > 0 ? "Black" : "White"} leads by ${Math.abs(lead)}`);
  }
  const [, move, score] = /plays (\w\d)\?* for (\S+) \(exact\)/.exec(remark) ?? [];
  const judged = nodes.findLast((it) => it.move !== "pass");
  if (move) assert.deepEqual([move, score], [judged.move, signed(0 - valueOf(judged.position))]);
  assert.equal(standing.includes("by resignation"), result === true, standing);
}

const START = "(;GM[2]SZ[4]RE[W+R];B[b1];W[a1];B[a2])";

test("a random walk loses nothing, and shows no figure of another position", {}, async (board, { server }) => {
  let [seed, name] = [SEED, "Black"];
  const pick = (items) => items[Math.floor(((seed = (seed * 48_271 + 11) % 2_147_483_647) / 2_147_483_647) * items.length)];
  const model = new Model();
  for (const move of ["b1", "a1", "a2"]) model.play(move);
  model.at().result = true;
  await board.paste(START);

  const playMove = async () => {
    const move = pick([...movesIn(model.at().position).keys()]);
    if (move) model.edit(() => model.play(move));
    if (move) await (move === "pass" ? board.click("Pass") : board.play(move));
  };
  const goBack = async () => {
    for (let count = pick([1, 2, 3]); count > 0 && model.game.path.pop(); count--) await board.press("ArrowLeft");
  };
  const actions = {
    playMove,
    goBack,
    async comment() {
      const [text, node] = [pick(TEXTS), model.at()];
      if (text === (node.comment ?? "")) return;
      model.edit(() => (node.comment = text), "comment");
      await board.fill("#comment", text);
      await board.press("Escape");
    },
    async mark() {
      const [mark, node] = [pick(MARKS), model.at()];
      if (node.move) model.edit(() => (node.mark = node.mark === mark ? undefined : mark));
      await board.press(String(MARKS.indexOf(mark) + 1));
    },
    async promote() {
      model.edit(() => model.nodes().reduce((parent, node) => parent.children.sort((one, other) => (other === node) - (one === node))[0]));
      await board.press("m");
    },
    async prune() {
      model.edit(() => {
        const last = model.game.path.pop();
        const move = last === "pass" ? model.game.path.pop() : last;
        model.at().children = model.at().children.filter((it) => it.move !== move);
      });
      await board.press("Delete");
    },
    async undo() {
      model.travel(model.past, model.future, "before");
      await board.press("Control+z");
    },
    async redo() {
      model.travel(model.future, model.past, "after");
      await board.press("Control+y");
    },
    visitPanels: () => board.click(pick(["Play", "Drill", "Set up", "Explore"]), pick(["Analyse", "Review", "Explore"])),
    async review() {
      await board.click("Review");
      if (model.game.root.children.length === 0) return;
      await board.click("Review the game");
      await board.sees("#review-progress", /^Reviewed: [^.]*\.$/);
    },
    // It comes at once, so the last change may still be on its way to the disk.
    async reload() {
      Object.assign(model, { past: [], future: [] });
      await board.reload();
    },
    async restart() {
      await board.click("Details");
      await board.fill("[data-key=PB]", (name = `Ann ${pick([1, 2, 3])}`));
      await board.click("Close");
      await board.isSaved();
      await server.kill();
      await board.visit((await server.start(SMALL)).address);
      Object.assign(model, { past: [], future: [] }).game.path = [];
      for (let node = model.game.root.children[0]; node; node = node.children[0]) model.game.path.push(node.move);
    },
  };
  const deck = [...Object.values(actions), ...Array(6).fill(playMove), goBack, goBack, actions.comment, actions.undo];

  const done = [];
  for (const action of [() => {}, ...Array.from({ length: STEPS }, () => pick(deck)), actions.restart]) {
    done.push(action.name);
    try {
      await action();
      // A review's marks stand where the user has given none, so moves are compared without them.
      const own = (moves) => moves.replace(/(?<=\w\d|pass)\?\??(?!!)/g, "");
      await eventually(async () => own(await board.moves()), own(model.list()));
      await eventually(board.squares, model.at().position.slice(0, 16));
      await board.holds("#comment", model.at().comment ?? "");
      await board.sees("#marks [aria-pressed=true]", model.at().mark ?? "");
      checkFigures(await board.page.evaluate(look), model);
    } catch (error) {
      throw new Error(`after ${done.join(" ")}`, { cause: error });
    }
  }
  await board.hasMoves(model.list());
  await board.sees("#black-name", name);
  assert.equal(server.kept().length, 1);
});
