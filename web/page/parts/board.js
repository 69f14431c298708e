// Boards with their stones. A line is marked by a dot on each stone, so no mark depends on colour.
import { h } from "../lib/dom.js";
import { cellAt, rowsOf } from "../lib/rules.js";
import { text } from "../text/text.js";
import { button } from "./controls.js";

/**
 * @typedef {import("../lib/rules.js").Board} Board
 * @typedef {object} Marks
 * @property {Set<number>} [line]
 * @property {number} [last] Gets a ring.
 * @property {{to: number, from?: number}} [arrival] Seen to slide in as it appears, or without `from` to fall.
 * @property {number[]} [numbered] Stones that are no part of the game, in their order.
 * @property {Threat[]} [threats]
 * @property {number[]} [noted] The cells that a reason speaks of.
 * @property {number} [crossed] An empty cell that is known to be a bad move.
 *
 * @typedef {{index: number, player: import("../lib/api.js").Colour, playable: boolean}} Threat
 */

/** @param {string | undefined} letter */
export function stoneName(letter) {
  if (letter === "B") return text.black;
  return letter === "W" ? text.white : text.empty;
}

/** @param {string} letter */
export const stoneIcon = (letter) => h("span", { class: "stone icon", "data-stone": letter });

/** The board in words, top row first. @param {Board} board */
function describeBoard(board) {
  return rowsOf(board)
    .map((row, index) => text.boardRow(board.height - index, [...row].map(stoneName)))
    .join(" ");
}

/** @param {Board} board @param {number} index @param {Marks} marks */
export function stone(board, index, { line, last, arrival, numbered }) {
  const number = (numbered?.indexOf(index) ?? -1) + 1;
  const props = {
    class: "stone",
    "data-stone": board.cells[index],
    "data-line": line?.has(index),
    "data-last": index === last && !number,
    "data-number": number > 0 && number,
  };
  if (arrival?.to !== index) return h("span", props);
  const end = cellAt(board, index);
  const start = arrival.from === undefined ? { ...end, row: board.height } : cellAt(board, arrival.from);
  return h("span", { ...props, "--right": start.column - end.column, "--down": end.row - start.row });
}

/** @param {Marks} marks @param {number} index */
export const threatsAt = ({ threats }, index) => threats?.filter((threat) => threat.index === index) ?? [];

/** A diamond, so that it is never taken for a stone. It shows its row, on which the last moves turn. @param {Threat[]} threats Of one cell. @param {number} [row] */
export function threatMark(threats, row) {
  const [first, second] = threats;
  const props = { class: "threat", "aria-hidden": "true", "data-player": second ? "both" : first?.player };
  return (
    first &&
    h("span", { ...props, "data-label": first.playable ? "!" : row, "data-playable": first.playable })
  );
}

/** @param {Board} board @param {number} index @param {Marks} marks */
export const cellContent = (board, index, marks) => [
  stone(board, index, marks),
  threatMark(threatsAt(marks, index), cellAt(board, index).row),
  marks.noted?.includes(index) && h("span", { class: "noted" }),
  index === marks.crossed && h("span", { class: "cross" }),
];

/** @param {Board} board @param {Marks} marks @param {(index: number) => void} [press] */
export function boardPicture(board, marks = {}, press = undefined) {
  const cells = [...board.cells].map((_, index) =>
    h("span", { class: "cell", onclick: press && (() => press(index)) }, cellContent(board, index, marks)),
  );
  return h(
    "span",
    { class: "board", role: "img", "aria-label": describeBoard(board), "--columns": board.width },
    cells,
  );
}

/**
 * Makes what it holds as large as the screen has room for.
 * @param {import("../lib/rules.js").Size} size @param {string} kind @param {...import("../lib/dom.js").Child} children
 */
export function stage({ width, height }, kind, ...children) {
  return h(
    "div",
    { class: `stage ${kind}`, key: `${kind} ${width}x${height}`, "--columns": width, "--rows": height },
    children,
  );
}

/**
 * A small board to press.
 * @param {Board} board @param {Marks} marks @param {string} purpose @param {() => void} press @param {boolean} [chosen]
 */
export function thumbnail(board, marks, purpose, press, chosen) {
  return button(boardPicture(board, marks), press, {
    class: "thumbnail",
    "aria-label": `${purpose} ${describeBoard(board)}`,
    "aria-pressed": chosen !== undefined && String(chosen),
    "--columns": board.width,
    "--rows": board.height,
  });
}
