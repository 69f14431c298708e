// The Count view: its settings, and the three cards that follow them.
import { parseInteger } from "../lib/address.js";
import { bringIntoView, el, range } from "../lib/dom.js";
import { sizeText } from "../lib/rules.js";
import { choiceField, field, maxSide, shapeFields, toolbar } from "../parts/controls.js";
import { text } from "../text/text.js";
import { chartCard } from "./chart.js";
import { heatCard } from "./heat.js";
import { samplesCard } from "./samples.js";
import { mapsOf } from "./settings.js";

/**
 * @typedef {import("./settings.js").Settings} Settings
 * @typedef {import("./settings.js").Pick} Pick
 */

const presets = {
  connect3: { width: 4, height: 4, connect: 3, first: "each" },
  connect4: { width: 7, height: 6, connect: 4, first: "any" },
};

/** @param {import("../lib/rules.js").Size} size */
const fits = ({ width, height }) => width <= maxSide && height <= maxSide;

/** @param {number} width */
const firstChoices = (width) => ["each", "any", ...range(1, width).map(String)];

/** @param {import("../lib/address.js").Address} address @returns {Settings} */
function readSettings(address) {
  const size = address.size(fits);
  const base = size ? { ...size, connect: 4, first: "any" } : presets.connect3;
  return {
    ...base,
    connect: address.integer("connect", 1, maxSide) ?? base.connect,
    first: address.word("first", firstChoices(base.width)) ?? base.first,
    winner: address.word("winner", ["black", "white"]) ?? "white",
  };
}

/** Reads "row,column", and after it the first column if there are several maps.
 * @param {string} value @param {Settings} settings @returns {Pick | undefined} */
function parsePick(value, settings) {
  const parts = value.split(",");
  if (parts.length !== (settings.first === "each" ? 3 : 2)) return undefined;
  const [row, column, map] = parts.map((part, place) =>
    parseInteger(part, 1, place === 0 ? settings.height : settings.width),
  );
  const first = settings.first === "each" ? map : mapsOf(settings)[0];
  return row && column && mapsOf(settings).includes(first) ? { row, column, first } : undefined;
}

/** @param {import("../lib/address.js").Address} address @param {AbortSignal} leaving */
export function countView(address, leaving) {
  let settings = readSettings(address);
  let pick = address.read("cell", (value) => parsePick(value, settings));
  let seed = address.integer("seed", 0, Number.MAX_SAFE_INTEGER) ?? 1;

  const samples = samplesCard(leaving, () => choose(pick, seed + 1));
  const chart = chartCard(leaving);
  const heat = heatCard(leaving, {
    onCounted: () => choose(pick, seed),
    onPick(cell) {
      choose(cell, 1);
      bringIntoView(samples.root);
    },
  });
  const cards = el("div", { class: "cards count" }, heat.root, samples.root, chart.root);

  const { connect3, connect4 } = text.count;
  const preset = choiceField(text.presets, { connect3, connect4 }, (name) => change(presets[name]));
  const shape = shapeFields(fits, change);
  const winner = choiceField(text.count.winner, { black: text.black, white: text.white }, (colour) =>
    change({ winner: colour }),
  );
  const firstColumn = el("select");
  firstColumn.addEventListener("change", () => change({ first: firstColumn.value }));

  /** @param {Partial<Settings>} changes */
  function change(changes) {
    settings = { ...settings, ...changes };
    if (!firstChoices(settings.width).includes(settings.first)) settings.first = "any";
    pick = undefined;
    refresh();
  }

  /** @param {Pick | undefined} cell @param {number} newSeed */
  function choose(cell, newSeed) {
    [pick, seed] = [cell, newSeed];
    const { connect, first } = settings;
    const place = pick && [pick.row, pick.column, ...(first === "each" ? [pick.first] : [])].join(",");
    address.write({
      board: sizeText(settings),
      connect,
      first,
      winner: settings.winner,
      cell: place,
      seed: pick && seed,
    });
    heat.mark(pick);
    samples.show(settings, pick, pick && heat.countAt(pick), seed);
  }

  function refresh() {
    const matching = Object.entries(presets).find(
      ([, other]) => sizeText(other) === sizeText(settings) && other.connect === settings.connect,
    );
    preset.set(matching?.[0] ?? "");
    shape.set(settings);
    winner.set(settings.winner);
    const label = (/** @type {string} */ value) =>
      value === "each" || value === "any" ? text.count[value] : value;
    firstColumn.replaceChildren(
      ...firstChoices(settings.width).map((value) => el("option", { value }, label(value))),
    );
    firstColumn.value = settings.first;
    cards.classList.toggle("wide-maps", mapsOf(settings).length * settings.width > 8);
    heat.show(settings);
    chart.show(settings);
    choose(pick, seed);
  }

  refresh();
  return [toolbar(preset.root, shape.root, field(text.count.firstColumn, firstColumn), winner.root), cards];
}
