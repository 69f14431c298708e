// The drop board, with a button over each column that shows the column's value.
import { el, range, setAttributes } from "../lib/dom.js";
import { cellAt, emptyBoard, landing } from "../lib/rules.js";
import { boardPicture } from "../parts/board.js";
import { button, enable } from "../parts/controls.js";
import { text } from "../text/text.js";

/** @typedef {import("../lib/api.js").Answers["analyze"]["columns"]} Values */

/** @param {Values[number]} value */
function wordsOf({ score, moves_to_end }) {
  if (score === 0) return { kind: "draw", words: [text.play.words.draw] };
  const kind = score > 0 ? "win" : "loss";
  return { kind, words: [text.play.words[kind], text.play.within(moves_to_end)] };
}

/** @param {import("../lib/rules.js").Size} size @param {(column: number) => void} onDrop */
export function dropTable(size, onDrop) {
  const picture = boardPicture(emptyBoard(size));
  const buttons = range(1, size.width).map((column) => button("", () => onDrop(column), "column"));
  picture.cells.forEach((cell, index) => {
    cell.addEventListener("click", () => buttons[cellAt(size, index).column - 1]?.click());
  });
  const bar = el("div", { class: "columns", role: "group", "aria-label": text.play.columns }, ...buttons);
  bar.addEventListener("keydown", (event) => {
    const here = buttons.findIndex((other) => other === event.target);
    if (event.key === "ArrowLeft") buttons[here - 1]?.focus();
    if (event.key === "ArrowRight") buttons[here + 1]?.focus();
  });
  const axis = el(
    "div",
    { class: "column-axis", "aria-hidden": "true" },
    ...buttons.map((_, index) => el("span", {}, String(index + 1))),
  );

  /** @param {import("../lib/rules.js").Board} board @param {boolean} usersTurn @param {Values} values */
  function showColumns(board, usersTurn, values) {
    const bestScore = Math.max(...values.map(({ score }) => score));
    for (const [index, control] of buttons.entries()) {
      const value = values.find(({ column }) => column === index + 1);
      const { kind, words } = value ? wordsOf(value) : { kind: "unknown", words: [] };
      const full = landing(board, index + 1) === undefined;
      const best = value?.score === bestScore;
      const remarks = [words.join(" "), best && text.play.best, full && text.play.full].filter(Boolean);
      control.replaceChildren(...words.flatMap((word) => [el("span", {}, word), " "]));
      setAttributes(control, {
        "aria-label": [text.play.column(index + 1), ...remarks].join(", "),
        "data-value": kind,
        "data-best": best,
      });
      enable(control, usersTurn && !full);
    }
  }

  const root = el(
    "div",
    { class: "drop", "--columns": size.width, "--rows": size.height },
    bar,
    picture.root,
    axis,
  );
  return { root, picture, showColumns };
}
