// A worker: it runs the module, one call at a time, and fetches the weights that a call turns out to need.

import { begin, checkFlags } from "./job.js";
import init, { Analyst, Board, MissingFile } from "./native.js";
import { crashOf, load, nodeModule } from "./system.js";

/** @import { Call, Reply, Start } from "./channel.js" */

/** @type {MessagePort} */
const port = nodeModule("worker_threads")?.parentPort ?? globalThis;
/** @type {(reply: Reply) => void} */
const send = (reply) => port.postMessage(reply);

/** @type {Analyst | Board} */
let backEnd;

/** @type {(start: Start) => Promise<string>} */
async function start({ module, role, flag }) {
  checkFlags(flag);
  await init({ module_or_path: module }).catch((error) => {
    throw new Error(error instanceof RangeError ? "there is too little memory to start the engine" : crashOf(error));
  });
  backEnd = role === "board" ? new Board(crypto.getRandomValues(new Uint32Array(1))[0]) : new Analyst();
  return "null";
}

/** The files are gzip under another name, which no server unpacks or packs again.
 * @type {(name: string) => Promise<Uint8Array>} */
async function loadData(name) {
  const packed = await load(new URL(`./data/${name}.bin`, import.meta.url));
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  try {
    return new Uint8Array(await unpacked.arrayBuffer());
  } catch (error) {
    throw new Error(error instanceof RangeError ? `there is too little memory for ${name}` : `${name} is damaged`, { cause: error });
  }
}

class Crash extends Error {}

/** @type {<T>(work: () => T) => T | MissingFile} */
function attempt(work) {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof MissingFile) return thrown;
    throw typeof thrown === "string" ? new Error(thrown) : new Crash(crashOf(thrown));
  }
}

/** @type {(call: Call) => Promise<string>} */
async function answer({ name, body, flag }) {
  const bytes = body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : body;
  for (;;) {
    begin(flag, (progress) => send({ progress }));
    const outcome = attempt(() => backEnd.answer(name, bytes));
    if (typeof outcome === "string") return outcome;
    const data = await loadData(outcome.name);
    attempt(() => outcome.supply(data));
  }
}

port.addEventListener("message", ({ data }) =>
  ("module" in data ? start(data) : answer(data)).then(
    (json) => send({ answer: json }),
    (error) => send({ fault: error.message, isFatal: error instanceof Crash }),
  ),
);
