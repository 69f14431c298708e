// A seeded random walk over whatever the page offers. After each step it checks what must always hold.
// INAROW_WALK=SEED,STEPS takes another walk.
import assert from "node:assert/strict";
import { visit } from "./rig.js";
import { otherPath } from "./select.js";
import { line } from "./site.js";

/** @typedef {import("./rig.js").Visitor} Visitor */

const [firstSeed = 1, steps = 12] = process.env.INAROW_WALK?.split(",").map(Number) ?? [];

/** Every view starts on a board that is answered at once, and the walk keeps off larger ones, and off long replays. */
const smallViews = {
  count: "view=count&board=3x3&connect=3&first=each",
  slide: "view=slide&position=BOW/WOB/BWW&connect=3&distance=2",
  play: "view=play&board=4x3&connect=3&win-in=2",
  placing: "view=play&board=3x3&connect=3&gravity=off",
};
const avoided = /Connect Four|四子棋|^\d×\d$|Copy|复制|中文|English|Replay|回放/;
const typings = ["2", "3", "3", "４", "0", "", "x", "300"];
const pastes = ["BOW/WOB/BWW", "OOO\nOWO\nOBO", "212", "9", "?", "B", ""];

/** @param {number} seed */
function chooser(seed) {
  let state = seed * 7919;
  /** @template T @param {readonly T[]} items */
  return (items) => {
    state = (state * 48271) % 2147483647;
    return /** @type {T} */ (items[state % items.length]);
  };
}

/** Runs in the page. What it shows, and a selector for each control that can be used. */
function look() {
  const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
  /** @param {Element} element @returns {string} */
  const pathOf = (element) =>
    element.id
      ? `#${element.id}`
      : `${pathOf(element.parentElement ?? element)} > :nth-child(${[...(element.parentElement?.children ?? [])].indexOf(element) + 1})`;
  const floating = document.querySelector(".numbers .notice")?.getBoundingClientRect();
  /** @param {Element} control */
  const isFree = (control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const covered =
      floating &&
      left < floating.right &&
      right > floating.left &&
      top < floating.bottom &&
      bottom > floating.top;
    return (
      !control.closest("[inert], [aria-disabled]") && (!covered || !!control.closest(".numbers .notice"))
    );
  };
  const controls = all("nav a, main button, .number, textarea")
    .filter(isFree)
    .map((control) => ({
      tag: control.tagName,
      name: control.getAttribute("aria-label") ?? control.textContent,
      path: pathOf(control),
      group: pathOf(control.closest("[role=grid], .columns, .moves, .thumbnails, nav") ?? control),
    }));
  const focus = document.activeElement?.getBoundingClientRect();
  const prose = /** @type {HTMLElement} */ (document.body.cloneNode(true));
  prose.querySelectorAll("code, noscript, header").forEach((part) => part.remove());
  return {
    controls,
    query: location.search,
    depth: history.state?.trail.length ?? 0,
    position: [
      all("main .stage .stone")
        .map((stone) => stone.getAttribute("data-stone"))
        .join(""),
      // How a paste is to be read is no part of the state.
      ...all("main [aria-pressed=true]:not(.source-card *), main [aria-selected=true].cell[data-shade]").map(
        ({ textContent }) => textContent,
      ),
    ],
    fields: all("#shape input").map((input) =>
      Number(/** @type {HTMLInputElement} */ (input).value.normalize("NFKC")),
    ),
    refused: all("#shape .notice").length > 0,
    answersAreOff: all(".card:not(.settings-card)").every((card) => card.closest("[inert]")),
    commands: all(".command code > span").map(({ textContent }) => textContent ?? ""),
    cells: all("main .stage .cell").length,
    prose: prose.textContent ?? "",
    focusIsLost: document.activeElement === document.body,
    focusIsInView: !!focus && focus.bottom > 0 && focus.top < innerHeight,
    fits:
      document.documentElement.scrollWidth <= innerWidth &&
      all(".result").every((part) => part.clientHeight <= innerHeight),
  };
}

/** @typedef {ReturnType<typeof look>} Sight */

/** @param {Sight} sight @param {boolean} chinese */
function checkSight(sight, chinese) {
  assert.ok(sight.fits, "boards fit the screen");
  assert.equal(sight.answersAreOff, sight.refused, "answers are withheld exactly while a size is refused");
  if (chinese) assert.doesNotMatch(sight.prose.replace(/Connect3|Shift|Esc/g, ""), /(^|[^-\w])[a-z]{4}/i);
  if (sight.refused) return;
  const [width = 0, height = 0, connect] = sight.fields;
  assert.equal(sight.cells, width * height, "the board is the one in the fields");
  for (const command of sight.commands) {
    assert.equal(/--board (\S+)/.exec(command)?.[1] ?? `${width}x${height}`, `${width}x${height}`, command);
    assert.equal(Number(/--connect (\d+)/.exec(command)?.[1] ?? 4), connect, command);
  }
}

/** @param {Visitor} you */
async function settled(you) {
  await you.settle();
  return you.page.evaluate(look);
}

/** @param {Visitor} you @param {Sight["controls"][number]} control @param {ReturnType<typeof chooser>} choose */
async function use(you, { tag, path }, choose) {
  if (tag === "TEXTAREA") return you.paste(choose(pastes));
  if (tag !== "INPUT") return you.press(path);
  const typed = choose(typings);
  await you.type(path, typed);
  await you.settle();
  assert.equal(await you.page.$eval(path, (input) => /** @type {HTMLInputElement} */ (input).value), typed);
}

/** Back undoes the step, and Forward redoes it. @param {Visitor} you @param {Sight} before @param {Sight} after */
async function checkHistory(you, before, after) {
  assert.ok(after.depth > before.depth, "a change is an entry in the history");
  for (const [delta, wanted] of /** @type {const} */ ([
    [before.depth - after.depth, before],
    [after.depth - before.depth, after],
  ])) {
    await you.travel(delta);
    const { query, position } = await settled(you);
    assert.deepEqual({ query, position }, { query: wanted.query, position: wanted.position });
  }
}

/** @param {Visitor} you @param {number} seed @param {string[]} trail */
async function walk(you, seed, trail) {
  const choose = chooser(seed);
  await you.settle();
  await you.page.evaluate(
    (views) => views.forEach(([name, query]) => sessionStorage.setItem(name, query)),
    Object.entries(smallViews),
  );
  await you.page.reload();
  let before = await settled(you);
  for (let step = 0; step < steps; step++) {
    const offered = before.controls.filter(({ name }) => !avoided.test(name ?? ""));
    const group = choose([...new Set(offered.map((control) => control.group))]);
    const control = choose(offered.filter((one) => one.group === group));
    trail.push(`${before.query} ${control.name || control.path}`);
    const asked = line.asked.length;
    await use(you, control, choose);
    let after = await settled(you);
    if (after.query === before.query && control.tag !== "INPUT") {
      const restarted = line.asked.slice(asked).filter(({ url }) => !/\/(board|legal|puzzles)\?/.test(url));
      assert.deepEqual(restarted, [], "work starts only when its question changes");
    }
    checkSight(after, you.device.language === "zh");
    assert.ok(!after.focusIsLost && after.focusIsInView, "the focus is somewhere in view");
    if (await you.page.evaluate(() => document.activeElement?.matches(".result")))
      assert.ok(await you.inView(":focus"), "a result is in view");
    // Typing goes on where it left off in the same field, and so may join the step before.
    if (after.query !== before.query && control.tag !== "INPUT" && choose([true, false])) {
      const known = line.asked.length;
      await checkHistory(you, before, after);
      assert.deepEqual(line.asked.slice(known), [], "what was answered is not asked again");
      after = await settled(you);
    }
    before = after;
  }

  await you.page.reload();
  assert.deepEqual((await settled(you)).position, before.position, "the address holds the state");
}

export function walkSuite() {
  const walks = /** @type {const} */ ([
    ["count", { phone: true, language: "zh" }],
    ["slide", { phone: true, language: "en" }],
    ["play", { phone: true, language: "zh" }],
    ["play", { phone: false, language: "en" }],
    ["placing", { phone: true, language: "zh" }],
  ]);
  for (const [index, [view, device]] of walks.entries()) {
    otherPath(`walks from ${view} with seed ${firstSeed + index}`, () =>
      visit(
        `?${smallViews[view]}`,
        async (you) => {
          /** @type {string[]} */
          const trail = [];
          await walk(you, firstSeed + index, trail).catch((cause) => {
            throw new Error(`${cause.message}\nafter\n${trail.slice(-5).join("\n")}`, { cause });
          });
        },
        device,
      ),
    );
  }
}
