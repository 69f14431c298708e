// Boards with their stones. A line is marked by a dot on each stone, so no mark depends on colour.
import { el, prefersStillness, range, setAttributes } from "../lib/dom.js";
import { cellAt, rowsOf } from "../lib/rules.js";
import { text } from "../text/text.js";

/**
 * @typedef {import("../lib/rules.js").Board} Board
 * @typedef {{line?: Set<number>, last?: number}} Marks
 */

/** @param {string | undefined} stone */
export function stoneName(stone) {
  if (stone === "B") return text.black;
  return stone === "W" ? text.white : text.empty;
}

/** @param {string} stone */
export const stoneIcon = (stone) => el("span", { class: "stone icon", "data-stone": stone });

/** The board in words, top row first. @param {Board} board */
export function describeBoard(board) {
  return rowsOf(board)
    .map((row, index) => text.boardRow(board.height - index, [...row].map(stoneName)))
    .join(" ");
}

/** @param {HTMLElement[]} cells @param {Board} board @param {Marks} marks */
export function placeStones(cells, board, { line, last }) {
  for (const [index, cell] of cells.entries()) {
    // The stone's element is kept, because a finger that is on it would lose its gesture.
    const stone = cell.querySelector("span") ?? cell.appendChild(el("span", { class: "stone" }));
    setAttributes(stone, {
      "data-stone": board.cells[index],
      "data-line": line?.has(index),
      "data-last": index === last,
    });
  }
}

/**
 * Shows the stone now at `to` arriving from `from`, or falling from above the board.
 * @param {HTMLElement[]} cells @param {Board} board @param {number} to @param {number} [from]
 */
export function animateArrival(cells, board, to, from) {
  const cell = cells[to];
  if (!cell || prefersStillness()) return;
  const end = cellAt(board, to);
  const start = from === undefined ? { ...end, row: board.height + 0.4 } : cellAt(board, from);
  const [right, down] = [start.column - end.column, end.row - start.row];
  cell.firstElementChild?.animate(
    { transform: [`translate(${right * cell.offsetWidth}px, ${down * cell.offsetHeight}px)`, "none"] },
    {
      duration: 160 * Math.sqrt(Math.abs(right + down)),
      easing: from === undefined ? "ease-in" : "ease-out",
    },
  );
}

/** A board to look at. @param {Board} first @param {Marks} firstMarks */
export function boardPicture(first, firstMarks = {}) {
  const cells = range(1, first.cells.length).map(() => el("span", { class: "cell" }));
  const root = el(
    "span",
    { class: "board", role: "img", "--columns": first.width, "--rows": first.height },
    ...cells,
  );
  /** @param {Board} board @param {Marks} marks */
  function show(board, marks) {
    root.setAttribute("aria-label", describeBoard(board));
    placeStones(cells, board, marks);
  }
  show(first, firstMarks);
  return { root, cells, show };
}

/** A small board to press. @param {Board} board @param {Marks} marks @param {string} action @param {() => void} onPress */
export function thumbnail(board, marks, action, onPress) {
  const attributes = {
    type: "button",
    class: "thumbnail",
    "aria-label": `${action} ${describeBoard(board)}`,
  };
  const root = el("button", attributes, boardPicture(board, marks).root);
  root.addEventListener("click", onPress);
  return root;
}
