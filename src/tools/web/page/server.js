// Calls to the server, and whether it is still there.

/** @import { Calls } from "./types.js" */

const PING_MILLISECONDS = 2000;
const TAB_KEY = "outflank tab";

// The number is in storage only while the page is away, so a reload keeps it and a duplicate does not.
const tab = sessionStorage.getItem(TAB_KEY) ?? String(crypto.getRandomValues(new BigUint64Array(1))[0]);
addEventListener("pageshow", () => sessionStorage.removeItem(TAB_KEY));
addEventListener("pagehide", () => sessionStorage.setItem(TAB_KEY, tab));

export class Offline extends Error {
  message = "That needs Outflank, which has stopped.";
}

export const connection = { isUp: true, onChange: () => {} };

/** @type {(isUp: boolean) => void} */
function setUp(isUp) {
  if (connection.isUp === isUp) return;
  connection.isUp = isUp;
  connection.onChange();
}

/** @type {(response: Response) => AsyncGenerator<string>} */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * Makes a call and waits for its answer. `hear` gets every message as it comes, and none once
 * `signal` has given the call up, which also stops the server's work.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} input
 * @param {{signal?: AbortSignal, hear?: (message: Calls[Name][1]) => void}} options
 * @returns {Promise<Calls[Name][1]>}
 */
export async function call(name, input, { signal, hear } = {}) {
  const body = input instanceof Blob ? input : JSON.stringify(input);
  /** @type {(error: unknown) => never} */
  const lost = (error) => {
    if (signal?.aborted) throw error;
    setUp(false);
    throw new Offline();
  };
  const response = await fetch(`api/${name}`, { method: "POST", headers: { "Outflank-Tab": tab }, body, signal }).catch(lost);
  // Another run of the command has taken the port, and has a token of its own.
  if (response.status === 403) lost(null);
  setUp(true);
  if (!response.ok) throw new Error(await response.text().catch(lost));
  const lines = linesOf(response);
  let message;
  for (let line = await lines.next().catch(lost); !line.done; line = await lines.next().catch(lost)) {
    signal?.throwIfAborted();
    message = JSON.parse(line.value);
    if (message?.error) throw new Error(message.error);
    hear?.(message);
  }
  signal?.throwIfAborted();
  return message;
}

/** At most one call at a time, for whatever it is that the page now wants to know about. */
export class Errand {
  /** @type {unknown} */
  #subject = null;
  #controller = new AbortController();

  /** Gives up the running call and starts `work`, unless `subject` is the same. `null` starts nothing.
   * @type {(subject: unknown, work?: (signal: AbortSignal) => void) => void} */
  want(subject, work) {
    if (subject === this.#subject) return;
    this.#controller.abort();
    [this.#subject, this.#controller] = [subject, new AbortController()];
    if (subject !== null) work?.(this.#controller.signal);
  }
}

/** @type {() => void} */
export function keepInTouch() {
  const again = () => setTimeout(keepInTouch, PING_MILLISECONDS);
  call("ping", {}).then(again, again);
}
