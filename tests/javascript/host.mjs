// A static host as plain as any: it compresses text, answers conditional requests, and sends no special headers.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { crc32, gzipSync } from "node:zlib";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".wasm": "application/wasm" };

/** Serves `folder` under `/games/`. `host.change` may replace a file's bytes, and `host.posted` gives what a page posts. */
export async function serve(folder) {
  const host = { bytes: 0, paths: [], change: (path, content) => content };
  const packed = new Map();
  const server = createServer(async (request, response) => {
    if (request.method === "POST") return server.emit("posted", await text(request), response.end());
    const path = new URL(request.url, host.address).pathname.replace(/^\/games\//, "").replace(/^$|\/$/, "$&index.html");
    host.paths.push(path);
    const content = host.change(path, await readFile(join(folder, path)).catch(() => null));
    if (!content) return response.writeHead(404).end();
    const [etag, type] = [`"${crc32(content)}"`, TYPES[extname(path)]];
    if (request.headers["if-none-match"] === etag) return response.writeHead(304).end();
    if (type && !packed.has(etag)) packed.set(etag, gzipSync(content));
    const body = type ? packed.get(etag) : content;
    host.bytes += body.length;
    response.writeHead(200, { etag, "content-type": type ?? "application/octet-stream", ...(type && { "content-encoding": "gzip" }) }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}/games/`;
  host.posted = async () => (await once(server, "posted"))[0];
  host.stop = () => server.close().closeAllConnections();
  return host;
}
