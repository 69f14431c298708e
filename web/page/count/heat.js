// The board as a heat map of wins by last cell, once for each first column on show.
import { card, el, range, setAttributes } from "../lib/dom.js";
import { cellAt, indexOf } from "../lib/rules.js";
import { commandBox } from "../parts/command.js";
import { buttonGrid } from "../parts/grid.js";
import { Task } from "../parts/task.js";
import { brief, exact, text } from "../text/text.js";
import { mapsOf, questionOf } from "./settings.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./settings.js").Pick} Pick
 */

/** As many as the style sheet has. Shade 0 is for a count of 0 alone. */
const shades = 7n;

/** @param {Settings} settings @param {number | undefined} first @param {(pick: Pick) => void} onPick */
function heatMap(settings, first, onPick) {
  const title = text.count.mapTitle(first);
  const grid = buttonGrid(settings, "heat", title, (index) => onPick({ ...cellAt(settings, index), first }));
  grid.cells.forEach((cell, index) => cell.setAttribute("aria-label", text.cell(cellAt(settings, index))));
  /** @param {string} kind @param {number[]} numbers @param {number} [marked] */
  const axis = (kind, numbers, marked) =>
    el(
      "div",
      { class: kind, "aria-hidden": "true" },
      ...numbers.map((n) => el("span", { "data-first": n === marked }, String(n))),
    );
  const rows = axis("row-axis", range(1, settings.height));
  const columns = axis("column-axis", range(1, settings.width), first);
  const plot = el("div", { class: "plot" }, rows, grid.root, columns);
  const root = el("figure", { class: "map", "--columns": settings.width }, el("figcaption", {}, title), plot);
  return { root, first, cells: grid.cells, counts: /** @type {bigint[]} */ ([]) };
}

/** All maps share one scale. @param {Settings} settings @param {ReturnType<typeof heatMap>[]} maps */
function shadeMaps(settings, maps) {
  const largest = maps.flatMap((map) => map.counts).reduce((a, b) => (a > b ? a : b), 1n);
  for (const { cells, counts } of maps) {
    counts.forEach((count, index) => {
      const cell = /** @type {HTMLElement} */ (cells[index]);
      const label = `${text.cell(cellAt(settings, index))}: ${text.count.boards(exact(count))}`;
      const shade = (count * shades + largest - 1n) / largest;
      setAttributes(cell, { "data-shade": String(shade), "aria-label": label, title: label });
      cell.textContent = brief(count);
    });
  }
  return largest;
}

/**
 * @param {AbortSignal} leaving
 * @param {{onPick: (pick: Pick) => void, onCounted: () => void}} listeners
 */
export function heatCard(leaving, { onPick, onCounted }) {
  const task = new Task(leaving);
  const command = commandBox();
  const note = el("p", { class: "note" });
  const scale = el("div", { class: "scale", "aria-hidden": "true" });
  const gallery = el("div", { class: "maps" });
  let size = { width: 1, height: 1 };
  /** @type {ReturnType<typeof heatMap>[]} */
  let maps = [];

  /** @param {Settings} settings */
  function show(settings) {
    size = settings;
    maps = mapsOf(settings).map((first) => heatMap(settings, first, onPick));
    note.textContent = text.count.heatNote(text[settings.winner]);
    gallery.replaceChildren(...maps.map((map) => map.root));
    scale.replaceChildren();
    command.show();
    task.run(async (ask) => {
      const commands = [];
      for (const map of maps) {
        const question = { ...questionOf(settings, map.first), outcome: settings.winner, by: "last-cell" };
        const answer = await ask("count", question);
        for (const row of answer.rows) map.counts[indexOf(settings, row)] = BigInt(row.count);
        const swatches = range(1, Number(shades)).map((shade) => el("i", { "data-shade": shade }));
        scale.replaceChildren("1", el("span", {}, ...swatches), brief(shadeMaps(settings, maps)));
        commands.push(answer.command_line);
        command.show(...commands);
        onCounted();
      }
    });
  }

  const heading = el("div", { class: "row spread" }, note, scale);
  return {
    root: card("heat-card", text.count.heatTitle, heading, task.root, gallery, command.root),
    show,
    /** Nothing until its map has been counted. @param {Pick} pick */
    countAt: (pick) => maps.find((map) => map.first === pick.first)?.counts[indexOf(size, pick)],
    /** @param {Pick | undefined} pick */
    mark(pick) {
      for (const { first, cells } of maps) {
        const picked = pick && pick.first === first ? indexOf(size, pick) : -1;
        cells.forEach((cell, index) => cell.setAttribute("aria-selected", String(index === picked)));
      }
    },
  };
}
