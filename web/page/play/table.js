// The board to play on. Each column, or without gravity each empty cell, is a button that shows its value.
import { h, range } from "../lib/dom.js";
import { cellAt, cellName, landing } from "../lib/rules.js";
import { isSecondTap } from "../lib/taps.js";
import { boardPicture, cellContent, stage, stoneName, threatsAt } from "../parts/board.js";
import { button, walkRow } from "../parts/controls.js";
import { axis, buttonGrid } from "../parts/grid.js";
import { text } from "../text/text.js";
import { winnersMoves } from "./state.js";

/**
 * @typedef {import("../lib/api.js").ColumnValue} ColumnValue
 * @typedef {import("./state.js").Place} Place
 * @typedef {import("./state.js").Game & import("../parts/board.js").Marks} Shown
 * @typedef {(game: Shown, values: ColumnValue[], play: ((place: Place) => void) | false) => import("../lib/dom.js").Sketch} Table
 */

/** How a move ends the game for the side that makes it, such as "Win" and "in 3". @param {ColumnValue} value */
export function worthOf({ score, moves_to_end }) {
  const kind = score === 0 ? "draw" : (score > 0 && "win") || "loss";
  const moves = score !== 0 && winnersMoves(moves_to_end);
  const [word, within] = [text.play.words[kind], moves ? text.play.within(moves) : ""];
  return { kind, moves, word, within, whole: `${word} ${within}`.trim() };
}

/** A button's attributes and content. @param {ColumnValue[]} values @param {Place} place @param {string} name @param {(string | false)[]} more */
function valueAt(values, place, name, more) {
  const value = values.find(({ column }) => column === place);
  const { kind, moves, word, within, whole } = value ? worthOf(value) : {};
  const best = value?.score === Math.max(...values.map(({ score }) => score));
  const remarks = [name, whole, best && text.play.best, ...more];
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
  const actionOf = (/** @type {number} */ column) =>
    play && !isFull(column) && (() => isSecondTap() || play(column));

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
      const remarks = [
        !isEmpty && stoneName(board.cells[index]),
        line.has(index) && text.onLine,
        ...threatsAt(game, index).map(({ player }) => text.why.threatBy(text[player])),
      ];
      const { props, content } = valueAt(values, name, name, remarks);
      const onclick = play && isEmpty && (() => isSecondTap() || play(name));
      const value = props["data-value"] && h("span", { class: "worth" }, content);
      return [
        { ...props, onclick, "aria-disabled": !onclick && "true" },
        [...cellContent(board, index, game), value],
      ];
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
