// Long numbers, which never break between digits.
import { h } from "../lib/dom.js";

/** This many characters fit across a phone. */
const longestLine = 23;

/** Stays on one line if it can, and else wraps after a comma or a slash. @param {string} digits */
export function figure(digits) {
  const groups = digits.length > longestLine ? (digits.match(/[^,/]+[,/]?/g) ?? []) : [digits];
  return groups.map((group) => h("span", { class: "figure" }, group));
}
