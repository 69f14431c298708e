// The Play view's state and its address.
import { movesText, parseInteger, parseMoves } from "../lib/address.js";
import { gameAfter, maxSide, rulesQuestion, sizeText, ticTacToe, usualConnect } from "../lib/rules.js";
import { step } from "../lib/store.js";
import { text } from "../text/text.js";

export const levels = /** @type {const} */ (["beginner", "easy", "medium", "hard", "perfect"]);

/**
 * @typedef {import("../lib/rules.js").Place} Place
 *
 * @typedef {object} Record
 * @property {Place[]} moves The whole game.
 * @property {number} at How many of its moves are on the board.
 * @property {number} from So many moves only set up a puzzle or a pasted board. Nobody played them.
 * @property {number[]} unproven The computer's moves, from 1, where perfect play was out of reach.
 * @property {"you" | "computer"} [by] Who won, if the game was won here against the computer.
 * @property {number} [puzzle] The side to move after `from` moves wins in so many.
 * @property {boolean} review
 * @property {"why" | "retry"} [study] Explains the position on show, or lets the reader try it again.
 * @property {Place} [move] The move that is explained or tried there. It is no part of the game.
 * @property {number} step How many moves of its line are on the board.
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

/** @param {number} turn Counted from 0. @returns {import("../lib/api.js").Colour} */
export const colourOf = (turn) => (turn % 2 === 0 ? "black" : "white");

/** The page's one way to count a win: by the winner's own moves. @param {number} moves Of both sides, to the end. */
export const winnersMoves = (moves) => Math.ceil(moves / 2);

/**
 * In a puzzle the computer defends, as well as can be.
 * @param {Match} match @returns {{side: Match["computer"], level: Match["level"]}}
 */
export const opponentOf = ({ puzzle, from, computer, level }) =>
  puzzle ? { side: colourOf(from + 1), level: "perfect" } : { side: computer, level };

/** The game after so many of its moves, as a question. @param {Match} match @param {number} moves */
export function questionOf(match, moves) {
  return { ...rulesQuestion(match), position: movesText(match, match.moves.slice(0, moves)) };
}

/** The position on show, and then `added`. @param {Match} match @param {Place[]} added */
export function positionOf(match, added = []) {
  const { moves, at, from } = match;
  const game = /** @type {Game} */ (gameAfter(match, [...moves.slice(0, at), ...added]));
  return at + added.length > from ? game : { ...game, last: undefined, arrival: undefined };
}

/** Beyond 7x6, or 4x4 without gravity, exact values can take years. @param {Match} match */
export const isWithinReach = ({ width, height, gravity }) => width * height <= (gravity ? 42 : 16);

/** What is out of reach gets a short try, unless the reader insists. @param {Match} match @param {string} label */
export const termsOf = (match, label) => ({ label, patienceMs: isWithinReach(match) ? undefined : 1500 });

/** @param {import("../lib/address.js").AddressReader} reader @returns {Match} */
export function read(reader) {
  const gravity = reader.gravity();
  const size = reader.size(limitFor(gravity));
  const base = size
    ? { ...size, connect: usualConnect(size, gravity), gravity }
    : presets[gravity ? "7×6" : "ticTacToe"];
  const rules = { ...base, connect: reader.integer("connect", 1, maxSide) ?? base.connect };
  /** @param {string} name @param {Place[]} before */
  function readMoves(name, before) {
    /** @param {string} list */
    const parse = (list) => {
      const added = parseMoves(rules, list);
      return gameAfter(rules, [...before, ...added]) && added;
    };
    return reader.read(name, parse, () => text.address.game(rules)) ?? [];
  }
  const moves = readMoves("moves", []);
  /** @param {string} list */
  const parseNumbers = (list) => {
    const numbers = list.split(",").map((word) => parseInteger(word, 1, moves.length) ?? 0);
    return numbers.includes(0) ? undefined : numbers;
  };
  const puzzle = reader.integer("puzzle", 1, maxWinIn);
  const from = reader.integer("from", 0, moves.length) ?? (puzzle ? moves.length : 0);
  const at = reader.integer("at", from, moves.length) ?? moves.length;
  const study = reader.word("study", at < moves.length ? ["why", "retry"] : ["why"]);
  const [move] = study ? readMoves("move", moves.slice(0, at)) : [];
  return {
    ...rules,
    moves,
    at,
    from,
    unproven: reader.read("unproven", parseNumbers, () => text.address.integer(1, moves.length)) ?? [],
    by: reader.word("by", ["you", "computer"]),
    puzzle,
    review: (reader.word("review", ["on", "off"]) === "on" || study === "retry") && moves.length > from,
    study,
    move,
    step: reader.integer("step", 0, rules.width * rules.height) ?? 1,
    computer: reader.word("computer", ["black", "white", "nobody"]) ?? "white",
    level: reader.word("level", levels) ?? "perfect",
    values: reader.word("values", ["on", "off"]) ?? "on",
    seed: reader.integer("seed", 0) ?? 1,
    winIn: reader.integer("win-in", 1, maxWinIn) ?? usualWinIn,
  };
}

/** @param {Match} match */
export function write(match) {
  const { connect, moves, at, from, unproven, puzzle, move, computer, level, values, seed, winIn } = match;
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
    by: match.by,
    puzzle,
    from: puzzle ? from : unless(from, 0),
    review: match.review ? "on" : undefined,
    study: match.study,
    move,
    step: move !== undefined && match.study === "why" ? unless(match.step, 1) : undefined,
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
  from: 0,
  unproven: [],
  by: undefined,
  puzzle: undefined,
  review: false,
  study: undefined,
  move: undefined,
  step: 1,
});

/** The changes that go on from the position on show, and forget what followed it. @param {Match} match @param {Place[]} added @returns {Record} */
export function continuedWith(match, added) {
  const { at, from, puzzle, study } = match;
  const moves = [...match.moves.slice(0, at), ...added];
  const { side } = opponentOf(match);
  const isWon = side !== "nobody" && !!gameAfter(match, moves)?.line.size;
  const mover = side === colourOf(at) ? "computer" : "you";
  const unproven = match.unproven.filter((move) => move <= at);
  return { ...gameOf(moves), from, unproven, by: isWon ? mover : undefined, puzzle, study };
}

/** Puts so many moves on the board. @param {Match} match @param {number} at */
export function seeker(match, at) {
  const isElsewhere = at !== match.at || match.move !== undefined;
  const study = match.study === "why" ? match.study : undefined;
  const exists = isElsewhere && at >= match.from && at <= match.moves.length;
  return exists && (() => change(match, { at, study, move: undefined }, { show: "table" }));
}
