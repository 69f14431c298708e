// Workers, limits and offline use, in Chromium. The main paths hold with the stand-in library too.
// web/tests has the page's own tests.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launch } from "puppeteer-core";
import { mainPath, otherPath } from "../../tests/select.js";
import { patienceMs, until } from "../../tests/until.js";
import { site, standInSite, startHost } from "./host.js";

/** @typedef {import("puppeteer-core").Page} Page */

const executablePath = process.env.INAROW_BROWSER_PATH;
const asRoot = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
const browser = await launch({
  executablePath,
  headless: executablePath?.endsWith("shell") ? "shell" : true,
  timeout: patienceMs,
  args: [...asRoot, "--disable-gpu", "--disable-quic", "--disable-component-update"],
});
after(() => browser.close());

const endless = "solve?board=9x7";

/** @param {string} name @param {(page: Page, host: Awaited<ReturnType<typeof startHost>>) => Promise<void>} steps */
function siteTest(name, steps, { test = mainPath, makeSite = () => site } = {}) {
  test(name, async () => {
    const host = await startHost(makeSite());
    const context = await browser.createBrowserContext();
    try {
      const page = await context.newPage();
      page.setDefaultTimeout(patienceMs);
      await steps(page, host);
    } finally {
      await context.close();
      host.stop();
    }
  });
}

/** Asks through the page's transport. `reported` is the first progress. @param {Page} page @param {string} question */
async function start(page, question) {
  const job = await page.evaluateHandle(async (text) => {
    const { ask } = await import(new URL("lib/transport.js", location.href).href);
    const [route, query] = text.split("?");
    const controller = new AbortController();
    let ended = Promise.resolve(/** @type {any} */ (null));
    const reported = new Promise((onProgress) => {
      const parameters = Object.fromEntries(new URLSearchParams(query));
      ended = ask(route, parameters, { signal: controller.signal, onProgress }).catch(String);
    });
    return { controller, reported, ended };
  }, question);
  return {
    reported: () => job.evaluate((held) => held.reported),
    ended: () => job.evaluate((held) => held.ended),
    cancel: () => job.evaluate((held) => held.controller.abort()),
  };
}

/** @param {Page} page @param {string} question */
const ask = async (page, question) => (await start(page, question)).ended();

const light = "count?board=3x3&connect=3";

/** @param {Page} page */
const answers = async (page) => assert.equal((await ask(page, light)).question.board, "3x3");

/** A view that asks nothing. */
const idle = "?view=play&values=off";

/** @param {Page} page @param {string} address */
async function openIdle(page, address) {
  await page.goto(address + idle);
  await page.waitForSelector("[data-busy=false]");
}

/** @param {Page} page */
const isKept = (page) => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated");

otherPath("the first load is at most 1.5 MB compressed", async () => {
  const paths = readdirSync(site, { recursive: true, encoding: "utf8" }).map((name) => join(site, name));
  const files = paths.filter((path) => statSync(path).isFile() && !path.endsWith(".opening"));
  assert.ok(files.some((path) => path.endsWith(".wasm")));
  assert.ok(files.reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0) <= 1.5e6);
});

otherPath("the site carries the licences of what is compiled into it", async () => {
  const notices = readFileSync(join(site, "licences.txt"), "utf8");
  for (const words of ["Niels Lohmann", "Boost Software License", "Yann Collet", "Emscripten authors"])
    assert.ok(notices.includes(words), words);
});

siteTest("a long job reports, lets light ones by, and ends when cancelled", async (page, host) => {
  await openIdle(page, host.address);
  const long = await start(page, endless);
  assert.ok((await long.reported()).elapsed_ms >= 100);
  await answers(page);
  const workers = page.workers().length;
  await long.cancel();
  assert.match(await long.ended(), /AbortError/);
  await until(() => page.workers().length < workers);
  await answers(page);
});

siteTest("a fifth long job is refused until one is cancelled", async (page, host) => {
  await openIdle(page, host.address);
  const jobs = [];
  for (let count = 0; count < 4; ++count) jobs.push(await start(page, endless));
  for (const job of jobs) await job.reported();
  assert.equal((await ask(page, endless)).error.code, "busy");
  await jobs[0]?.cancel();
  assert.ok(await (await start(page, endless)).reported());
});

siteTest(
  "work past a limit is refused with the command to run",
  async (page, host) => {
    await openIdle(page, host.address);
    for (const [question = "", code, command = ""] of [
      ["survey?board=6x6&black=12&white=12", "memory_limit", "inarow survey --board 6x6"],
      ["count?board=8x7&memory=8M", "memory_limit", "inarow count --board 8x7"],
      [`${endless}&time-limit=0.3`, "time_limit", "inarow solve --board 9x7"],
    ]) {
      const { error } = await ask(page, question);
      assert.equal(error.code, code, error.message);
      assert.ok(error.command_line.startsWith(command), error.command_line);
    }
    await answers(page);
  },
  { test: otherPath },
);

siteTest("a failed download of the library is tried again", async (page, host) => {
  host.changed.set("engine/inarow.wasm", null);
  await page.goto(host.address);
  assert.match(await ask(page, light), /status 404/);
  await page.waitForSelector("::-p-text(The program could not be loaded.)");
  host.changed.clear();
  await answers(page);
});

siteTest("it opens and answers with its host gone", async (page, host) => {
  await openIdle(page, host.address);
  await until(() => isKept(page));
  host.stop();
  for (const address of [`${idle}&lang=en#any`, `index.html${idle}`]) {
    await page.goto(host.address + address);
    await page.waitForSelector("button");
    await answers(page);
  }
});

siteTest(
  "it says why with its host gone",
  async (page, host) => {
    await openIdle(page, host.address);
    await until(() => isKept(page));
    host.stop();
    await page.goto(`${host.address}?view=play&board=4x4&connect=3&moves=223&computer=black&study=why`);
    await page.waitForSelector(".reasons .reason:not(:empty)");
  },
  { test: otherPath },
);

const bookName = "engine/7x6-12.opening";
const book = "The large book";
/** The book that the stand-in has when it is asked about nine stones. @param {Page} page */
const bookUsed = async (page) => (await ask(page, "solve?position=444444333")).book;

siteTest(
  "the large book is fetched once a question wants it, and kept for offline use",
  async (page, host) => {
    await openIdle(page, host.address);
    await until(() => isKept(page));
    await answers(page);
    assert.ok(!host.asked.includes(bookName));
    assert.equal(await bookUsed(page), "", "no question waits for it");
    await until(() => bookUsed(page), book);
    assert.equal(host.asked.filter((name) => name === bookName).length, 1);
    host.stop();
    await openIdle(page, host.address);
    await until(() => bookUsed(page), book);
  },
  { makeSite: () => standInSite(book) },
);

for (const [kind, ownBook] of [
  ["with", book],
  ["without", undefined],
]) {
  siteTest(
    `a site ${kind} the large book takes no other file for it`,
    async (page, host) => {
      host.changed.set(bookName, "<p>Some hosts answer every address with a page.");
      await openIdle(page, host.address);
      await bookUsed(page);
      await page.waitForNetworkIdle({ idleTime: 300 });
      assert.equal(host.asked.includes(bookName), !!ownBook);
      assert.equal(await bookUsed(page), "");
    },
    { makeSite: () => standInSite(ownBook) },
  );
}

siteTest("an offline copy that was lost is made again", async (page, host) => {
  const kept = () =>
    page.evaluate(async () => (await (await caches.open((await caches.keys())[0] ?? "")).keys()).length);
  await openIdle(page, host.address);
  await until(() => isKept(page));
  const files = await kept();
  await page.evaluate(async () => caches.delete((await caches.keys())[0] ?? ""));
  await openIdle(page, host.address);
  await until(kept, files);
  host.stop();
  await openIdle(page, host.address);
  await answers(page);
});

siteTest("a download of the library that stalls is given up, and tried again", async (page, host) => {
  host.stalled.add("engine/inarow.wasm");
  // Until the test says so, the page's long waits are short.
  await page.evaluateOnNewDocument(() => {
    const wait = setTimeout;
    const hurried = (/** @type {() => void} */ action, ms = 0) =>
      wait(action, window.name === "patient" ? ms : Math.min(ms, 500));
    Object.assign(globalThis, { setTimeout: hurried });
  });
  await page.goto(host.address);
  await page.waitForSelector("[data-failed]");
  host.stalled.clear();
  await page.evaluate(() => (window.name = "patient"));
  await page.click("[data-failed] button");
  await page.waitForSelector("[data-failed]", { hidden: true });
  await answers(page);
});

siteTest("a new release is taken whole, once no other tab needs the old one", async (page, host) => {
  const read = (/** @type {string} */ name) => readFileSync(join(site, name), "utf8");
  const hashOf = (/** @type {string} */ text) => createHash("sha256").update(text).digest("base64");
  const icon = (/** @type {Page} */ tab) => tab.evaluate(async () => (await fetch("icon.svg")).text());
  const [oldIcon, newIcon] = [read("icon.svg"), `${read("icon.svg")}<!-- new -->`];
  /** The state that a fetched release reaches. */
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const next = registration.installing ?? registration.waiting;
      while (next?.state === "installing") await new Promise((resolve) => (next.onstatechange = resolve));
      return next?.state;
    });
  await page.goto(host.address);
  await until(() => isKept(page));

  const script = read("service-worker.js").replace(hashOf(oldIcon), hashOf(newIcon));
  host.changed.set("service-worker.js", script.replace('"version": "', '"version": "new'));
  assert.equal(await update(), "redundant", "half of a release is not installed");
  host.changed.set("icon.svg", newIcon);
  assert.equal(await update(), "installed");

  const other = await page.browserContext().newPage();
  await other.goto(host.address);
  await answers(other);
  assert.deepEqual([await icon(page), await icon(other)], [oldIcon, oldIcon]);
  await other.close();

  await until(async () => {
    await page.reload().catch(() => {});
    await sleep(500);
    return (await icon(page).catch(() => "")) === newIcon; // the page reloads itself as it changes over
  });
  await until(async () => (await page.evaluate(() => caches.keys()).catch(() => [])).length === 1);
});
