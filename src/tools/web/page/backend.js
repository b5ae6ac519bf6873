// Requests to the back end, whether that is a server or a worker, and whether it is still there.

import { isPublic, request } from "./transport.js";

/** @import { Answers, Body, Inputs, Progress } from "./types.js" */

const PING_MILLISECONDS = 2000;

export const connection = { isUp: true, onChange: () => {} };

/** @type {(error: unknown) => boolean} */
export const isOffline = (error) => error instanceof DOMException && error.name === "NetworkError";

/** @type {(isUp: boolean) => void} */
function setUp(isUp) {
  if (connection.isUp === isUp) return;
  connection.isUp = isUp;
  connection.onChange();
}

/** A line of JSON, and then the bytes of the files that it lists. Only those go in a `Blob`, since to make
 * one the page has to wait for another process.
 * @type {(input: object) => Body} */
function bodyOf(input) {
  /** @type {Blob[]} */
  const files = [];
  const line = `${JSON.stringify(input, (key, value) => (key === "blobs" ? void files.push(...(value ?? [])) : value))}\n`;
  return files.length > 0 ? new Blob([line, ...files]) : new TextEncoder().encode(line);
}

/**
 * Waits for the answer to a request. `hear` gets its progress, and nothing once `signal` has given it
 * up, which also stops the work.
 * @template {keyof Inputs} Name
 * @param {Name} name
 * @param {Inputs[Name]} input
 * @param {{signal?: AbortSignal, hear?: (progress: Progress[Name]) => void}} options
 * @returns {Promise<Answers[Name]>}
 */
export async function call(name, input, { signal, hear } = {}) {
  try {
    const answer = await request(name, bodyOf(input), signal, (progress) => signal?.aborted || hear?.(progress));
    setUp(true);
    signal?.throwIfAborted();
    return answer;
  } catch (error) {
    if (isOffline(error)) setUp(false);
    throw error;
  }
}

/** The first game of a text.
 * @type {(text: string) => Promise<Answers["open"]>} */
export const openText = (text) => call("open", { source: { text }, rules: null, number: 1 });

/** At most one request at a time, for whatever it is that the page now wants to know about. */
export class Task {
  /** @type {unknown} */
  #subject = null;
  #controller = new AbortController();

  /** Gives up the running request and starts `work`, unless `subject` is the same. `null` starts nothing.
   * @type {(subject: unknown, work?: (signal: AbortSignal) => void) => void} */
  want(subject, work) {
    if (subject === this.#subject) return;
    this.#controller.abort();
    [this.#subject, this.#controller] = [subject, new AbortController()];
    if (subject !== null) work?.(this.#controller.signal);
  }
}

/** @type {() => void} */
export function watchServer() {
  const again = () => setTimeout(watchServer, PING_MILLISECONDS);
  if (!isPublic) call("hello", {}).then(again, again);
}
