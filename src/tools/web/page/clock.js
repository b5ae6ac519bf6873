// The clocks of a game against the engine.

import { reveal, say } from "./form.js";

/** @import { Side } from "../../output/drawing/board.js" */
/** @import { Times } from "./study.js" */

/** @type {?{times: Times, side: Side, since: number}} */
let running = null;

/** Charges the running side for the time since this was last called.
 * @type {() => void} */
export function charge() {
  if (!running) return;
  const [{ times, side, since }, now] = [running, performance.now()];
  times[side] = Math.max(0, times[side] - (now - since));
  running.since = now;
}

/** Has one side's clock run from now on, or none.
 * @type {(times: Times | undefined, side: Side) => void} */
export function run(times, side) {
  charge();
  running = times ? { times, side, since: performance.now() } : null;
}

/** @type {(milliseconds: number) => string} */
function spell(milliseconds) {
  if (milliseconds < 9_950) return `0:0${(milliseconds / 1000).toFixed(1)}`;
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @type {(times: Times | undefined) => void} */
export function drawClocks(times) {
  for (const side of /** @type {const} */ (["black", "white"])) {
    reveal(`${side}-clock`, times !== undefined);
    if (times) say(`${side}-clock`, spell(times[side]));
  }
}
