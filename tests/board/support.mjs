// Starting the command and a browser, and doing what a user does.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

// Unlike `import`, `require` looks in NODE_PATH.
const puppeteer = createRequire(import.meta.url)("puppeteer-core");

export const OUTFLANK = resolve(process.env.OUTFLANK ?? "target/debug/outflank");
/** It only keeps a failure from hanging. */
export const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

export const GAME =
  "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6a6h1g2b7b4a4a5a7b3a3a8a2b2a1b1c1";

const installed = (...names) => process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);

export function launchBrowser() {
  const options =
    process.env.BROWSER === "firefox"
      ? { browser: "firefox", executablePath: process.env.FIREFOX ?? installed("firefox-esr", "firefox") }
      : { executablePath: process.env.CHROMIUM ?? installed("chromium"), args: ["--no-sandbox", "--disable-gpu", "--disable-quic"] };
  return puppeteer.launch({ ...options, timeout: 3 * PATIENCE, protocolTimeout: 3 * PATIENCE, defaultViewport: { width: 1366, height: 650 } });
}

/** `outflank board`, in a new folder that holds `files` and its kept games. */
export class Server {
  folder = mkdtempSync(join(tmpdir(), "board"));
  games = join(this.folder, "games");

  constructor(files = {}) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true });
      writeFileSync(join(this.folder, name), text);
    }
  }

  async start(flags = []) {
    const options = { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] };
    this.child = spawn(OUTFLANK, ["board", ...flags, "--games", this.games, "--no-open"], options);
    this.ended = once(this.child, "exit");
    const [line] = await Promise.race([once(createInterface(this.child.stdout), "line"), this.ended]);
    assert.equal(typeof line, "string", "the command ended");
    this.address = line.split(" ").at(-1);
    return this;
  }

  async kill() {
    this.child.kill("SIGKILL");
    await this.ended;
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** The text of each kept game. */
  kept() {
    const names = existsSync(this.games) ? readdirSync(this.games).filter((name) => name.endsWith(".sgf")) : [];
    return names.map((name) => readFileSync(join(this.games, name), "utf8")).toSorted();
  }
}

export const SMALL = ["--threads", "1", "--hash", "16", "--seed", "1"];

/** The JSON that another subcommand prints. */
export const run = (flags, options) => JSON.parse(execFileSync(OUTFLANK, [...flags, "--json"], options));

/** Waits until `read` gives `expected`, or a text that matches it. */
export async function eventually(read, expected = true) {
  for (const deadline = Date.now() + PATIENCE; ; await sleep(20)) {
    const found = await read();
    try {
      return expected instanceof RegExp ? assert.match(found, expected) : assert.deepEqual(found, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A tab with the board in it. */
export class Board {
  faults = [];

  static async open(context, address) {
    const board = Object.assign(new Board(), { page: await context.newPage() });
    board.page.setDefaultTimeout(PATIENCE);
    board.page.on("pageerror", (error) => board.faults.push(error));
    board.page.on("dialog", (dialog) => dialog.accept().catch(() => {}));
    await board.page.evaluateOnNewDocument(() => {
      // A notice stays until the next one, however slow the machine is.
      const setTimer = setTimeout;
      window.setTimeout = (work, delay, ...rest) => (delay >= 5000 ? 0 : setTimer(work, delay, ...rest));
      // What would be downloaded is noted instead.
      HTMLAnchorElement.prototype.click = async function () {
        window.downloaded = [this.download, await window.blobs.get(this.href).text()];
      };
      window.blobs = new Map();
      URL.createObjectURL = (blob) => window.blobs.set("blob:last", blob) && "blob:last";
    });
    await board.visit(address);
    return board;
  }

  async visit(address) {
    await this.page.goto(address);
    await this.counts("#main:not([hidden])", 1);
  }

  async reload() {
    await this.page.reload();
    await this.counts("#main:not([hidden])", 1);
  }

  /** Chromium may lose a command that is sent while it goes back, and Firefox never says that it has arrived. */
  back = () => (process.env.BROWSER === "firefox" ? this.page.evaluate(() => history.back()) : this.page.goBack());

  texts = (selector) => this.page.evaluate((it) => Array.from(document.querySelectorAll(it), (found) => found.textContent), selector);
  sees = (selector, text) => eventually(async () => (await this.texts(selector)).join("\n"), text);
  counts = (selector, count) => eventually(async () => (await this.texts(selector)).length, count);
  value = (selector) => this.page.evaluate((it) => document.querySelector(it).value, selector);
  holds = (selector, text) => eventually(() => this.value(selector), text);
  isSaved = () => this.sees("#keeping", "Saved");
  downloaded = (name, text) => eventually(() => this.page.evaluate(() => window.downloaded?.[0]), name).then(() => eventually(() => this.page.evaluate(() => window.downloaded[1]), text));

  /** The middle of the first control that can be used and has this selector, text or label. */
  async find(name) {
    const locate = (wanted) => {
      const within = document.querySelector("dialog[open]") ?? document;
      const isSelector = /^[#.[]\w/.test(wanted);
      const found = [...within.querySelectorAll(isSelector ? wanted : "button, label.check")]
        .filter((it) => isSelector || it.textContent === wanted || it.ariaLabel === wanted)
        .find((it) => it.getClientRects().length > 0 && !it.disabled);
      found?.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = found?.getBoundingClientRect() ?? {};
      return found ? [x + width / 2, y + height / 2] : `nothing called ${wanted}`;
    };
    let place;
    await eventually(async () => (Array.isArray((place = await this.page.evaluate(locate, name))) ? true : place));
    return place;
  }

  async click(...names) {
    for (const name of names) {
      if (/^[#.[]\w/.test(name)) await this.page.mouse.click(...(await this.find(name)));
      else await eventually(() => this.hits(name));
    }
  }

  /** An answer may move a control between the aim and the click, which must then do nothing. */
  async hits(name) {
    const place = await this.find(name);
    await this.page.evaluate((wanted) => {
      removeEventListener("click", window.aim, true);
      window.isMissed = true;
      window.aim = (click) => {
        const control = click.target.closest("button, label.check");
        window.isMissed = control?.textContent !== wanted && control?.ariaLabel !== wanted;
        if (!window.isMissed) return;
        click.preventDefault();
        click.stopImmediatePropagation();
      };
      addEventListener("click", window.aim, { capture: true, once: true });
    }, name);
    await this.page.mouse.click(...place);
    // A click that leaves the page has hit.
    return this.page.evaluate(() => !window.isMissed).catch(() => true);
  }

  play = (...squares) => this.click(...squares.map((square) => `[data-square=${square}]`));

  /** A key may have others held down with it, as in `Control+z`. */
  async press(...keys) {
    for (const held of keys.map((key) => key.split("+"))) {
      for (const key of held) await this.page.keyboard.down(key);
      for (const key of held.toReversed()) await this.page.keyboard.up(key);
    }
  }

  /** Replaces the text of a field, or chooses in a list. */
  async fill(selector, text) {
    await this.find(selector);
    await this.page.evaluate(
      (it, value) => {
        const field = Object.assign(document.querySelector(it), { value });
        field.focus();
        for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
      },
      selector,
      text,
    );
  }

  /** The list of moves, with variations in brackets, comments in braces and a star on the move shown. */
  moves = () =>
    this.page.evaluate(() => {
      const word = (it) => (it.matches(".aside") ? `{${it.textContent}}` : it.textContent + (it.matches("[aria-current]") ? "*" : ""));
      const words = (parent) => Array.from(parent.children, (it) => (it.matches(".variation") ? `(${words(it)})` : word(it))).join(" ");
      return words(document.querySelector("#moves"));
    });

  hasMoves = (expected) => eventually(this.moves, expected);

  /** What is written on the board, by move. */
  values = () =>
    this.page.evaluate(() => Object.fromEntries(Array.from(document.querySelectorAll("#board .value"), (it) => [it.parentNode.dataset.move, it.textContent])));

  /** The position shown, as a board string without its holes and the side to move. */
  squares = () =>
    this.page.evaluate(() => Array.from(document.querySelectorAll("#board .disc"), (it) => ({ black: "X", white: "O", none: "-" })[it.classList[1]]).join(""));

  legal = () => this.page.evaluate(() => document.querySelector("#board").ariaLabel.match(/Legal moves: (.*)\./)[1].split(" "));

  /** Firefox lets no script make a paste with data, so the data is put on a bare event. */
  paste(text) {
    return this.page.evaluate((pasted) => {
      const paste = Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData: { getData: () => pasted } });
      document.activeElement.dispatchEvent(paste);
    }, text);
  }

  drop(files, target = "body") {
    const contents = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
    return this.page.evaluate(
      (named, selector) => {
        const dropped = named.map(([name, bytes]) => new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name));
        const drop = Object.assign(new Event("drop", { bubbles: true }), { dataTransfer: { files: dropped, getData: () => "" } });
        document.querySelector(selector).dispatchEvent(drop);
      },
      contents,
      target,
    );
  }

  /** Checks what Export gives in a format, and returns it. */
  async exported(format, expected) {
    await this.click("Export");
    await this.fill("#format", format);
    await this.holds("#written", expected);
    const text = await this.value("#written");
    await this.click("Close");
    return text;
  }
}
