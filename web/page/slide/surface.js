// The sliding board under the user's hand. It turns the mouse, touch and the keyboard into presses,
// pushes and strokes, and leaves their meaning to the puzzle.
import { setAttributes } from "../lib/dom.js";
import { cellAt, emptyNeighbours, step } from "../lib/rules.js";
import { placeStones, stoneName } from "../parts/board.js";
import { arrowSteps, buttonGrid } from "../parts/grid.js";
import { text } from "../text/text.js";

/**
 * @typedef {import("../lib/rules.js").Move} Move
 * @typedef {object} Gestures
 * @property {(index: number) => void} press A click, a tap or Enter.
 * @property {(move: Move) => boolean} push A drag into the next cell, or Shift and an arrow. True if it moved.
 * @property {(index: number) => void} stroke The pointer is down and has reached this cell.
 */

/** @param {import("../lib/rules.js").Size} size @param {Gestures} gestures */
export function surface(size, gestures) {
  /** Where the pointer went down, until it is lifted. @type {number | undefined} */
  let grip;
  /** Whether the pointer has moved a stone since it last went down. */
  let pushed = false;
  const { root, cells } = buttonGrid(size, "board", text.slide.boardTitle, gestures.press);

  /** @param {PointerEvent} event */
  function cellUnder({ clientX, clientY }) {
    const under = document.elementFromPoint(clientX, clientY);
    const index = cells.findIndex((cell) => cell.contains(under));
    return index < 0 ? undefined : index;
  }

  root.addEventListener("pointerdown", (event) => {
    pushed = false;
    grip = event.button === 0 ? cellUnder(event) : undefined;
    if (grip !== undefined) gestures.stroke(grip);
  });
  root.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) grip = undefined;
    const reached = grip === undefined ? undefined : cellUnder(event);
    if (grip === undefined || reached === undefined || reached === grip) return;
    gestures.stroke(reached);
    if (!pushed) pushed = gestures.push({ from: grip, to: reached });
  });
  // The click that ends a drag is no press. One made with a key has no `detail`.
  root.addEventListener("click", (event) => pushed && event.detail > 0 && event.stopPropagation(), true);
  // Despite `touch-action: none`, Chromium takes a quick swipe for a fling, and the next tap anywhere on
  // the page then only stops that fling.
  root.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), {
    passive: false,
  });
  root.addEventListener("keydown", (event) => {
    const direction = arrowSteps[event.key];
    if (!direction || !event.shiftKey) return;
    event.preventDefault();
    const from = cells.findIndex((cell) => cell === event.target);
    const to = step(size, from, ...direction);
    if (to !== undefined && gestures.push({ from, to })) cells[to]?.focus();
  });

  /**
   * @param {import("../lib/rules.js").Board} board
   * @param {{line: Set<number>, selected?: number, hint?: Move}} marks
   */
  function show(board, { line, selected, hint }) {
    placeStones(cells, board, { line });
    const targets = selected === undefined ? [] : emptyNeighbours(board, selected);
    for (const [index, cell] of cells.entries()) {
      const words = [
        text.cell(cellAt(board, index)),
        stoneName(board.cells[index]),
        ...(line.has(index) ? [text.onLine] : []),
      ];
      setAttributes(cell, {
        "aria-label": words.join(", "),
        "aria-selected": String(index === selected),
        "data-target": targets.includes(index),
        "data-hint": index === hint?.from && directionOf(board, hint),
      });
    }
  }

  return { root, cells, show };
}

/** @param {import("../lib/rules.js").Size} size @param {Move} move */
function directionOf(size, { from, to }) {
  if (Math.abs(to - from) === size.width) return to < from ? "up" : "down";
  return to < from ? "left" : "right";
}
