// The Count view's state, its address and its questions.
import { parseInteger } from "../lib/address.js";
import { range } from "../lib/dom.js";
import { maxSide, rulesQuestion, sizeText, ticTacToe, usualConnect } from "../lib/rules.js";
import { step } from "../lib/store.js";
import { text } from "../text/text.js";

/**
 * @typedef {import("../lib/api.js").Cell & {first: number | undefined}} Pick A cell of one map.
 * @typedef {object} Choices
 * @property {string} first A column, "any", or "each" for a map of every column.
 * @property {"black" | "white"} winner
 * @property {Pick} [pick]
 * @property {number} seed
 * @property {number} example Which of the boards drawn is replayed, from 1.
 * @property {number} [at] How many of its moves are on show, if not all.
 * @property {boolean} games Whether the games and the odds are asked for.
 * @typedef {import("../lib/rules.js").Rules & Choices} Count
 */

export const examplesShown = 6;

export const presets = /** @type {const} */ ({
  connect3: { width: 4, height: 4, connect: 3, gravity: true, first: "each", winner: "white", games: false },
  connect4: { width: 7, height: 6, connect: 4, gravity: true, first: "any", winner: "white", games: false },
  ticTacToe: { ...ticTacToe, first: "any", winner: "black", games: true },
});

/** @type {import("../lib/rules.js").SizeLimit} */
export const limit = {
  fits: ({ width, height }) => Math.max(width, height) <= maxSide,
  words: () => text.count.limit(maxSide),
};

/** @param {{width: number, gravity: boolean}} rules */
export const firstChoices = ({ width, gravity }) =>
  gravity ? ["each", "any", ...range(1, width).map(String)] : ["any"];

/** The first column of each map. @param {{first: string, width: number}} state */
export function mapsOf({ first, width }) {
  if (first === "each") return range(1, width);
  return [first === "any" ? undefined : Number(first)];
}

/** @param {Count} state @param {number | undefined} first */
export function questionOf(state, first) {
  return { ...rulesQuestion(state), "first-column": first };
}

/**
 * Reads "row,column", and after it the first column if there are several maps.
 * @param {string} value @param {import("../lib/rules.js").Size & {first: string}} maps @returns {Pick | undefined}
 */
function parsePick(value, maps) {
  const parts = value.split(",");
  if (parts.length !== (maps.first === "each" ? 3 : 2)) return undefined;
  const [row, column, map] = parts.map((part, place) =>
    parseInteger(part, 1, place === 0 ? maps.height : maps.width),
  );
  const first = maps.first === "each" ? map : mapsOf(maps)[0];
  return row && column && mapsOf(maps).includes(first) ? { row, column, first } : undefined;
}

/** @param {import("../lib/address.js").AddressReader} reader @returns {Count} */
export function read(reader) {
  const size = reader.size(limit);
  const gravity = reader.gravity();
  const usual = gravity ? presets.connect3 : presets.ticTacToe;
  const base = size ? { ...size, connect: usualConnect(size, gravity), gravity, first: "any" } : usual;
  const maps = { ...base, first: reader.word("first", firstChoices(base)) ?? base.first };
  return {
    ...maps,
    connect: reader.integer("connect", 1, maxSide) ?? base.connect,
    winner: reader.word("winner", ["black", "white"]) ?? "white",
    pick: reader.read(
      "cell",
      (value) => parsePick(value, maps),
      () => text.address.cell,
    ),
    seed: reader.integer("seed", 0) ?? 1,
    example: reader.integer("example", 1, examplesShown) ?? 1,
    at: reader.integer("at", 0, base.width * base.height),
    games: reader.word("games", ["on", "off"]) === "on",
  };
}

/** @param {Count} state */
export function write(state) {
  const { connect, first, winner, pick, seed, example, at } = state;
  const cell = pick && [pick.row, pick.column, ...(first === "each" ? [pick.first] : [])].join(",");
  const examples = pick && { cell, seed, example: example > 1 ? example : undefined, at };
  const [gravity, games] = [state.gravity ? undefined : "off", state.games ? "on" : undefined];
  return { view: "count", board: sizeText(state), connect, gravity, first, winner, games, ...examples };
}

/** @param {Count} state @param {Partial<Count>} changes @param {import("../lib/store.js").How} [how] */
export const change = (state, changes, how) => step(write({ ...state, ...changes }), how);
