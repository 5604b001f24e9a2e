// Serves the built site on this machine only, with no special headers.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = fileURLToPath(new URL("../../dist", import.meta.url));

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * @param {string} folder
 * @param {string} url
 */
async function find(folder, url) {
  const path = decodeURIComponent(new URL(url, "http://localhost").pathname);
  const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
  if (!file.startsWith(join(folder, sep))) throw new Error("outside the folder");
  return { type: TYPES[extname(file)] ?? "application/octet-stream", body: await readFile(file) };
}

/**
 * @param {string} folder
 * @param {number} port 0 takes any that is free.
 */
export async function serve(folder, port = 0) {
  const server = createServer((request, response) => {
    find(folder, request.url ?? "/").then(
      ({ type, body }) =>
        response.writeHead(200, { "content-type": type, "cache-control": "no-cache" }).end(body),
      () => response.writeHead(404).end("Not found"),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://localhost:${address.port}/`, close: () => server.close().closeAllConnections() };
}
