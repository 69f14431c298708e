// The real server on a free loopback port, and real Chromium to visit it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const program = process.env.INAROW ?? fileURLToPath(new URL("../../build/inarow", import.meta.url));
const patienceMs = 60_000;

const serverArguments = ["serve", "--port", "0", "--threads", "1", "--memory", "1G", "--no-cache"];
const server = spawn(program, serverArguments, { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
export const origin = new URL(String(await once(server.stdout, "data")).trim()).origin;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});

export async function shutDown() {
  await browser.close();
  server.kill();
}

/** @param {string} question Such as "count?board=3x3". */
export const api = async (question) => (await fetch(`${origin}/api/v1/${question}`)).json();

/** What a command that the server named prints. @param {string} command */
export function outputOf(command) {
  const PATH = `${dirname(program)}:${process.env.PATH}`;
  const line = command.startsWith("inarow solve") ? `${command} --no-cache` : command;
  return execFileSync("sh", ["-c", line], { encoding: "utf8", env: { PATH } });
}

/** Waits until `read` gives `wanted`. @param {() => unknown} read @param {unknown} wanted */
export async function until(read, wanted) {
  const deadline = Date.now() + patienceMs;
  let got = await read();
  while (!isDeepStrictEqual(got, wanted) && Date.now() < deadline) {
    await sleep(40);
    got = await read();
  }
  assert.deepEqual(got, wanted);
}

/**
 * Opens `path` for `steps`, and fails if the page throws, breaks its policy or asks another host.
 * @param {string} path
 * @param {(page: Page) => Promise<void>} steps
 * @param {import("playwright-core").BrowserContextOptions} options
 */
export async function visit(path, steps, options = {}) {
  const context = await browser.newContext({ locale: "en-GB", reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(patienceMs);
  /** @type {string[]} */
  const faults = [];
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => request.url().startsWith(`${origin}/`) || faults.push(request.url()));
  page.on("console", (message) => {
    const isRefusal = message.location().url.includes("/api/v1/") || message.text().includes("DISCONNECTED");
    if (message.type() === "error" && !isRefusal) faults.push(message.text());
  });
  try {
    await page.goto(origin + path);
    await steps(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** The stones on show, top row first. @param {Page} page @param {string} selector */
export function stonesIn(page, selector) {
  return page
    .locator(`${selector} .cell .stone`)
    .evaluateAll((stones) => stones.map((stone) => stone.dataset.stone).join(""));
}

/** @param {Page} page @param {string} name */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @param {Page} page @param {string} name */
export const inAddress = (page, name) => new URL(page.url()).searchParams.get(name);
