// Positions by stones, as columns stacked by outcome, with the exact numbers in a table.
import { card, el } from "../lib/dom.js";
import { commandBox } from "../parts/command.js";
import { Task } from "../parts/task.js";
import { brief, exact, text } from "../text/text.js";
import { questionOf } from "./settings.js";

const outcomes = /** @type {const} */ (["ongoing", "black", "white", "draw"]);

/** @typedef {Record<(typeof outcomes)[number], bigint>} Layer The positions with one number of stones. */

/** @param {Layer} layer */
const totalOf = (layer) => outcomes.reduce((sum, outcome) => sum + layer[outcome], 0n);

/** The least of 1, 2, 5, 10, 20 ... that reaches `most` in `steps`. @param {bigint} most @param {bigint} steps */
function roundStep(most, steps) {
  for (let power = 1n; ; power *= 10n) {
    const step = [power, 2n * power, 5n * power].find((candidate) => candidate * steps >= most);
    if (step) return step;
  }
}

/** @param {Layer[]} layers */
function stackedColumns(layers) {
  const tallest = layers.map(totalOf).reduce((a, b) => (a > b ? a : b), 1n);
  const step = roundStep(tallest, 5n);
  const top = ((tallest + step - 1n) / step) * step;
  const share = (/** @type {bigint} */ count) => Number((count * 10_000n) / top) / 10_000;
  const ticks = [];
  for (let tick = top; tick >= 0n; tick -= step) ticks.push(el("span", { "data-label": brief(tick) }));
  const labelEvery = Number(roundStep(BigInt(layers.length - 1), 10n));

  const columns = layers.map((layer, stones) => {
    const present = outcomes.filter((outcome) => layer[outcome] > 0n);
    const lines = present.map((outcome) => `${text.outcomes[outcome]}: ${exact(layer[outcome])}`);
    const title = [text.count.withStones(stones), ...lines].join("\n");
    const parts = present.map((outcome) =>
      el("i", { "data-outcome": outcome, "--share": share(layer[outcome]) }),
    );
    return el("div", { title, "data-label": stones % labelEvery === 0 && stones }, ...parts);
  });
  return el(
    "div",
    { class: "chart", role: "img", "aria-label": text.count.chartTitle, "data-label": text.count.stones },
    el("div", { class: "ticks" }, ...ticks),
    el("div", { class: "stacks" }, ...columns),
  );
}

/** @param {Layer[]} layers */
function exactTable(layers) {
  const names = [text.count.stones, ...outcomes.map((outcome) => text.outcomes[outcome])];
  const rows = layers.map((layer, stones) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, String(stones)),
      ...outcomes.map((outcome) => el("td", {}, exact(layer[outcome]))),
    ),
  );
  const head = el("tr", {}, ...names.map((name) => el("th", { scope: "col" }, name)));
  const table = el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
  const scroller = el(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": text.count.table },
    table,
  );
  return el("details", {}, el("summary", {}, text.count.table), scroller);
}

function legend() {
  const entries = outcomes.map((outcome) =>
    el("span", {}, el("i", { "data-outcome": outcome }), text.outcomes[outcome]),
  );
  return el("div", { class: "legend", "aria-hidden": "true" }, ...entries);
}

/** @param {AbortSignal} leaving */
export function chartCard(leaving) {
  const task = new Task(leaving);
  const command = commandBox();
  const content = el("div", { class: "stack" });

  /** @param {import("./settings.js").Settings} settings */
  function show(settings) {
    const first = Number(settings.first) || undefined;
    content.replaceChildren();
    command.show();
    task.run(async (ask) => {
      const answer = await ask("count", { ...questionOf(settings, first), by: "stones,outcome" });
      /** @type {Layer[]} */
      const layers = [];
      for (const { stones, outcome, count } of answer.rows) {
        (layers[stones] ??= { ongoing: 0n, black: 0n, white: 0n, draw: 0n })[outcome] = BigInt(count);
      }
      const total = layers.map(totalOf).reduce((a, b) => a + b);
      const note = el("p", { class: "note" }, text.count.chartNote(exact(total), first));
      content.replaceChildren(note, legend(), stackedColumns(layers), exactTable(layers));
      command.show(answer.command_line);
    });
  }

  return { root: card("chart-card", text.count.chartTitle, task.root, content, command.root), show };
}
