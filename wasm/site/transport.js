// The board's way to its back end on the static site: workers in place of the server. The build puts this
// file in the place of the page's own `transport.js`.

import { Channel } from "../../engine/channel.js";
import { compile } from "../../engine/system.js";

export { games } from "./browser-games.js";

/** @import { Request } from "./types.js" */

export const isPublic = true;

const KEEP_AFTER_MILLISECONDS = 2000;
/** A worker does one thing at a time, so each kind of long request has its own. The rest share one. */
const LONG_REQUESTS = { analyse: "analysis", reply: "play", drill: "play", review: "review", explore: "archives", list: "archives" };

/** @type {Promise<WebAssembly.Module> | undefined} */
let module;
/** @type {Map<string, Channel>} */
const channels = new Map();

// The service worker fetches every file, which can wait until the page has what it needs at once. A board in
// another site's frame keeps nothing.
if (self === top) setTimeout(() => navigator.serviceWorker?.register("service-worker.js").catch(console.warn), KEEP_AFTER_MILLISECONDS);

/** @type {Request} */
export async function request(name, body, signal, hear) {
  const compiled = await (module ??= compile());
  const job = /** @type {Record<string, string>} */ (LONG_REQUESTS)[name] ?? "short";
  const channel = channels.get(job) ?? new Channel(compiled, "board");
  channels.set(job, channel);
  return channel.call(name, body, { signal, hear: (progress) => void hear(progress) });
}
