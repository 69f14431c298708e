// The board as a heat map of wins by last cell, once for each first column on show.
import { h, range } from "../lib/dom.js";
import { cellAt, indexOf } from "../lib/rules.js";
import { need } from "../lib/work.js";
import { commandBox } from "../parts/command.js";
import { card, note } from "../parts/controls.js";
import { axis, buttonGrid } from "../parts/grid.js";
import { refusal } from "../parts/refusal.js";
import { brief, exact, text } from "../text/text.js";
import { change, mapsOf, questionOf } from "./state.js";

/**
 * @typedef {import("./state.js").Count} Count
 * @typedef {{first: number | undefined, job: import("../lib/work.js").Job, counts?: bigint[]}} HeatMap
 */

/** As many as the style sheet has. Shade 0 is for a count of 0 alone. */
const shades = 7n;

/** The maps that are counted, and the next one. So they are counted in turn, and a refusal ends them. @param {Count} state */
export function countMaps(state) {
  /** @type {HeatMap[]} */
  const maps = [];
  for (const first of mapsOf(state)) {
    const question = { ...questionOf(state, first), outcome: state.winner, by: "last-cell" };
    const job = need("count", question, { label: text.count.mapTitle(first) });
    if (!job.answer) return [...maps, { first, job }];
    /** @type {bigint[]} */
    const counts = [];
    for (const row of job.answer.rows) counts[indexOf(state, row)] = BigInt(row.count);
    maps.push({ first, job, counts });
  }
  return maps;
}

/** @param {Count} state @param {HeatMap} map @param {bigint} largest All maps share one scale. */
function heatMap(state, { first, counts }, largest) {
  const title = text.count.mapTitle(first);
  const picked = state.pick && state.pick.first === first ? indexOf(state, state.pick) : undefined;
  const grid = buttonGrid(state, { id: `map-${first}`, class: "heat", "aria-label": title }, (index) => {
    const [cell, count] = [cellAt(state, index), counts?.[index]];
    const label = count === undefined ? text.cell(cell) : text.count.cellCount(text.cell(cell), exact(count));
    const onclick = () =>
      change(state, { pick: { ...cell, first }, seed: 1, example: 1, at: undefined }, { show: "examples" });
    const props = {
      "aria-label": label,
      title: label,
      "aria-selected": String(index === picked),
      "data-shade": count !== undefined && String((count * shades + largest - 1n) / largest),
      onclick,
    };
    return [props, count !== undefined && h("span", {}, brief(count))];
  });
  const plot = h(
    "div",
    { class: "plot" },
    axis("row", state.height),
    grid,
    axis("column", state.width, { marked: first }),
  );
  return h("figure", { class: "map" }, h("figcaption", {}, title), plot);
}

/** @param {Count} state @param {HeatMap[]} maps */
export function heatCard(state, maps) {
  const counts = maps.flatMap((map) => map.counts ?? []);
  const largest = counts.reduce((a, b) => (a > b ? a : b), 1n);
  // A Chinese unit is as wide as two digits.
  const letters = Math.max(3, ...counts.map((count) => brief(count).replace(/[万亿]/g, "00").length));
  const swatches = range(1, Number(shades)).map((shade) => h("i", { "data-shade": shade }));
  const scale = h(
    "div",
    { class: "scale", "aria-hidden": "true" },
    "1",
    h("span", {}, swatches),
    counts.length > 0 ? brief(largest) : "…",
  );
  const layout = {
    "--columns": state.width,
    "--rows": state.height,
    "--letters": letters,
    "data-several": state.first === "each",
  };
  return card(
    "heat-card",
    { title: text.count.heatTitle },
    refusal(maps.at(-1)?.job),
    h("div", { class: "row spread" }, note(text.count.heatNote(text[state.winner])), scale),
    h(
      "div",
      { id: "maps", class: "maps", tabindex: -1, ...layout },
      maps.filter(({ job }) => job.status !== "refused").map((map) => heatMap(state, map, largest)),
    ),
    commandBox(...maps.map(({ job }) => job.answer?.command_line)),
  );
}
