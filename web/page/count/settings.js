// What the Count view is set to, and the questions that this asks.
import { range } from "../lib/dom.js";
import { sizeText } from "../lib/rules.js";

/**
 * @typedef {import("../parts/controls.js").Shape & {first: string, winner: "black" | "white"}} Settings
 *   `first` is a column, "any", or "each" for a map of every column.
 * @typedef {import("../lib/api.js").Cell & {first: number | undefined}} Pick A cell of one map.
 */

/** The first column of each map. @param {Settings} settings */
export function mapsOf({ first, width }) {
  if (first === "each") return range(1, width);
  return [first === "any" ? undefined : Number(first)];
}

/** @param {Settings} settings @param {number | undefined} first */
export function questionOf(settings, first) {
  return { board: sizeText(settings), connect: settings.connect, "first-column": first };
}
