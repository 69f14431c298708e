// The Slide view: a puzzle to play or paint, ways to get another, and the family it belongs to.
import { bringIntoView, el } from "../lib/dom.js";
import { boardFrom, boardText, cellAt, emptyBoard, indexOf, slideGame } from "../lib/rules.js";
import { choiceField, maxSide, shapeFields, toolbar } from "../parts/controls.js";
import { text } from "../text/text.js";
import { familyCard } from "./family.js";
import { puzzleCard } from "./puzzle.js";
import { sourceCard } from "./source.js";

/**
 * @typedef {import("../lib/rules.js").Board} Board
 * @typedef {import("../lib/rules.js").Size} Size
 * @typedef {import("./puzzle.js").Puzzle} Puzzle
 */

const firstBoard = boardFrom("BWBO/WBWB/BWBW/WBWO");
const maxCells = 64;

/** @param {Size} size */
const fits = ({ width, height }) => width * height <= maxCells && Math.max(width, height) <= maxSide;

/** @param {string} line */
function parsePosition(line) {
  const board = boardFrom(line);
  return /^[BWO/]+$/.test(line) && board.width > 0 && boardText(board) === line && fits(board)
    ? board
    : undefined;
}

/** Reads "2-3,6-2": each move's cells, counted from 0 in reading order.
 * @param {string} list @param {Board} start @param {number} connect */
function parseMoves(list, start, connect) {
  const moves = list.split(",").map((move) => {
    const [, from, to] = /^(\d+)-(\d+)$/.exec(move) ?? [];
    return { from: Number(from), to: Number(to) };
  });
  return slideGame(start, connect, moves) && moves;
}

/** Keeps the stones that still fit, from the bottom left. @param {Board} board @param {Size} size */
function resized(board, size) {
  const blank = emptyBoard(size);
  const cells = [...blank.cells].map((empty, index) => {
    const cell = cellAt(size, index);
    return cell.row <= board.height && cell.column <= board.width ? board.cells[indexOf(board, cell)] : empty;
  });
  return { ...blank, cells: cells.join("") };
}

/** @param {import("../lib/address.js").Address} address @param {AbortSignal} leaving */
export function slideView(address, leaving) {
  const start = address.read("position", parsePosition) ?? firstBoard;
  const connect = address.integer("connect", 1, maxSide) ?? 4;
  const moves = address.read("moves", (list) => parseMoves(list, start, connect)) ?? [];
  /** @type {Puzzle} */
  let puzzle = { start, connect, moves, mode: "play" };

  const family = familyCard(leaving, load);
  const source = sourceCard(leaving, fits, load);
  const game = puzzleCard(leaving, change, family.mark);
  const shape = shapeFields(fits, (next) =>
    change({ start: resized(puzzle.start, next), connect: next.connect, moves: [] }),
  );
  const modes = { play: text.slide.play, paint: text.slide.paint };
  const mode = choiceField(text.slide.mode, modes, (name) => change({ mode: name, moves: [] }));

  /** On a phone the puzzle is above whatever asked for another. @param {Board} board */
  function load(board) {
    change({ start: board, moves: [], mode: "play" });
    bringIntoView(game.stage);
  }

  /** @param {Partial<Puzzle>} changes */
  function change(changes) {
    puzzle = { ...puzzle, ...changes };
    const played = puzzle.moves.map(({ from, to }) => `${from}-${to}`).join(",");
    address.write({ position: boardText(puzzle.start), connect: puzzle.connect, moves: played });
    shape.set({ ...puzzle.start, connect: puzzle.connect });
    mode.set(puzzle.mode);
    source.show(puzzle);
    family.show(puzzle);
    game.show(puzzle);
  }

  change({});
  const side = el("div", { class: "cards" }, source.root, family.root);
  return [toolbar(mode.root, shape.root), el("div", { class: "cards halves" }, game.root, side)];
}
