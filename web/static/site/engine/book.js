// The book of 12 stones, which is too large for the first load. No question waits for it: until it is here,
// and where it cannot be had, a search gives the same scores.

const address = new URL("7x6-12.opening", import.meta.url).href;
/** Filled in by assemble.js, if the site has the book. Other bytes, such as a host's page for errors, are refused. */
const integrity = "";
const retryMs = 60_000;

/** @type {Uint8Array | undefined} */
let book;
let nextTry = 0;

// A browser may have no cache for a page, or no room in it.
const ignore = () => undefined;

/** Keeps it apart from the service worker's files, so that it outlasts a release. */
async function load() {
  const cache = await globalThis.caches?.open(`inarow-book ${address}`).catch(ignore);
  const key = `${address}?${encodeURIComponent(integrity)}`;
  const kept = await cache?.match(key).catch(ignore);
  if (kept) return kept.arrayBuffer();
  const response = await fetch(address, { cache: "no-cache", integrity });
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  const bytes = await response.arrayBuffer();
  await cache?.delete(address, { ignoreSearch: true }).catch(ignore);
  await cache?.put(key, new Response(bytes)).catch(ignore);
  return bytes;
}

export const bookAtHand = () => book;

export function fetchBook() {
  if (!integrity || performance.now() < nextTry) return;
  nextTry = Infinity;
  load().then(
    (bytes) => (book = new Uint8Array(bytes)),
    () => (nextTry = performance.now() + retryMs),
  );
}
