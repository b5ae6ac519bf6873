// A game as a link. All of it is in the fragment, which a browser sends to no server.

import { call, openText } from "./backend.js";
import { without } from "./sgf.js";
import { lineOf, sgfOf, studyOf } from "./study.js";
import { state } from "./state.js";
import { descendants, endOf, follow, forkOf, movesTo, pathTo } from "./tree.js";

/** @import { Study } from "./study.js" */

const MOVE = /pass|[a-j]\d+(?::[nsew]{1,2}(?!\d))?/g;
const START_KEYS = ["FF", "GM", "CA", "AP", "SZ", "RU", "AB", "AW", "PL"];

/** Whether there is nothing to tell but the start and one line of moves.
 * @type {(study: Study) => boolean} */
const isBare = ({ root }) =>
  descendants(root).every((node) => node.children.length < 2 && !node.introduction && Object.keys(without(node.properties, START_KEYS)).length === 0);

/** @type {(text: string) => Promise<string>} */
async function squeeze(text) {
  const bytes = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const binary = Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** A short link may stand for a vast text, so the reading stops at the size of the largest game.
 * @type {(packed: string) => Promise<string>} */
async function expand(packed) {
  let text = "";
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
    for (let chunk; text.length <= state.launch.most_game_bytes && !(chunk = await reader.read()).done; ) text += chunk.value;
  } catch {
    throw new Error("it is damaged or cut short");
  }
  if (text.length > state.launch.most_game_bytes) throw new Error("its game is too large");
  return text;
}

/** @type {(text: string) => string[]} */
function movesIn(text) {
  const [stray] = /[^\s,]+/.exec(text.toLowerCase().replace(MOVE, " ")) ?? [];
  if (stray) throw new Error(`"${stray.slice(0, 40)}" is not a move`);
  return text.toLowerCase().match(MOVE) ?? [];
}

/** @type {(study: Study) => Promise<string>} */
export async function fragmentOf(study) {
  const [end, parts] = [endOf(study.root), new URLSearchParams()];
  if (isBare(study)) {
    const { rules, start, moves } = lineOf(study, end);
    if (rules !== "othello") parts.set("rules", rules);
    if (start !== (await call("new", { rules })).nodes[0].board) parts.set("board", start);
    parts.set("moves", moves.join(""));
  } else parts.set("sgf", await squeeze(sgfOf(study)));
  if (study.at !== end) parts.set("at", forkOf(study.at) ? movesTo(study.at).join("") : String(movesTo(study.at).length));
  return `#${parts}`;
}

/** The parts of the link in `text`, if that is one.
 * @type {(text: string) => ?URLSearchParams} */
export function linkIn(text) {
  const [, fragment] = /^(?:https?:\/\/[^\s#]*)?#(\S*)$/.exec(text.trim()) ?? [];
  const parts = new URLSearchParams(fragment);
  return ["sgf", "moves", "board", "rules"].some((key) => parts.has(key)) ? parts : null;
}

/** @type {(parts: URLSearchParams) => Promise<Study>} */
export async function studyOfLink(parts) {
  const [sgf, moves, board, rules, at] = ["sgf", "moves", "board", "rules", "at"].map((key) => parts.get(key));
  try {
    const study = studyOf(
      sgf === null
        ? await call("new", { rules: rules?.replaceAll(" ", "+") ?? "othello", board, moves: movesIn(moves ?? "") })
        : await openText(await expand(sgf)),
    );
    if (at === null) return study;
    const node = /^\d+$/.test(at) ? pathTo(study.at)[Number(at)] : follow(study.root, movesIn(at));
    if (!node) throw new Error("its game does not reach the position that it points to");
    return Object.assign(study, { at: node });
  } catch (error) {
    throw new Error(`the link cannot be opened: ${error instanceof Error ? error.message : error}`, { cause: error });
  }
}
