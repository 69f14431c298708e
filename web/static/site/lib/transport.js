// The page's only way to an answer. In the static build, that is the library itself, in workers.
import { keepForOffline, useNewestRelease } from "../engine/offline.js";
import { Pool } from "../engine/pool.js";

/** The code of the failure when `ask` rejects. */
export const unreachable = "not_loaded";

// Only some browsers tell the device's memory, in GiB. The long jobs together get half of it.
const deviceGiB = Math.min(/** @type {{deviceMemory?: number}} */ (navigator).deviceMemory ?? 4, 8);
const limits = { longJobs: 4, memoryBytes: (deviceGiB * 2 ** 30) / 8, timeMs: 10 * 60_000 };

const newWorker = () => new Worker(new URL("../engine/worker.js", import.meta.url), { type: "module" });

// A browser may forbid service workers, or be offline. The page works on.
const ignore = () => {};

/** A slow download goes on, and one that gets nothing for this long has failed. */
const stallMs = 20_000;

/** @param {URL} address */
async function download(address) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), stallMs);
  const watch = new TransformStream({
    transform(piece, pieces) {
      clearTimeout(timer);
      timer = setTimeout(() => stop.abort(), stallMs);
      pieces.enqueue(piece);
    },
  });
  try {
    const response = await fetch(address, { signal: stop.signal });
    if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
    return await new Response(response.body?.pipeThrough(watch)).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

async function startPool() {
  // Compiling the response itself would need a content type that not every host sends.
  const compiled = await WebAssembly.compile(
    await download(new URL("../engine/inarow.wasm", import.meta.url)),
  );
  keepForOffline().catch(ignore);
  return new Pool(compiled, limits, newWorker);
}

/** @type {Promise<Pool> | undefined} */
let pool;

/** After a failed download, the next question tries again. */
function loadedPool() {
  pool ??= startPool().catch((error) => {
    pool = undefined;
    throw error;
  });
  return pool;
}

useNewestRelease().catch(ignore);
loadedPool().catch(ignore);

/**
 * Resolves to the API's document: an answer, or `{error}`. Rejects only when `signal` aborts, which
 * stops the work, or when the library cannot be loaded.
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {import("../engine/pool.js").Watcher} watcher
 * @returns {Promise<any>}
 */
export async function ask(route, parameters, watcher) {
  watcher.signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => reject(watcher.signal.reason);
    watcher.signal.addEventListener("abort", abort);
    loadedPool()
      .then((loaded) => loaded.ask(route, parameters, watcher))
      .then(resolve, reject)
      .finally(() => watcher.signal.removeEventListener("abort", abort));
  });
}
