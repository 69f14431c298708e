// WebKit, through WebKitGTK's WebDriver, behind the few calls of Puppeteer's that the tests use.
// It has a mouse and no finger, and needs a display, which web/check gives it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "./until.js";

/** WebDriver's names for keys. @type {Record<string, string>} */
const keyCodes = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Shift: "\uE008",
  Escape: "\uE00C",
  End: "\uE010",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

/** The driver cannot choose one itself. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @param {string} driverPath @param {number} patienceMs */
export async function launchWebKit(driverPath, patienceMs) {
  const home = mkdtempSync(join(tmpdir(), "inarow-webkit-"));
  mkdirSync(join(home, "gtk-3.0"));
  writeFileSync(join(home, "gtk-3.0/settings.ini"), "[Settings]\ngtk-enable-animations=false\n");
  const folders = { XDG_CONFIG_HOME: home, XDG_CACHE_HOME: home, XDG_DATA_HOME: home };
  const env = { ...process.env, ...folders, WEBKIT_DISABLE_COMPOSITING_MODE: "1", NO_AT_BRIDGE: "1" };
  const port = await freePort();
  const driver = spawn(driverPath, [`--port=${port}`], { env, stdio: "ignore" });
  process.on("exit", () => driver.kill());

  let base = `http://127.0.0.1:${port}`;
  /** @param {string} path @param {object} [body] @param {string} [method] */
  async function call(path, body, method = body ? "POST" : "GET") {
    const { value } = await (await fetch(base + path, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  await until(() => call("/status").then(Boolean, () => false));
  const timeouts = { script: patienceMs, pageLoad: patienceMs };
  base += `/session/${(await call("/session", { capabilities: { alwaysMatch: { timeouts } } })).sessionId}`;

  /** @param {Function | string} code @param {...unknown} args */
  const evaluate = (code, ...args) =>
    call("/execute/sync", { script: `return (${code})(...arguments)`, args });
  /** @param {string} type @param {object[]} actions */
  const act = (type, actions) => call("/actions", { actions: [{ type, id: type, actions }] });
  const key = (/** @type {string} */ type, /** @type {string} */ name) => ({
    type,
    value: keyCodes[name] ?? name,
  });
  const stroke = (/** @type {string} */ name) => [key("keyDown", name), key("keyUp", name)];
  const moveTo = (/** @type {number} */ x, /** @type {number} */ y) => ({
    type: "pointerMove",
    x,
    y,
    duration: 0,
  });
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));

  const page = {
    evaluate,
    goto: (/** @type {string} */ url) => call("/url", { url }),
    reload: () => call("/refresh", {}),
    /** @param {string} selector @param {Function} code @param {...unknown} args */
    $eval: (selector, code, ...args) =>
      evaluate(
        `(selector, ...rest) => (${code})(document.querySelector(selector), ...rest)`,
        selector,
        ...args,
      ),
    /** @param {string} selector @param {Function} code @param {...unknown} args */
    $$eval: (selector, code, ...args) =>
      evaluate(
        `(selector, ...rest) => (${code})([...document.querySelectorAll(selector)], ...rest)`,
        selector,
        ...args,
      ),
    focus: (/** @type {string} */ selector) =>
      evaluate("(selector) => document.querySelector(selector).focus()", selector),
    screenshot: async () => Buffer.from(await call("/screenshot"), "base64"),
    /** The window is at least as wide as its own toolbar, which is wider than a phone. @param {{width: number, height: number}} size */
    async setViewport({ width, height }) {
      const outer = await call("/window/rect");
      const toolbar = outer.height - (await evaluate(() => innerHeight));
      await call("/window/rect", { width, height: height + toolbar });
    },
    mouse: {
      move: (/** @type {number} */ x, /** @type {number} */ y) => act("pointer", [moveTo(x, y)]),
      down: () => act("pointer", [{ ...down }]),
      up: () => act("pointer", [{ ...up }]),
      click: (/** @type {number} */ x, /** @type {number} */ y) =>
        act("pointer", [moveTo(x, y), { ...down }, { ...up }]),
    },
    keyboard: {
      down: (/** @type {string} */ name) => act("key", [key("keyDown", name)]),
      up: (/** @type {string} */ name) => act("key", [key("keyUp", name)]),
      press: (/** @type {string} */ name) => act("key", stroke(name)),
      type: (/** @type {string} */ letters) => act("key", [...letters].flatMap(stroke)),
    },
  };

  async function close() {
    await call("", undefined, "DELETE");
    driver.kill();
    await once(driver, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
  return { page: /** @type {import("puppeteer-core").Page} */ (/** @type {unknown} */ (page)), close };
}
