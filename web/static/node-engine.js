// A built site's library under Node, for the tests and the benchmark.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { startEngine } from "./site/engine/engine.js";

/**
 * Its `ask` answers a question such as "count?board=3x3".
 * @param {string} site
 * @param {() => void} [onWantsBook] With this it goes without the large book, as a page does at first.
 */
export async function engineOf(site, onWantsBook) {
  // Node would read the file as CommonJS, since no package.json lies beside it.
  const script = await readFile(join(site, "engine/inarow.js"), "base64");
  const { default: load } = await import(`data:text/javascript;base64,${script}`);
  const wasm = new Uint8Array(await readFile(join(site, "engine/inarow.wasm")));
  const engine = await startEngine(load, await WebAssembly.compile(wasm));
  const book = join(site, "engine/7x6-12.opening");
  if (!onWantsBook && existsSync(book)) engine.giveBook(await readFile(book));
  const ignore = () => {};
  const ask = (/** @type {string} */ question) => {
    const { pathname, searchParams } = new URL(question, "file:///");
    const job = { route: pathname.slice(1), parameters: [...searchParams] };
    return engine.ask({ ...job, memoryBytes: 2 ** 30, timeMs: 10 * 60_000 }, ignore, onWantsBook ?? ignore);
  };
  return { ask, giveBook: engine.giveBook };
}
