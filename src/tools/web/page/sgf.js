// SGF, in which the page holds all that a game says. The library turns every other format into it and
// back, so this reads only what the library or the page has written.

/**
 * @typedef {Readonly<Record<string, string[]>>} Properties
 * @typedef {{properties: Properties, children: Branch[]}} Branch
 */

const TOKEN = /[();]|([A-Z]+)\s*((?:\[[^\\\]]*(?:\\.[^\\\]]*)*\]\s*)+)/gs;
const VALUE = /\[([^\\\]]*(?:\\.[^\\\]]*)*)\]/gs;

/** The first game of `text`.
 * @type {(text: string) => Branch} */
export function parse(text) {
  /** @typedef {{properties: Record<string, string[]>, children: Open[]}} Open */
  /** @type {Open} */
  const top = { properties: {}, children: [] };
  /** @type {Open[]} */
  const forks = [];
  let node = top;
  for (const [token, key, values] of text.matchAll(TOKEN)) {
    if (token === "(") forks.push(node);
    else if (token === ")") node = forks.pop() ?? top;
    else if (token === ";") node.children.push((node = { properties: {}, children: [] }));
    else {
      const unescaped = Array.from(values.matchAll(VALUE), ([, value]) => value.replace(/\\\r?\n|\\(.)/gs, "$1"));
      node.properties[key] = [...(node.properties[key] ?? []), ...unescaped];
    }
  }
  return top.children[0] ?? top;
}

/** A `(;` is escaped too, so that no line of a text looks like the start of another game.
 * @type {(properties: Properties) => string} */
export function spell(properties) {
  let text = "";
  for (const [key, values] of Object.entries(properties)) {
    text += `${key}[${values.map((value) => value.replace(/[\\\]]|(?<=\();/g, "\\$&")).join("][")}]`;
  }
  return text;
}

/** @type {(properties: Properties, keys: string[]) => Properties} */
export const without = (properties, keys) => Object.fromEntries(Object.entries(properties).filter(([key]) => !keys.includes(key)));

/** An empty text takes the property away.
 * @type {(properties: Properties, key: string, text: string) => Properties} */
export const withText = (properties, key, text) =>
  text === "" ? without(properties, [key]) : { ...properties, [key]: [text.replace(/\p{Surrogate}/gu, "\ufffd")] };

/** @type {(properties: Properties, key: string) => string} */
export const textOf = (properties, key) => properties[key]?.[0] ?? "";

/** @type {Record<string, [key: string, value: string, meaning: string]>} */
export const MARKS = {
  "!!": ["TE", "2", "Brilliant move"],
  "!": ["TE", "1", "Good move"],
  "!?": ["IT", "", "Interesting move"],
  "?!": ["DO", "", "Doubtful move"],
  "?": ["BM", "1", "Mistake"],
  "??": ["BM", "2", "Blunder"],
};
export const MARK_KEYS = ["TE", "IT", "DO", "BM"];

/** @type {(properties: Properties) => string} */
export function markOf({ TE, IT, DO, BM }) {
  if (TE) return TE[0] === "2" ? "!!" : "!";
  if (BM) return BM[0] === "2" ? "??" : "?";
  return (IT && "!?") ?? (DO && "?!") ?? "";
}

/** @type {(properties: Properties, mark: string) => Properties} */
export const withMark = (properties, mark) => ({ ...without(properties, MARK_KEYS), ...(mark && { [MARKS[mark][0]]: [MARKS[mark][1]] }) });

/** Whether a result is by resignation, time or forfeit.
 * @type {(result: string) => boolean} */
export const isConceded = (result) => /\+[RTF]/i.test(result);

/** A result such as `W+R`, in words.
 * @type {(result: string) => string} */
export function resultInWords(result) {
  const [, winner, how] = /^([BW])\+(.*)/i.exec(result) ?? [];
  if (!winner) return /^(0|draw)$/i.test(result) ? "A draw" : `Result: ${result}`;
  const ending = { R: " by resignation", T: " on time", F: " by forfeit" }[how.charAt(0).toUpperCase()];
  return `${winner.toUpperCase() === "B" ? "Black" : "White"} wins${ending ?? (how && ` by ${how}`)}`;
}

/** The game's own name, or else its players.
 * @type {(properties: Properties) => string} */
export function titleOf(properties) {
  const [name, black, white] = ["GN", "PB", "PW"].map((key) => textOf(properties, key));
  return name || (black || white ? `${black || "?"} \u2013 ${white || "?"}` : "");
}
