// The Slide view's state and its address.
import { boardFrom, boardText, emptyBoard, maxSide, sizeText, slideGame } from "../lib/rules.js";
import { step } from "../lib/store.js";
import { forgetDrafts } from "../parts/fields.js";
import { text } from "../text/text.js";

/**
 * @typedef {import("../lib/rules.js").Board} Board
 * @typedef {object} Puzzle
 * @property {Board} start
 * @property {number} connect
 * @property {import("../lib/rules.js").Move[]} moves
 * @property {Brush} [paint] The stone that a press puts down. Without one, a press slides.
 * @property {number} distance Of the next puzzle.
 * @property {number} [black] The stones of the next puzzle, if the reader has typed them. Else this one's.
 * @property {number} [white]
 * @typedef {"black" | "white" | "empty"} Brush
 * @typedef {NonNullable<ReturnType<typeof slideGame>>} Game
 */

export const maxCells = 64;
export const maxDistance = 99;
const firstBoard = boardFrom("BWBO/WBWB/BWBW/WBWO");
const usualDistance = 6;

/** @type {import("../lib/rules.js").SizeLimit} */
export const limit = {
  fits: ({ width, height }) => width * height <= maxCells && Math.max(width, height) <= maxSide,
  words: () => text.slide.limit(maxCells, maxSide),
};

/** @param {string} value */
function parsePosition(value) {
  const line = value.toUpperCase().replace(/[._0]/g, "O");
  const board = boardFrom(line);
  return /^[BWO/]+$/.test(line) && board.width > 0 && boardText(board) === line && limit.fits(board)
    ? board
    : undefined;
}

/**
 * Reads "2-3,6-2": each move's cells, counted from 0 in reading order.
 * @param {string} list @param {Board} start @param {number} connect
 */
function parseMoves(list, start, connect) {
  const moves = (list === "" ? [] : list.split(",")).map((move) => {
    const [, from, to] = /^(\d+)-(\d+)$/.exec(move) ?? [];
    return { from: Number(from), to: Number(to) };
  });
  return slideGame(start, connect, moves) && moves;
}

/** @param {import("../lib/address.js").AddressReader} reader @returns {Puzzle} */
export function read(reader) {
  const size = reader.size(limit);
  const stated = reader.integer("connect", 1, maxSide);
  // An address that was cut short may end on a smaller board. Its size shows that, or in older links the K
  // that came after the stones.
  /** @param {string} value */
  const parseWhole = (value) => {
    const board = parsePosition(value);
    const isWhole =
      board && (size ? sizeText(size) === sizeText(board) : stated || board.width === board.height);
    return isWhole ? board : undefined;
  };
  const start =
    reader.read("position", parseWhole, () => text.sentences(text.address.position, limit.words())) ??
    (size ? emptyBoard(size) : firstBoard);
  const connect = stated ?? 4;
  return {
    start,
    connect,
    moves:
      reader.read(
        "moves",
        (list) => parseMoves(list, start, connect),
        () => text.address.slides,
      ) ?? [],
    paint: reader.word("paint", ["black", "white", "empty"]),
    distance: reader.integer("distance", 0, maxDistance) ?? usualDistance,
    black: reader.integer("black", 0, maxCells),
    white: reader.integer("white", 0, maxCells),
  };
}

/** @param {Puzzle} puzzle */
export function write({ start, connect, moves, paint, distance, black, white }) {
  return {
    view: "slide",
    board: sizeText(start),
    connect,
    position: boardText(start),
    moves: moves.map(({ from, to }) => `${from}-${to}`).join(",") || undefined,
    paint,
    distance: distance === usualDistance ? undefined : distance,
    black,
    white,
  };
}

/** @param {Puzzle} puzzle @param {Partial<Puzzle>} changes @param {import("../lib/store.js").How} [how] */
export const change = (puzzle, changes, how) => step(write({ ...puzzle, ...changes }), how);

/** The changes that begin afresh on `start`. @param {Board} start */
export const startingAt = (start) => ({ start, moves: [] });

/** @param {Puzzle} puzzle @param {Board} board @param {Partial<Puzzle>} [changes] */
export function load(puzzle, board, changes) {
  forgetDrafts();
  change(puzzle, { ...startingAt(board), paint: undefined, ...changes }, { show: "puzzle" });
}
