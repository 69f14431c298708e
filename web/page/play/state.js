// The Play view's state and its address.
import { movesText, parseInteger, parseMoves } from "../lib/address.js";
import { gameAfter, maxSide, rulesQuestion, sizeText, ticTacToe } from "../lib/rules.js";
import { step } from "../lib/store.js";
import { text } from "../text/text.js";

export const levels = /** @type {const} */ (["beginner", "easy", "medium", "hard", "perfect"]);

/**
 * @typedef {import("../lib/rules.js").Place} Place
 *
 * @typedef {object} Record
 * @property {Place[]} moves The whole game.
 * @property {number} at How many of its moves are on the board.
 * @property {number[]} unproven The computer's moves, from 1, where perfect play was out of reach.
 * @property {{winIn: number, from: number}} [puzzle] It is set after `from` moves.
 * @property {boolean} review
 *
 * @typedef {object} Settings
 * @property {"black" | "white" | "nobody"} computer
 * @property {(typeof levels)[number]} level
 * @property {"on" | "off"} values
 * @property {number} seed For the computer's choices.
 * @property {number} winIn Of the next puzzle.
 *
 * @typedef {import("../lib/rules.js").Rules & Record & Settings} Match
 * @typedef {NonNullable<ReturnType<typeof gameAfter>>} Game
 */

export const maxWinIn = 12;
const usualWinIn = 3;
const solverBits = 128;
const mostCellsWithoutGravity = 64;

export const presets = {
  "5×5": { width: 5, height: 5, connect: 4, gravity: true },
  "6×5": { width: 6, height: 5, connect: 4, gravity: true },
  "7×6": { width: 7, height: 6, connect: 4, gravity: true },
  "9×7": { width: 9, height: 7, connect: 4, gravity: true },
  ticTacToe,
};

/** @param {boolean} gravity @returns {import("../lib/rules.js").SizeLimit} */
export const limitFor = (gravity) => ({
  fits: ({ width, height }) =>
    Math.max(width, height) <= maxSide &&
    (gravity ? width * (height + 1) <= solverBits : width * height <= mostCellsWithoutGravity),
  words: () => (gravity ? text.play.limit(solverBits) : text.play.cellLimit(mostCellsWithoutGravity)),
});

/** @param {number} turn Counted from 0. */
export const colourOf = (turn) => (turn % 2 === 0 ? "black" : "white");

/**
 * In a puzzle the computer defends, as well as can be.
 * @param {Match} match @returns {{side: Match["computer"], level: Match["level"]}}
 */
export const opponentOf = ({ puzzle, computer, level }) =>
  puzzle ? { side: colourOf(puzzle.from + 1), level: "perfect" } : { side: computer, level };

/** The game after so many of its moves, as a question. @param {Match} match @param {number} moves */
export function questionOf(match, moves) {
  return { ...rulesQuestion(match), position: movesText(match, match.moves.slice(0, moves)) };
}

/**
 * Beyond 7x6, or 4x4 without gravity, exact values can take years. So they get a short try, unless the reader insists.
 * @param {Match} match @param {string} label
 */
export const termsOf = ({ width, height, gravity }, label) => ({
  label,
  patienceMs: width * height > (gravity ? 42 : 16) ? 1500 : undefined,
});

/** @param {import("../lib/address.js").AddressReader} reader @returns {Match} */
export function read(reader) {
  const gravity = reader.gravity();
  const size = reader.size(limitFor(gravity));
  const base = size ? { ...size, connect: 4, gravity } : presets[gravity ? "7×6" : "ticTacToe"];
  const rules = { ...base, connect: reader.integer("connect", 1, maxSide) ?? base.connect };
  /** @param {string} list */
  const parseGame = (list) =>
    gameAfter(rules, parseMoves(rules, list)) ? parseMoves(rules, list) : undefined;
  const moves = reader.read("moves", parseGame, () => text.address.game(rules)) ?? [];
  /** @param {string} list */
  const parseNumbers = (list) => {
    const numbers = list.split(",").map((word) => parseInteger(word, 1, moves.length) ?? 0);
    return numbers.includes(0) ? undefined : numbers;
  };
  const winIn = gravity ? reader.integer("puzzle", 1, maxWinIn) : undefined;
  const puzzle =
    winIn === undefined
      ? undefined
      : { winIn, from: reader.integer("from", 0, moves.length) ?? moves.length };
  return {
    ...rules,
    moves,
    at: reader.integer("at", puzzle?.from ?? 0, moves.length) ?? moves.length,
    unproven: reader.read("unproven", parseNumbers, () => text.address.integer(1, moves.length)) ?? [],
    puzzle,
    review: reader.word("review", ["on", "off"]) === "on" && moves.length > 0,
    computer: reader.word("computer", ["black", "white", "nobody"]) ?? "white",
    level: reader.word("level", levels) ?? "perfect",
    values: reader.word("values", ["on", "off"]) ?? "on",
    seed: reader.integer("seed", 0) ?? 1,
    winIn: reader.integer("win-in", 1, maxWinIn) ?? usualWinIn,
  };
}

/** @param {Match} match */
export function write(match) {
  const { connect, moves, at, unproven, puzzle, computer, level, values, seed, winIn } = match;
  /** @template T @param {T} value @param {T} usual */
  const unless = (value, usual) => (value === usual ? undefined : value);
  return {
    view: "play",
    board: sizeText(match),
    connect,
    gravity: match.gravity ? undefined : "off",
    moves: unless(movesText(match, moves), ""),
    at: unless(at, moves.length),
    unproven: unless(unproven.join(","), ""),
    puzzle: puzzle?.winIn,
    from: puzzle?.from,
    review: match.review ? "on" : undefined,
    computer,
    level: unless(level, "perfect"),
    values: unless(values, "on"),
    seed: unless(seed, 1),
    "win-in": unless(winIn, usualWinIn),
  };
}

/** @param {Match} match @param {Partial<Match>} changes @param {import("../lib/store.js").How} [how] */
export const change = (match, changes, how) => step(write({ ...match, ...changes }), how);

/** The changes that put another game on the board. @param {Place[]} moves @returns {Record} */
export const gameOf = (moves) => ({
  moves,
  at: moves.length,
  unproven: [],
  puzzle: undefined,
  review: false,
});

/** The changes that go on from the position on show, and forget what followed it. @param {Match} match @param {Place[]} added */
export function continuedWith({ moves, at, unproven, puzzle }, added) {
  return {
    ...gameOf([...moves.slice(0, at), ...added]),
    unproven: unproven.filter((move) => move <= at),
    puzzle,
  };
}

/** Puts so many moves on the board. @param {Match} match @param {number} at */
export function seeker(match, at) {
  const exists = at !== match.at && at >= (match.puzzle?.from ?? 0) && at <= match.moves.length;
  return exists && (() => change(match, { at }, { show: "table" }));
}
