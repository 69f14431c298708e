// A grid of buttons that is one stop for the Tab key, and is walked with the arrow keys.
import { el, range } from "../lib/dom.js";
import { step } from "../lib/rules.js";

/** @type {Record<string, [right: number, up: number] | undefined>} */
export const arrowSteps = { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

/**
 * @param {import("../lib/rules.js").Size} size
 * @param {string} kind
 * @param {string} label
 * @param {(index: number) => void} onPress
 */
export function buttonGrid(size, kind, label, onPress) {
  const { width, height } = size;
  const cells = range(0, width * height - 1).map((index) => {
    const cell = el("button", {
      type: "button",
      role: "gridcell",
      class: "cell",
      tabindex: index === 0 ? 0 : -1,
    });
    cell.addEventListener("click", () => onPress(index));
    cell.addEventListener("focus", () =>
      cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1)),
    );
    cell.addEventListener("keydown", (event) => {
      const direction = arrowSteps[event.key];
      if (!direction || event.shiftKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      cells[step(size, index, ...direction) ?? index]?.focus();
    });
    return cell;
  });
  const rows = range(0, height - 1).map((row) =>
    el("div", { role: "row" }, ...cells.slice(row * width, (row + 1) * width)),
  );
  const attributes = { class: kind, role: "grid", "aria-label": label, "--columns": width, "--rows": height };
  return { root: el("div", attributes, ...rows), cells };
}
