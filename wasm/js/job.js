// The call that a worker is running, as the WebAssembly module sees it.
//
// A worker reads no messages while it searches, so a stop has to reach it some other way. That is a flag
// in shared memory where there is any. A page has none without special headers, so there the flag is the
// address of a blob: the worker keeps reading it, and the page revokes it.

/** @typedef {Int32Array | string} Flag */

/** The least time between two reads of a blob. */
const POLL_MILLISECONDS = 20;
/** Reading takes no more than one part in this many of the time. */
const POLL_SHARE = 25;

/** @type {{flag: Flag, hear: (json: string) => void, nextPoll: number} | undefined} */
let job;

/** @type {() => Flag} */
export function newFlag() {
  if (globalThis.SharedArrayBuffer && globalThis.crossOriginIsolated !== false) return new Int32Array(new SharedArrayBuffer(4));
  // Without a type, Firefox would parse it as XML, and complain.
  return URL.createObjectURL(new Blob(["."], { type: "text/plain" }));
}

/** Stops the job of a flag, or frees the flag of a job that has ended.
 * @type {(flag: Flag) => void} */
export const raise = (flag) => void (typeof flag === "string" ? URL.revokeObjectURL(flag) : Atomics.store(flag, 0, 1));

/** @type {(flag: Flag) => boolean} */
function isRaised(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) !== 0;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** Where a policy forbids reading blobs, every search would seem to have been stopped.
 * @type {(unraised: Flag) => void} */
export function checkFlags(unraised) {
  if (isRaised(unraised)) throw new Error("a search could not be stopped: the Content-Security-Policy must allow connect-src blob:");
}

/** @type {(flag: Flag, hear: (json: string) => void) => void} */
export function begin(flag, hear) {
  job = { flag, hear, nextPoll: performance.now() + POLL_MILLISECONDS };
}

/** @type {() => boolean} */
export function isStopped() {
  if (typeof job?.flag !== "string") return job !== undefined && isRaised(job.flag);
  const now = performance.now();
  if (now < job.nextPoll) return false;
  if (job.nextPoll < 0 || isRaised(job.flag)) {
    job.nextPoll = -1;
    return true;
  }
  job.nextPoll = now + Math.min(10 * POLL_MILLISECONDS, Math.max(POLL_MILLISECONDS, POLL_SHARE * (performance.now() - now)));
  return false;
}

/** @type {(json: string) => void} */
export const tell = (json) => job?.hear(json);
