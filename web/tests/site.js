// Where the tests find the page: the real server behind a relay that can be slow or lost, or the static
// build that INAROW_STATIC names, under a sub-path. Both are on loopback. With INAROW_PAGE, the
// relay takes the page's files from that folder, so that an edit needs no build.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, request } from "node:http";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {import("node:http").RequestListener} Listener
 * @typedef {{status: number, headers: Record<string, string>, body: Buffer}} File
 */

const program = process.env.INAROW ?? fileURLToPath(new URL("../../build/inarow", import.meta.url));
const folder = process.env.INAROW_STATIC;
const pageFolder = process.env.INAROW_PAGE;
const subPath = "/some/where/";
const preludeName = "prelude.js";
/** @type {Record<string, string>} */
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
/** @type {import("node:http").Server[]} */
const fronts = [];

/** The options of a test that needs the relay. */
export const withServer = { skip: !!folder && "the static build has no server" };

/** The line between the page and the server. */
export const line = {
  /** Each question that was asked, and whether the page still waits for it. @type {{url: string, open: boolean}[]} */
  asked: [],
  /** Questions that match wait until `release`. @type {RegExp | undefined} */
  slow: undefined,
  lost: false,
  /** Files that match are not found. @type {RegExp | undefined} */
  missing: undefined,
  /** The script that runs before the page's own. */
  prelude: "",
  /** @type {(() => void)[]} */
  waiting: [],
  release() {
    line.slow = line.missing = undefined;
    line.lost = false;
    line.waiting.splice(0).forEach((forward) => forward());
  },
  open: () => line.asked.filter(({ open }) => open).map(({ url }) => url),
};

/** @returns {Promise<Listener>} */
async function relay() {
  const options = ["serve", "--port", "0", "--threads", "1", "--memory", "1G", "--no-cache"];
  const server = spawn(program, options, { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const { origin } = new URL(String(await once(server.stdout, "data")).trim());
  server.unref();
  server.stdout.destroy();

  /** @type {Map<string, File>} */
  const files = new Map();
  /** The server's files are fetched once. @param {string} path */
  async function fileAt(path) {
    const response = await fetch(origin + path);
    const headers = Object.fromEntries(response.headers);
    const name = headers["content-type"]?.startsWith("text/html") ? "index.html" : path;
    const onDisk = pageFolder && (await fileIn(pageFolder, name));
    const file = onDisk || {
      status: response.status,
      headers,
      body: Buffer.from(await response.arrayBuffer()),
    };
    if (name === "index.html") file.headers = headers;
    files.set(path, file);
    return file;
  }

  return async ({ url = "/", headers }, reply) => {
    const { pathname } = new URL(url, origin);
    const isQuestion = pathname.startsWith("/api/");
    const isRedirected = /.\/$/.test(pathname);
    if (!isQuestion && !isRedirected)
      return send(reply, pathname, files.get(pathname) ?? (await fileAt(pathname)));
    const entry = { url: decodeURIComponent(url), open: true };
    reply.on("close", () => (entry.open = false));
    function forward() {
      if (!entry.open) return;
      const onward = request(origin + url, { headers }, (answer) => {
        answer.pipe(reply.writeHead(answer.statusCode ?? 502, answer.headers));
      });
      onward.on("error", () => reply.destroy()).end();
      reply.on("close", () => onward.destroy());
    }
    if (isRedirected) return forward();
    line.asked.push(entry);
    if (line.lost) reply.destroy();
    else if (line.slow?.test(entry.url)) line.waiting.push(forward);
    else forward();
  };
}

/** @param {string} root @param {string} name @returns {Promise<File>} */
async function fileIn(root, name) {
  const body = await readFile(join(root, name)).catch(() => undefined);
  const headers = { "content-type": types[extname(name)] ?? "application/octet-stream" };
  return { status: body ? 200 : 404, headers, body: body ?? Buffer.of() };
}

/** Puts the test's own script first in the page. @param {import("node:http").ServerResponse} reply @param {string} path @param {File} file */
function send(reply, path, { status, headers, body }) {
  const fresh = { "cache-control": "no-store" };
  if (path.endsWith(preludeName))
    return void reply.writeHead(200, { "content-type": types[".js"], ...fresh }).end(line.prelude);
  if (line.missing?.test(path)) return void reply.writeHead(404, fresh).end();
  const isPage = headers["content-type"]?.startsWith("text/html");
  const sent = isPage
    ? Buffer.from(String(body).replace("<script", `<script src="${preludeName}"></script>$&`))
    : body;
  // The browser keeps the other files, since fetching them again is most of the cost of a visit.
  const keeping = isPage ? fresh : { "cache-control": "max-age=3600" };
  reply
    .writeHead(status, { ...headers, ...keeping, connection: "keep-alive", "content-length": sent.length })
    .end(sent);
}

/** @param {string} root @returns {Listener} */
const staticHost =
  (root) =>
  async ({ url = "/" }, reply) => {
    const { pathname } = new URL(url, "http://localhost");
    const name = pathname.startsWith(subPath) ? pathname.slice(subPath.length) || "index.html" : "nothing";
    send(reply, pathname, await fileIn(root, name));
  };

const listener = folder ? staticHost(folder) : await relay();

/** Each port is a site of its own to the browser, of which it has kept nothing. */
export async function openPort() {
  const front = createServer({ maxHeaderSize: 2 ** 17 }, listener).listen(0, "127.0.0.1");
  await once(front, "listening");
  fronts.push(front);
  const { port } = /** @type {import("node:net").AddressInfo} */ (front.address());
  return `http://127.0.0.1:${port}${folder ? subPath : "/"}`;
}

/** The page's address. */
export const site = await openPort();

export function closeSite() {
  for (const front of fronts) front.close().closeAllConnections();
}

/** What a command that the page showed prints as JSON. @param {string} command */
export function outputOf(command) {
  const PATH = `${dirname(program)}:${process.env.PATH}`;
  return JSON.parse(
    execFileSync("sh", ["-c", `${command} --format json --threads 1`], { encoding: "utf8", env: { PATH } }),
  );
}
