// Positions by stones, as columns stacked by outcome, with the exact numbers in a table.
import { h } from "../lib/dom.js";
import { need } from "../lib/work.js";
import { commandBox } from "../parts/command.js";
import { card } from "../parts/controls.js";
import { figure } from "../parts/figure.js";
import { brief, exact, text } from "../text/text.js";
import { questionOf } from "./state.js";

const outcomes = /** @type {const} */ (["ongoing", "black", "white", "draw"]);

/**
 * @typedef {Record<(typeof outcomes)[number], bigint>} Layer The positions with one number of stones.
 * @typedef {ReturnType<typeof countPositions>} Positions
 */

/** @param {Layer} layer */
const totalOf = (layer) => outcomes.reduce((sum, outcome) => sum + layer[outcome], 0n);

/** @param {import("./state.js").Count} state */
export function countPositions(state) {
  const question = { ...questionOf(state, Number(state.first) || undefined), by: "stones,outcome" };
  const job = need("count", question, { label: text.count.chartTitle });
  /** @type {Layer[]} */
  const layers = [];
  for (const { stones, outcome, count } of job.answer?.rows ?? []) {
    (layers[stones] ??= { ongoing: 0n, black: 0n, white: 0n, draw: 0n })[outcome] = BigInt(count);
  }
  return { job, layers };
}

/** @param {import("./state.js").Count} state @param {Positions} positions */
export function grandTotal(state, { job, layers }) {
  const total = job.answer ? exact(layers.map(totalOf).reduce((a, b) => a + b, 0n)) : "…";
  const words = text.count.total(total, Number(state.first) || undefined);
  return h("p", { class: "total", role: "status" }, h("strong", {}, figure(total)), " ", words);
}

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
  for (let tick = top; tick >= 0n; tick -= step) ticks.push(h("span", { "data-label": brief(tick) }));
  const labelEvery = Number(roundStep(BigInt(layers.length - 1), 10n));

  const columns = layers.map((layer, stones) => {
    const present = outcomes.filter((outcome) => layer[outcome] > 0n);
    const lines = present.map((outcome) => `${text.outcomes[outcome]} ${exact(layer[outcome])}`);
    const title = [text.count.withStones(stones, exact(totalOf(layer))), ...lines].join("\n");
    const parts = present.map((outcome) =>
      h("i", { "data-outcome": outcome, "--share": share(layer[outcome]) }),
    );
    return h("div", { title, "data-label": stones % labelEvery === 0 && stones }, parts);
  });
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": text.count.chartTitle, "data-label": text.count.stones },
    h("div", { class: "ticks" }, ticks),
    h("div", { class: "stacks" }, columns),
  );
}

/** A row for each number of stones, whose outcomes wrap where the figures are long. @param {Layer[]} layers */
function exactTable(layers) {
  const rows = layers.map((layer, stones) => {
    const parts = outcomes
      .filter((outcome) => layer[outcome] > 0n)
      .map((outcome) =>
        h(
          "span",
          {},
          h("i", { "data-outcome": outcome, role: "img", "aria-label": text.outcomes[outcome] }),
          h("span", {}, figure(exact(layer[outcome]))),
        ),
      );
    const split = h("td", {}, h("div", { class: "legend" }, parts));
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, String(stones)),
      h("td", {}, figure(exact(totalOf(layer)))),
      split,
    );
  });
  const names = [text.count.stones, text.count.positions, text.count.byOutcome];
  const head = h(
    "tr",
    {},
    names.map((name) => h("th", { scope: "col" }, name)),
  );
  const table = h("table", { class: "layers" }, h("thead", {}, head), h("tbody", {}, rows));
  return h("details", {}, h("summary", {}, text.count.table), table);
}

function legend() {
  const entries = outcomes.map((outcome) =>
    h("span", {}, h("i", { "data-outcome": outcome }), text.outcomes[outcome]),
  );
  return h("div", { class: "legend", "aria-hidden": "true" }, entries);
}

/** @param {Positions} positions */
export function chartCard({ job, layers }) {
  const figures = layers.length > 0 ? [legend(), stackedColumns(layers), exactTable(layers)] : [];
  return card("chart-card", { title: text.count.chartTitle }, figures, commandBox(job.answer?.command_line));
}
