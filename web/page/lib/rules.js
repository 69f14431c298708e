// Just enough of the rules to draw a move at once. Every count, distance and value is asked for.

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {connect: number}} Shape
 * @typedef {Shape & {gravity: boolean}} Rules
 * @typedef {number | string} Place Where a stone is played: a column, or without gravity a cell such as "b2".
 * @typedef {{fits: (size: Size) => boolean, words: () => string}} SizeLimit The boards that a view takes.
 * @typedef {Size & {cells: string}} Board Its cells are B, W or O, row by row, top row first.
 * @typedef {import("./api.js").Cell} Cell
 * @typedef {{from: number, to: number}} Move Between two indices of `cells`.
 */

export const maxSide = 20;

const lineDirections = [
  { right: 1, up: 0 },
  { right: 0, up: 1 },
  { right: 1, up: 1 },
  { right: 1, up: -1 },
];

/** @param {Size} size */
export const sizeText = ({ width, height }) => `${width}x${height}`;

/** @param {Shape} a @param {Shape} b */
export const isSameShape = (a, b) => sizeText(a) === sizeText(b) && a.connect === b.connect;

/** @param {Rules} a @param {Rules} b */
export const isSameRules = (a, b) => isSameShape(a, b) && a.gravity === b.gravity;

export const ticTacToe = { width: 3, height: 3, connect: 3, gravity: false };

/** K where nothing says it: 3x3 without gravity is tic-tac-toe. @param {Size} size @param {boolean} gravity */
export const usualConnect = (size, gravity) => (!gravity && sizeText(size) === sizeText(ticTacToe) ? 3 : 4);

/** @param {Shape} shape */
export const lineFits = ({ width, height, connect }) => connect <= Math.max(width, height);

/** K is kept, unless it fits no line. @param {Shape} shape @param {boolean} gravity */
export const withGravity = (shape, gravity) => ({
  gravity,
  connect: lineFits(shape) ? shape.connect : usualConnect(shape, gravity),
});

/** The parameters of a question about this game. @param {Rules} rules */
export function rulesQuestion(rules) {
  return { board: sizeText(rules), connect: rules.connect, "no-gravity": !rules.gravity || undefined };
}

/** @param {Size} size @returns {Board} */
export const emptyBoard = ({ width, height }) => ({ width, height, cells: "O".repeat(width * height) });

/** Reads the one-line form that the server writes. @param {string} line @returns {Board} */
export function boardFrom(line) {
  const rows = line.split("/");
  return { width: rows[0]?.length ?? 0, height: rows.length, cells: rows.join("") };
}

/** @param {Board} board */
export function rowsOf({ width, height, cells }) {
  return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

/** @param {Board} board */
export const boardText = (board) => rowsOf(board).join("/");

/** @param {Size} size @param {Cell} cell */
export const indexOf = ({ width, height }, { row, column }) => (height - row) * width + column - 1;

/** @param {Size} size @param {number} index @returns {Cell} */
export function cellAt({ width, height }, index) {
  return { row: height - Math.floor(index / width), column: (index % width) + 1 };
}

/** One letter will do up to `maxSide`. @param {number} column */
export const columnLetter = (column) => String.fromCharCode(96 + column);

/** @param {Cell} cell */
export const cellName = ({ row, column }) => `${columnLetter(column)}${row}`;

/** @param {Board} board @param {string} stone */
export const stonesOf = (board, stone) => board.cells.split(stone).length - 1;

/** @param {Board} board @param {number} index @param {string} stone @returns {Board} */
export function withStone(board, index, stone) {
  return { ...board, cells: board.cells.slice(0, index) + stone + board.cells.slice(index + 1) };
}

/**
 * The cell so many steps right and up from `index`, if it is on the board.
 * @param {Size} size @param {number} index @param {number} right @param {number} up
 */
export function step(size, index, right, up) {
  const from = cellAt(size, index);
  const [row, column] = [from.row + up, from.column + right];
  const inside = row >= 1 && row <= size.height && column >= 1 && column <= size.width;
  return inside ? indexOf(size, { row, column }) : undefined;
}

/** Every cell on a line of `connect` stones. @param {Board} board @param {number} connect */
export function cellsOnLines(board, connect) {
  /** @type {Set<number>} */
  const found = new Set();
  for (const [start, stone] of [...board.cells].entries()) {
    if (stone === "O") continue;
    for (const { right, up } of lineDirections) {
      const run = Array.from({ length: connect }, (_, k) => step(board, start, k * right, k * up) ?? -1);
      if (run.every((index) => board.cells[index] === stone)) run.forEach((index) => found.add(index));
    }
  }
  return found;
}

/** Whether `stone` on this empty cell would make a line. @param {Board} board @param {number} connect @param {number} index @param {string} stone */
export function makesLine(board, connect, index, stone) {
  /** @param {number} right @param {number} up */
  function runFrom(right, up) {
    let length = 0;
    while (board.cells[step(board, index, (length + 1) * right, (length + 1) * up) ?? -1] === stone) length++;
    return length;
  }
  return lineDirections.some(({ right, up }) => runFrom(right, up) + 1 + runFrom(-right, -up) >= connect);
}

/** Where a stone would land, unless the column is full. @param {Board} board @param {number} column */
export function landing(board, column) {
  for (let row = 1; row <= board.height; row++) {
    const index = indexOf(board, { row, column });
    if (board.cells[index] === "O") return index;
  }
  return undefined;
}

/** The empty cell that a stone played there would take, if any. @param {Board} board @param {boolean} gravity @param {Place} place */
export function cellTaken(board, gravity, place) {
  if (gravity)
    return Number(place) >= 1 && Number(place) <= board.width ? landing(board, Number(place)) : undefined;
  const index = [...board.cells].findIndex((_, each) => cellName(cellAt(board, each)) === place);
  return board.cells[index] === "O" ? index : undefined;
}

/**
 * The game after `moves`, or nothing if one of them is illegal.
 * @param {Rules} rules @param {Place[]} moves
 */
export function gameAfter(rules, moves) {
  const { connect, gravity } = rules;
  let board = emptyBoard(rules);
  let before = board;
  let last;
  for (const [turn, place] of moves.entries()) {
    last = cellTaken(board, gravity, place);
    if (last === undefined) return undefined;
    before = board;
    board = withStone(board, last, turn % 2 === 0 ? "B" : "W");
  }
  if (cellsOnLines(before, connect).size > 0) return undefined;
  const line = cellsOnLines(board, connect);
  const arrival = last === undefined || !gravity ? undefined : { to: last };
  return { board, last, arrival, line, over: line.size > 0 || !board.cells.includes("O") };
}

/** The empty cells beside `index`. @param {Board} board @param {number} index */
export function emptyNeighbours(board, index) {
  const beside = [
    step(board, index, 0, 1),
    step(board, index, 0, -1),
    step(board, index, -1, 0),
    step(board, index, 1, 0),
  ];
  return beside.filter((other) => other !== undefined).filter((other) => board.cells[other] === "O");
}

/**
 * The sliding puzzle after `moves`, or nothing if one of them is illegal. `mover` is the stone that
 * moves next, and is undefined at the start, when either may.
 * @param {Board} start @param {number} connect @param {Move[]} moves
 */
export function slideGame(start, connect, moves) {
  let board = start;
  /** @type {string | undefined} */
  let mover;
  for (const { from, to } of moves) {
    const stone = board.cells[from] ?? "O";
    const inTurn = stone !== "O" && stone === (mover ?? stone);
    if (!inTurn || !emptyNeighbours(board, from).includes(to)) return undefined;
    if (cellsOnLines(board, connect).size > 0) return undefined;
    board = withStone(withStone(board, from, "O"), to, stone);
    mover = stone === "B" ? "W" : "B";
  }
  return { board, mover, arrival: moves.at(-1), line: cellsOnLines(board, connect) };
}

/** A seed for something new. */
export const freshSeed = () => 1 + Math.floor(Math.random() * 999_999);
