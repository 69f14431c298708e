// A grid of buttons that is one stop for the Tab key, and is walked with the arrow keys.
import { h, range } from "../lib/dom.js";
import { redraw } from "../lib/frame.js";
import { columnLetter, step } from "../lib/rules.js";

/** @typedef {import("../lib/dom.js").Props} Props */

/** @type {Record<string, [right: number, up: number] | undefined>} */
export const arrowSteps = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/** The cell of each grid that last had the focus. @type {Map<string, number>} */
const tabStops = new Map();

/** @param {string} id Of the grid. @param {number} index */
export const cellOf = (id, index) => document.getElementById(id)?.querySelectorAll("button")[index];

/**
 * @param {import("../lib/rules.js").Size} size
 * @param {Props & {id: string}} props
 * @param {(index: number) => [Props, import("../lib/dom.js").Child | import("../lib/dom.js").Child[]]} describe
 */
export function buttonGrid(size, props, describe) {
  const { width, height } = size;
  const tabStop = Math.min(tabStops.get(props.id) ?? 0, width * height - 1);

  /** @param {number} index */
  function cell(index) {
    const [own, content] = describe(index);
    const onfocus = () => {
      tabStops.set(props.id, index);
      redraw();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      const direction = arrowSteps[event.key];
      if (!direction || event.shiftKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      cellOf(props.id, step(size, index, ...direction) ?? index)?.focus();
    };
    const tabindex = index === tabStop ? 0 : -1;
    return h(
      "button",
      { type: "button", role: "gridcell", class: "cell", tabindex, onfocus, onkeydown, ...own },
      content,
    );
  }

  const rows = range(0, height - 1).map((row) =>
    h("div", { role: "row" }, range(row * width, (row + 1) * width - 1).map(cell)),
  );
  return h("div", { role: "grid", "--columns": width, "--rows": height, ...props }, rows);
}

/** @param {"row" | "column"} kind @param {number} length @param {{marked?: number, lettered?: boolean}} how */
export function axis(kind, length, { marked, lettered } = {}) {
  const numbers = range(1, length).map((n) =>
    h("span", { "data-first": n === marked }, lettered ? columnLetter(n) : String(n)),
  );
  return h("div", { class: `${kind}-axis`, "aria-hidden": "true" }, numbers);
}
