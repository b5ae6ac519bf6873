// The way to `outflank board`. A site without a server has a file of its own in place of this one,
// with the same three exports.

/** @import { Games, Request } from "./types.js" */

/** The address holds the server's token, so no link may show it. */
export const isPublic = false;

/** @type {() => never} */
function lost() {
  throw new DOMException("the command has stopped", "NetworkError");
}

/** @type {Request} */
export async function request(name, body, signal, hear) {
  /** @type {() => never} */
  const failed = () => {
    signal?.throwIfAborted();
    lost();
  };
  const response = await fetch(`api/${name}`, { method: "POST", body, signal }).catch(failed);
  // Another run of the command has taken the port, and has a token of its own.
  if (response.status === 403) lost();
  if (!response.ok || !response.body) throw new Error(await response.text().catch(failed));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const chunk = (await reader.read().catch(failed)).value ?? failed();
    const lines = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      const message = JSON.parse(line);
      if ("error" in message) throw new Error(message.error);
      if ("answer" in message) return message.answer;
      hear(message.progress);
    }
  }
}

/** @type {(order: object) => Promise<any>} */
const ask = (order) => request("games", new TextEncoder().encode(JSON.stringify(order)), undefined, () => {});

/** @type {Games} */
export const games = {
  list: () => ask({ order: "list" }),
  load: (id) => ask({ order: "load", id }),
  save: (id, text, bases) => ask({ order: "save", id, text, bases }),
  discard: (id, is_deleted) => ask({ order: "discard", id, is_deleted }),
  progress: () => ask({ order: "progress" }),
  practised: (news) => ask({ order: "practised", news }),
};
