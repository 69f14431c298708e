// A plain static host on a free loopback port, with the built site under a sub-path.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const site = process.env.INAROW_STATIC ?? "";
if (!site) throw new Error("INAROW_STATIC must name the folder that web/build-static wrote");

const subPath = "/someone/inarow/";
/** It knows no type for WebAssembly, as old hosts do not. @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function startHost() {
  /** Files that replace the built ones, or null for one that is missing. @type {Map<string, string | null>} */
  const changed = new Map();
  /** Files of which only the start is ever sent. @type {Set<string>} */
  const stalled = new Set();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.slice(subPath.length) || "index.html";
    const body = changed.has(name) ? changed.get(name) : await readFile(join(site, name)).catch(() => null);
    if (!body || !pathname.startsWith(subPath)) response.writeHead(404).end();
    else if (stalled.has(name)) response.writeHead(200).write(body.slice(0, 1000));
    else response.writeHead(200, { "Content-Type": types[extname(name)] ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${port}${subPath}`, changed, stalled, stop };
}
