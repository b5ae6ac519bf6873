// What differs between Node and a browser, apart from workers.

/** Gives a module of Node, unseen by bundlers; nothing in a browser.
 * @type {(name: string) => any} */
export const nodeModule = (name) => /** @type {any} */ (globalThis).process?.getBuiltinModule?.(name);

/** Reads a file of the package.
 * @type {(url: URL) => Promise<Blob>} */
export async function load(url) {
  try {
    if (url.protocol === "file:" && nodeModule("fs")) return new Blob([await nodeModule("fs").promises.readFile(url)]);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Many servers answer with their front page for any file that they lack.
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the server sent a web page in its place");
    return await response.blob();
  } catch (error) {
    throw new Error(`cannot load ${url}: ${/** @type {Error} */ (error).message}`, { cause: error });
  }
}

/** @type {() => Promise<WebAssembly.Module>} */
export const compile = async () => WebAssembly.compile(await (await load(new URL("./native_bg.wasm", import.meta.url))).arrayBuffer());

/** Says why the module threw an exception that was no refusal.
 * @type {(error: unknown) => string} */
export function crashOf(error) {
  // A panic has a message of its own, so only a failed allocation comes to `unreachable`.
  return /^RuntimeError: unreachable|invalid malloc/i.test(String(error)) ? "the engine ran out of memory" : `the engine failed: ${error}`;
}
