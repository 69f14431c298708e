// A plain static host on a free loopback port, with the built site under a sub-path.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A site with stand-in.js for its library. @param {string} [book] The text of its large book. */
export function standInSite(book) {
  const build = mkdtempSync(join(tmpdir(), "inarow-site-"));
  process.on("exit", () => rmSync(build, { recursive: true }));
  copyFileSync(new URL("stand-in.js", import.meta.url), join(build, "inarow.js"));
  writeFileSync(join(build, "inarow.wasm"), "\0asm\x01\0\0\0"); // The empty module.
  writeFileSync(join(build, "licences.txt"), "None");
  if (book) writeFileSync(join(build, "book"), book);
  const assemble = fileURLToPath(new URL("../assemble.js", import.meta.url));
  execFileSync(process.execPath, [assemble, build, join(build, "site"), join(build, "book")]);
  return join(build, "site");
}

/** The folder that web/build-static wrote, or else a stand-in. */
export const site = process.env.INAROW_STATIC ?? standInSite();

const subPath = "/someone/inarow/";
/** It knows no type for WebAssembly, as old hosts do not. @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function startHost(folder = site) {
  /** Files that replace the built ones, or null for one that is missing. @type {Map<string, string | null>} */
  const changed = new Map();
  /** Files of which only the start is ever sent. @type {Set<string>} */
  const stalled = new Set();
  /** @type {string[]} */
  const asked = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.slice(subPath.length) || "index.html";
    asked.push(name);
    const body = changed.has(name) ? changed.get(name) : await readFile(join(folder, name)).catch(() => null);
    if (!body || !pathname.startsWith(subPath)) response.writeHead(404).end();
    else if (stalled.has(name)) response.writeHead(200).write(body.slice(0, 1000));
    else response.writeHead(200, { "Content-Type": types[extname(name)] ?? "text/plain" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${port}${subPath}`, changed, stalled, asked, stop };
}
