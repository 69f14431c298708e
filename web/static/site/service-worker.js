// Keeps one whole release of the site, so that it opens offline and never mixes the files of two.

/** Filled in by assemble.js. A browser installs this script again whenever its text changes.
 * @type {{version: string, files: Record<string, string>}} */
const release = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Caches belong to the whole host, which may carry other sites and other copies of this one.
const cachePrefix = `inarow ${scope} `;
const cacheName = cachePrefix + release.version;

/** Fetches what the cache lacks. Fails on a half-uploaded site, and the browser then tries again at the next visit. */
async function fill() {
  const cache = await caches.open(cacheName);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const copies = Object.entries(release.files).map(async ([name, hash]) => {
    if (kept.has(scope + name)) return;
    // Some hosts add to a page as they send it.
    const response = await fetch(name, { cache: "no-cache", integrity: name.endsWith(".html") ? "" : hash });
    if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
    // A copy forgets that the host redirected it, as some do index.html, which a navigation would refuse.
    await cache.put(name, new Response(response.body, response));
  });
  await Promise.all(copies);
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** Another open tab still needs the files of its own release. */
async function takeOverFromLoneTab() {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(scope)).length <= 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverFromLoneTab()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const name = address.slice(scope.length) || "index.html";
  if (!address.startsWith(scope) || !Object.hasOwn(release.files, name)) return;
  // A browser that is short of room may empty the cache and keep this script.
  if (event.request.mode === "navigate") event.waitUntil(fill().catch(() => {}));
  event.respondWith(caches.match(name, { cacheName }).then((kept) => kept ?? fetch(event.request)));
});
