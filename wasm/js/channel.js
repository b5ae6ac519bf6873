// The way to one worker. Calls take turns, and a worker that has crashed is replaced.

import { newFlag, raise } from "./job.js";
import { nodeModule } from "./system.js";

/**
 * @import { Flag } from "./job.js"
 * @typedef {Uint8Array | Blob} Body
 * @typedef {{module: WebAssembly.Module, role: "analyst" | "board", flag: Flag}} Start
 * @typedef {{name: string, body: Body, flag: Flag}} Call
 * @typedef {{progress: string} | {answer: string} | {fault: string, isFatal: boolean}} Reply
 * @typedef {{postMessage(message: Start | Call): void, terminate(): unknown, ref?(): void, unref?(): void}} AnyWorker
 * @typedef {{signal?: AbortSignal, hear?: (progress: any) => unknown}} Watch
 */

/** @type {(hear: (reply: Reply) => void) => AnyWorker} */
function spawn(hear) {
  /** @type {(cause: string) => void} */
  const fail = (cause) => hear({ fault: `the engine's worker failed: ${cause}`, isFatal: true });
  const threads = nodeModule("worker_threads");
  if (threads) {
    // The flags of the process, such as `--input-type`, may not suit a worker.
    const thread = new threads.Worker(new URL(import.meta.url.replace(/[^/]*$/, "worker.js")), { execArgv: [] });
    return thread.on("message", hear).on("error", (/** @type {Error} */ error) => fail(error.message));
  }
  // Bundlers find the file by this very spelling.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }) => hear(data));
  worker.addEventListener("error", ({ message }) => fail(message ?? "worker.js cannot be loaded"));
  return worker;
}

export class Channel {
  /** @type {Omit<Start, "flag">} */
  #start;
  /** @type {AnyWorker | undefined} */
  #worker;
  /** @type {((reply: Reply) => void) | undefined} */
  #listener;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** What a new worker has to be told.
   * @type {[string, Body][]} */
  #settings = [];
  #closed = new AbortController();

  /**
   * @param {Start["module"]} module
   * @param {Start["role"]} role
   */
  constructor(module, role) {
    this.#start = { module, role };
  }

  /** Gives the parsed answer. If `hear` returns true, the work ends with what it has.
   * @type {(name: string, body: Body, watch?: Watch) => Promise<any>} */
  call(name, body, { signal, hear } = {}) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const [failed, enough] = [new AbortController(), new AbortController()];
      const giveUp = () => failed.abort(signal?.reason);
      signal?.addEventListener("abort", giveUp);
      failed.signal.addEventListener("abort", () => {
        reject(failed.signal.reason);
        enough.abort();
      });
      /** @type {(json: string) => void} */
      const pass = (json) => {
        try {
          if (!enough.signal.aborted && hear?.(JSON.parse(json)) === true) enough.abort();
        } catch (error) {
          failed.abort(error);
        }
      };
      this.#queue = this.#queue
        .then(async () => {
          if (!enough.signal.aborted) await this.#ready();
          if (!enough.signal.aborted) resolve(await this.#exchange({ name, body }, enough.signal, pass));
        })
        .catch(reject)
        .finally(() => signal?.removeEventListener("abort", giveUp));
    });
  }

  /** A call whose effect outlasts a crash.
   * @type {(name: string, body: Body) => Promise<void>} */
  async set(name, body) {
    await this.call(name, body);
    this.#settings.push([name, body]);
  }

  /** @type {() => void} */
  close() {
    this.#closed.abort(new Error("the engine is closed"));
    this.#listener?.({ fault: this.#closed.signal.reason.message, isFatal: true });
    this.#discard();
  }

  /** @type {() => void} */
  #discard() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  /** @type {() => Promise<void>} */
  async #ready() {
    this.#closed.signal.throwIfAborted();
    if (this.#worker) return;
    const worker = (this.#worker = spawn((reply) => worker === this.#worker && this.#hear(reply)));
    try {
      await this.#exchange(this.#start);
      for (const [name, body] of this.#settings) await this.#exchange({ name, body });
    } catch (error) {
      this.#discard();
      throw error;
    }
  }

  /** @type {(reply: Reply) => void} */
  #hear(reply) {
    this.#listener?.(reply);
    if ("fault" in reply && reply.isFatal) this.#discard();
  }

  /** @type {(message: Omit<Start, "flag"> | Omit<Call, "flag">, stop?: AbortSignal, hear?: (json: string) => void) => Promise<any>} */
  #exchange(message, stop, hear) {
    this.#closed.signal.throwIfAborted();
    const [worker, flag] = [this.#worker, newFlag()];
    stop?.addEventListener("abort", () => raise(flag));
    return new Promise((resolve, reject) => {
      this.#listener = (reply) => {
        if ("progress" in reply) hear?.(reply.progress);
        else if ("answer" in reply) resolve(JSON.parse(reply.answer));
        else reject(new Error(reply.fault));
      };
      // Node waits for a worker only while it has work.
      worker?.ref?.();
      worker?.postMessage({ ...message, flag });
    }).finally(() => {
      this.#listener = undefined;
      worker?.unref?.();
      raise(flag);
    });
  }
}
