// Keeps the whole site for use offline. A new release takes over once all tabs of the old one are closed,
// so that no page mixes the files of two.

/** The build fills these in: each file with its digest, and a digest of them all.
 * @type {Record<string, string>} */
const FILES = {};
const VERSION = "";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (globalThis));
const { scope } = worker.registration;
// Other sites may share the origin, and so its caches.
const PREFIX = `outflank ${scope} `;

/** @type {() => Promise<void>} */
async function keepAll() {
  // A digest refuses the old file that a cache on the way may still hold. Some hosts add to web pages.
  const requests = Object.entries(FILES).map(([path, digest]) =>
    path === "index.html" ? new Request(scope, { cache: "no-cache" }) : new Request(scope + path, { cache: "no-cache", integrity: digest }),
  );
  await (await caches.open(PREFIX + VERSION)).addAll(requests);
}

/** @type {() => Promise<void>} */
async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @type {(request: Request) => Promise<Response>} */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(`${scope}index.html`, scope);
  return (await caches.match(address, { cacheName: PREFIX + VERSION, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepAll()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(scope)) event.respondWith(answer(event.request));
});
