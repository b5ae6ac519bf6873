// Lays out the npm package or the static site: `node wasm/build.mjs package|site NATIVE FOLDER`, from the
// repository's root. NATIVE is the folder that wasm-bindgen has filled.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const [kind, native, folder] = process.argv.slice(2);
/** The part of `wasm/js` that the site needs. */
const WORKER_FILES = ["channel.js", "job.js", "system.js", "worker.js"];
const SITE_HEAD = `<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="icon.png">
<meta name="theme-color" content="#2c7a4f">
<meta http-equiv="Content-Security-Policy" content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'">
`;

/** @type {(from: string, to: string, filter?: (path: string) => boolean) => void} */
const copy = (from, to, filter) => cpSync(from, join(folder, to), { recursive: true, filter });
/** @type {(path: string) => boolean} */
const isNoTypes = (path) => !path.endsWith(".d.ts");

/** @type {(to: string) => void} */
function packData(to) {
  mkdirSync(join(folder, to), { recursive: true });
  for (const name of readdirSync("data").filter((file) => /\.(weights|book)$/.test(file))) {
    writeFileSync(join(folder, to, `${name}.bin`), gzipSync(readFileSync(join("data", name))));
  }
}

/** @type {(text: string, mark: string, replacement: string) => string} */
function filled(text, mark, replacement) {
  if (!text.includes(mark)) throw new Error(`nothing has the place of ${mark}`);
  return text.replace(mark, () => replacement);
}

/** @type {() => void} */
function layOutPackage() {
  copy("wasm/js", ".");
  copy(native, ".", (path) => !path.endsWith(".wasm.d.ts"));
  copy("docs/javascript.md", "README.md");
  packData("data");
  const version = readFileSync("Cargo.toml", "utf8").match(/^version = "(.+)"/m)?.[1];
  const { name, ...rest } = JSON.parse(readFileSync("wasm/package.json", "utf8"));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name, version, ...rest }, null, 2));
}

/** @type {() => void} */
function layOutSite() {
  for (const part of ["web/page", "output/drawing"]) copy(`src/tools/${part}`, part, (path) => isNoTypes(path) && !/\.(rs|html)$/.test(path));
  writeFileSync(join(folder, "index.html"), filled(readFileSync("src/tools/web/page/index.html", "utf8"), "<title>", `${SITE_HEAD}<title>`));
  copy("wasm/site/transport.js", "web/page/transport.js");
  for (const name of ["icon.png", "manifest.webmanifest"]) copy(`wasm/site/${name}`, name);
  for (const name of WORKER_FILES) copy(`wasm/js/${name}`, `engine/${name}`);
  copy(native, "engine", isNoTypes);
  packData("engine/data");

  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
  const files = paths.filter((path) => statSync(join(folder, path)).isFile()).toSorted();
  /** @type {(path: string) => string} */
  const digest = (path) => `sha256-${createHash("sha256").update(readFileSync(join(folder, path))).digest("base64")}`;
  const list = JSON.stringify(Object.fromEntries(files.map((path) => [path, digest(path)])), null, 2);
  const version = createHash("sha256").update(list).digest("hex").slice(0, 16);
  const script = filled(readFileSync("wasm/site/service-worker.js", "utf8"), "const FILES = {};", `const FILES = ${list};`);
  writeFileSync(join(folder, "service-worker.js"), filled(script, 'const VERSION = "";', `const VERSION = "${version}";`));
}

rmSync(folder, { recursive: true, force: true });
if (kind === "site") layOutSite();
else layOutPackage();
