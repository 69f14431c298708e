// assemble.js BUILD SITE BOOK: lays site/ and the compiled library over the page, and lists them for offline
// use. If there is no file BOOK, the site goes without the large book.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const here = dirname(fileURLToPath(import.meta.url));
const [build = "", site = "", bookPath = ""] = process.argv.slice(2);

// The server sends its policy as a header, which a static host cannot be asked to do.
const policy =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'";

/** @type {Map<string, Buffer>} */
const files = new Map();

/** @param {string} folder */
function addFolder(folder) {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const path = join(folder, name);
    if (/\.(html|css|js|svg)$/.test(name) && statSync(path).isFile()) files.set(name, readFileSync(path));
  }
}

/** @param {string} name @param {string} old @param {string} replacement */
function edit(name, old, replacement) {
  const text = String(files.get(name));
  if (!text.includes(old)) throw new Error(`${name} lacks ${old}`);
  files.set(name, Buffer.from(text.replace(old, () => replacement)));
}

/** @param {Buffer} bytes */
const integrityOf = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("base64")}`;

addFolder(join(here, "../page"));
addFolder(join(here, "site"));
for (const name of ["inarow.js", "inarow.wasm"]) files.set(`engine/${name}`, readFileSync(join(build, name)));
files.set("licences.txt", readFileSync(join(build, "licences.txt")));
// book.js fetches and keeps this one, so the service worker and the first load go without it.
const book = existsSync(bookPath) ? readFileSync(bookPath) : undefined;
if (book) edit("engine/book.js", 'integrity = ""', `integrity = "${integrityOf(book)}"`);
const charset = '<meta charset="utf-8" />';
edit(
  "index.html",
  charset,
  `${charset}\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />
    <link rel="license" href="licences.txt" />`,
);

const version = createHash("sha256");
for (const [name, bytes] of files) version.update(name).update(integrityOf(bytes));
const kept = [...files].filter(([name]) => name !== "service-worker.js");
const release = {
  version: version.digest("hex"),
  files: Object.fromEntries(kept.map(([name, bytes]) => [name, integrityOf(bytes)])),
};
edit("service-worker.js", '{ version: "", files: {} }', JSON.stringify(release, null, 2));

let compressed = 0;
for (const [name, bytes] of files) {
  mkdirSync(dirname(join(site, name)), { recursive: true });
  writeFileSync(join(site, name), bytes);
  compressed += gzipSync(bytes).length;
}
if (book) writeFileSync(join(site, "engine/7x6-12.opening"), book);
console.log(`${site}: a first load of ${files.size} files, ${(compressed / 1e6).toFixed(2)} MB with gzip`);
