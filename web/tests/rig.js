// A real browser, and a visitor who uses it as people do: with a pointer or a finger, and the keyboard.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { browserName, closeBrowser, tab } from "./browser.js";
import { closeSite, line, site } from "./site.js";
import { until } from "./until.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{phone?: boolean, language?: string, scale?: number}} Device A phone is 360x720, and is touched.
 */

/** Two taps on one spot that come sooner than this are a double tap. */
const apartMs = 550;

export async function shutDown() {
  await closeBrowser();
  closeSite();
}

/**
 * Runs in the page. Scrolls to the control with this name or selector, and gives its centre if nothing covers it.
 * A cell or a column may be named by the start of its label.
 * @param {string} name
 */
function locate(name) {
  /** @param {Element} control */
  const nameOf = (control) =>
    control.getAttribute("aria-label") ??
    (control.closest("label")?.firstElementChild ?? control).textContent ??
    "";
  const controls = [...document.querySelectorAll("a, button, input, select, summary, textarea")];
  const control = /^[#.[]/.test(name)
    ? document.querySelector(name)
    : (controls.find((one) => nameOf(one) === name) ??
      controls.find((one) =>
        nameOf(one)
          .replace(/[,:] /g, "|")
          .startsWith(`${name.replace(/[,:] /g, "|")}|`),
      ));
  if (!control) return `there is no “${name}”`;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const centre = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  return control.contains(document.elementFromPoint(centre.x, centre.y)) ? centre : `“${name}” is covered`;
}

export class Visitor {
  /** @param {import("puppeteer-core").Page} page @param {Device} device */
  constructor(page, device) {
    this.page = page;
    this.device = device;
    this.touches = device.phone && browserName !== "webkit";
    this.lastTap = { x: 0, y: 0, time: 0 };
  }

  /** @param {string} address Relative to the page's. */
  async open(address) {
    await this.page.goto(site + address);
    // WebKit's driver may return before the modules have run.
    await until(() => this.page.evaluate(() => !!document.querySelector("[data-busy]")));
  }

  /** @param {string} name */
  async find(name) {
    let found = /** @type {Point | string} */ ("");
    await until(async () =>
      typeof (found = await this.page.evaluate(locate, name)) === "string" ? found : true,
    );
    return /** @type {Point} */ (found);
  }

  /** @param {...string} names */
  async press(...names) {
    for (const name of names) {
      const { x, y } = await this.find(name);
      await (this.touches ? this.tap(x, y) : this.page.mouse.click(x, y));
    }
  }

  /** @param {number} x @param {number} y */
  async tap(x, y) {
    const last = this.lastTap;
    if (Math.hypot(x - last.x, y - last.y) < 30) await sleep(Math.max(0, last.time + apartMs - Date.now()));
    await this.page.touchscreen.tap(x, y);
    this.lastTap = { x, y, time: Date.now() };
  }

  /** Both taps come within one task of the page, however slow the machine is. @param {string} name */
  async doubleTap(name) {
    const point = await this.find(name);
    await sleep(apartMs);
    await this.page.evaluate(async ({ x, y }) => {
      const how = { bubbles: true, clientX: x, clientY: y, detail: 1, pointerType: "touch" };
      for (const click of [new MouseEvent("click", how), new MouseEvent("click", how)]) {
        const target = document.elementFromPoint(x, y);
        target?.dispatchEvent(new PointerEvent("pointerdown", how));
        target?.dispatchEvent(click);
        await Promise.resolve();
      }
    }, point);
    this.lastTap = { ...point, time: Date.now() };
  }

  /** In one leap, as a quick hand is seen. @param {string} from @param {string} to */
  async drag(from, to) {
    const [start, end] = [await this.find(from), await this.find(to)];
    const { mouse, touchscreen } = this.page;
    if (this.touches) {
      await touchscreen.touchStart(start.x, start.y);
      await touchscreen.touchMove(end.x, end.y);
      await touchscreen.touchEnd();
    } else {
      await mouse.move(start.x, start.y);
      await mouse.down();
      await mouse.move(end.x, end.y);
      await mouse.up();
    }
  }

  /** Types over what the field holds, and presses no Enter. @param {string} name @param {string} keys */
  async type(name, keys) {
    await this.press(name);
    await until(() => this.page.evaluate(() => document.activeElement?.matches("input, textarea")));
    await this.page.evaluate(() => /** @type {HTMLInputElement} */ (document.activeElement).select());
    await (keys === "" ? this.keys("Backspace") : this.page.keyboard.type(keys));
  }

  /** @param {string} words */
  async paste(words) {
    await this.press("[rows]");
    await this.page.$eval(
      "textarea",
      (box, value) => {
        box.value = value;
        box.dispatchEvent(new Event("input"));
      },
      words,
    );
  }

  /** @param {...import("puppeteer-core").KeyInput} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Back is -1, and Forward 1. @param {number} steps */
  async travel(steps) {
    await this.page.evaluate(
      (delta) =>
        new Promise((arrived) => {
          addEventListener("popstate", () => setTimeout(arrived), { once: true });
          history.go(delta);
        }),
      steps,
    );
  }

  /** Waits until nothing is being worked out or played. */
  settle = () =>
    until(() => this.page.evaluate(() => document.getElementById("page")?.dataset.busy), "false");

  /** @param {string} selector */
  texts = (selector) => this.page.$$eval(selector, (all) => all.map((one) => one.textContent ?? ""));

  /** @param {string} selector @param {string} name */
  attributes = (selector, name) =>
    this.page.$$eval(selector, (all, which) => all.map((one) => one.getAttribute(which)), name);

  fields = () => this.page.$$eval("#shape input", (all) => all.map(({ value }) => value));

  /** The stones on show, top row first. @param {string} selector */
  stones = async (selector) => (await this.attributes(`${selector} .cell .stone`, "data-stone")).join("");

  /** @param {string} name */
  inAddress = (name) => this.page.evaluate((which) => new URLSearchParams(location.search).get(which), name);

  /** @param {string} words @param {string} selector */
  async sees(words, selector = "body") {
    await until(async () => {
      const shown = (await this.texts(selector)).join("\n");
      return shown.includes(words) ? words : shown;
    }, words);
  }

  /** Whether all of it is in the window, and clear of the dock. @param {string} selector */
  inView = (selector) =>
    this.page.$eval(selector, (element) => {
      const { top, bottom, left, right } = element.getBoundingClientRect();
      const dock = element.closest(".dock") ? null : document.querySelector(".dock");
      return (
        top > -1 &&
        left > -1 &&
        right < innerWidth + 1 &&
        bottom < (dock?.getBoundingClientRect().top ?? innerHeight) + 1
      );
    });

  /** The result is in view and holds the focus. @param {string} selector */
  async isShown(selector) {
    await until(() => this.page.evaluate((which) => !!document.activeElement?.closest(which), selector));
    await until(() => this.inView(selector));
  }
}

let visits = 0;

/** Runs in the page, before its own scripts. @param {string} language @param {string} visitName */
function prepare(language, visitName) {
  if (sessionStorage.getItem("visit") !== visitName)
    [localStorage, sessionStorage].forEach((storage) => storage.clear());
  sessionStorage.setItem("visit", visitName);
  Object.defineProperty(navigator, "language", { value: language });
  // New puzzles and games are then the same in every run.
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const report = (/** @type {unknown} */ fault) => sessionStorage.setItem("fault", String(fault));
  addEventListener(
    "error",
    (event) => report(event.error?.stack ?? event.message ?? "a file did not load"),
    true,
  );
  addEventListener("unhandledrejection", ({ reason }) => report(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => report(violatedDirective));
}

/**
 * Opens `address` for `steps`, and fails if the page throws or breaks its policy.
 * @param {string} address
 * @param {(visitor: Visitor) => Promise<void>} steps
 * @param {Device} device
 */
export async function visit(address, steps, device = {}) {
  const size = device.phone ? { width: 360, height: 720 } : { width: 1200, height: 800 };
  // Nobody looks at the pixels, and painting them is most of the cost.
  await tab.setViewport({
    ...size,
    deviceScaleFactor: device.scale ?? (browserName === "chromium" ? 0.25 : 1),
  });
  line.prelude = `(${prepare})("${device.language ?? "en-GB"}", "${++visits}");`;
  line.asked = [];
  try {
    const visitor = new Visitor(tab, device);
    await visitor.open(address);
    await steps(visitor);
  } finally {
    line.release();
    assert.equal(await tab.evaluate(() => sessionStorage.getItem("fault")), null);
  }
}
