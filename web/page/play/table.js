// The board to play on. Each column, or without gravity each empty cell, is a button that shows its value.
import { h, range } from "../lib/dom.js";
import { cellAt, cellName, landing } from "../lib/rules.js";
import { boardPicture, stage, stone, stoneName } from "../parts/board.js";
import { button, walkRow } from "../parts/controls.js";
import { axis, buttonGrid } from "../parts/grid.js";
import { text } from "../text/text.js";

/**
 * @typedef {import("../lib/api.js").ColumnValue} ColumnValue
 * @typedef {import("./state.js").Place} Place
 * @typedef {(game: import("./state.js").Game, values: ColumnValue[], play: ((place: Place) => void) | false) => import("../lib/dom.js").Sketch} Table
 */

/** @param {ColumnValue} value */
function kindOf({ score }) {
  if (score === 0) return "draw";
  return score > 0 ? "win" : "loss";
}

/** A button's attributes and content. @param {ColumnValue[]} values @param {Place} place @param {string} name @param {(string | false)[]} more */
function valueAt(values, place, name, more) {
  const value = values.find(({ column }) => column === place);
  const kind = value && kindOf(value);
  const moves = kind !== "draw" && value?.moves_to_end;
  const [word, within] = [kind ? text.play.words[kind] : "", moves ? text.play.within(moves) : ""];
  const best = value?.score === Math.max(...values.map(({ score }) => score));
  const remarks = [name, kind && `${word} ${within}`.trim(), best && text.play.best, ...more];
  const label = text.list(remarks.filter((words) => typeof words === "string"));
  return {
    props: { "aria-label": label, title: label, "data-value": kind, "data-best": best },
    content: [h("b", {}, word), " ", h("span", { "data-moves": moves }, within)],
  };
}

/** @type {Table} */
export const dropTable = (game, values, play) => {
  const { board } = game;
  const isFull = (/** @type {number} */ column) => landing(board, column) === undefined;
  const actionOf = (/** @type {number} */ column) => play && !isFull(column) && (() => play(column));

  const buttons = range(1, board.width).map((column) => {
    const { props, content } = valueAt(values, column, text.play.column(column), [
      isFull(column) && text.play.full,
    ]);
    return button(content, actionOf(column), { class: "column", ...props });
  });
  /** @param {number} index */
  const press = (index) => {
    const action = actionOf(cellAt(board, index).column);
    if (action) action();
  };
  const bar = h(
    "div",
    { class: "columns", role: "group", "aria-label": text.play.columns, onkeydown: walkRow },
    buttons,
  );
  return stage(board, "drop", bar, boardPicture(board, game, press), axis("column", board.width));
};

/** @type {Table} */
export const placingTable = (game, values, play) => {
  const { board, line } = game;
  const grid = buttonGrid(
    board,
    { id: "cells", class: "board", "aria-label": text.play.boardTitle },
    (index) => {
      const name = cellName(cellAt(board, index));
      const isEmpty = board.cells[index] === "O";
      const remarks = [!isEmpty && stoneName(board.cells[index]), line.has(index) && text.onLine];
      const { props, content } = valueAt(values, name, name, remarks);
      const onclick = play && isEmpty && (() => play(name));
      const value = props["data-value"] && h("span", { class: "worth" }, content);
      return [{ ...props, onclick, "aria-disabled": !onclick && "true" }, [stone(board, index, game), value]];
    },
  );
  return stage(
    board,
    "plot placing",
    axis("row", board.height),
    grid,
    axis("column", board.width, { lettered: true }),
  );
};
