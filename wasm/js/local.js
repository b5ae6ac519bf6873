// The module on the caller's own thread, for positions and games. It has no weights, and never searches.

import init from "./native.js";
import { compile, crashOf } from "./system.js";

export const module = await compile();
await init({ module_or_path: module });

/** Makes an `Error` of what a call of the module throws. Only that of a crash has a `cause`.
 * @type {<T>(call: () => T) => T} */
export function guarded(call) {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new Error(thrown) : new Error(crashOf(thrown), { cause: thrown });
  }
}

/** @type {(call: () => string) => any} */
export const parsed = (call) => JSON.parse(guarded(call));

/** What the module said of a position or a game, on its way to the constructor.
 * @template Facts */
export class Known {
  /** @param {Facts} facts */
  constructor(facts) {
    this.facts = facts;
  }
}
