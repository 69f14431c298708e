// The puzzle itself. One answer, a shortest solution from where the board now stands, gives the moves
// still needed, the hint and the next move to watch.
import { h } from "../lib/dom.js";
import { after, redraw, reveal } from "../lib/frame.js";
import {
  boardText,
  cellAt,
  emptyBoard,
  emptyNeighbours,
  indexOf,
  lineFits,
  slideGame,
  stonesOf,
  withStone,
} from "../lib/rules.js";
import { canUndo, endRun, fleeting, undo } from "../lib/store.js";
import { isPending, need } from "../lib/work.js";
import { stoneIcon, stoneName } from "../parts/board.js";
import { commandBox, commandOf } from "../parts/command.js";
import { button, card, choice, result } from "../parts/controls.js";
import { readingNotes, refusal } from "../parts/refusal.js";
import { text } from "../text/text.js";
import { change, startingAt } from "./state.js";
import { surface } from "./surface.js";

/**
 * @typedef {import("../lib/rules.js").Move} Move
 * @typedef {import("./state.js").Puzzle} Puzzle
 * @typedef {import("./state.js").Game} Game
 * @typedef {number | "none" | undefined} Distance Undefined until known.
 */

const watchMs = 700;
const brushStones = { black: "B", white: "W", empty: "O" };

/** @type {{selected?: number, arrived?: number, stuck: boolean, hinting: boolean, watching: boolean}} */
const now = fleeting({
  selected: undefined,
  arrived: undefined,
  stuck: false,
  hinting: false,
  watching: false,
});

/** @param {Partial<typeof now>} changes */
function mark(changes) {
  Object.assign(now, { selected: undefined, stuck: false }, changes);
  redraw();
}

/** @param {import("../lib/rules.js").Board} board @param {number} connect @param {string} [mover] */
export function solutionOf(board, connect, mover) {
  const first = mover && (mover === "B" ? "black" : "white");
  return need("shortest", { position: boardText(board), connect, first }, { label: text.slide.searching });
}

/** @param {Puzzle} puzzle @param {Game} game @returns {import("./surface.js").Gestures} */
function painting(puzzle, game) {
  const brush = brushStones[puzzle.paint ?? "black"];
  /** @param {number[]} cells @param {string} [run] */
  function paint(cells, run) {
    const board = cells.reduce((painted, cell) => withStone(painted, cell, brush), game.board);
    if (board.cells !== game.board.cells) change(puzzle, startingAt(board), { run });
  }
  return { press: (cell) => paint([cell]), stroke: (cells) => paint(cells, "stroke"), push: () => false };
}

/** @param {Puzzle} puzzle @param {Game} game @returns {import("./surface.js").Gestures} */
function sliding(puzzle, game) {
  const isLegal = (/** @type {Move} */ move) =>
    !!slideGame(puzzle.start, puzzle.connect, [...puzzle.moves, move]);

  /** @param {Move} move */
  function push(move) {
    if (isLegal(move)) change(puzzle, { moves: [...puzzle.moves, move] }, { show: "puzzle" });
    return isLegal(move);
  }

  /** A stone with one way to go goes at once, and one with several waits to be told. @param {number} from */
  function press(from) {
    if (now.selected !== undefined && push({ from: now.selected, to: from })) return;
    // Someone who presses a stone and then its target has already been obeyed.
    if ([now.selected, now.arrived].includes(from) || game.board.cells[from] === "O")
      return mark({ arrived: undefined });
    const [only, another] = emptyNeighbours(game.board, from)
      .map((to) => ({ from, to }))
      .filter(isLegal);
    if (!only) mark({ stuck: true });
    else if (another) mark({ selected: from, watching: false });
    else if (push(only)) now.arrived = only.to;
  }
  return { press, push, stroke() {} };
}

/** @param {Puzzle} puzzle @param {Distance} fewest */
function verdict({ moves }, fewest) {
  const words = text.slide;
  if (moves.length === 0) return words.hasLine;
  if (typeof fewest !== "number") return words.solved(moves.length);
  return text.sentences(
    words.solved(moves.length),
    fewest === moves.length ? words.perfect : words.fewest(fewest),
  );
}

/** @param {Puzzle} puzzle */
function whyNoSolution({ start, connect }) {
  if (!lineFits({ ...start, connect })) return text.noRoom(connect, start);
  if (connect > Math.max(stonesOf(start, "B"), stonesOf(start, "W"))) return text.slide.fewStones(connect);
  return text.slide.noSolution(connect);
}

/** @param {Puzzle} puzzle @param {Game} game @param {{needed: Distance, fewest: Distance, hint?: Move}} known */
function advice(puzzle, game, { needed, fewest, hint }) {
  const place = (/** @type {number} */ index) => text.cell(cellAt(game.board, index));
  if (game.line.size > 0) return verdict(puzzle, fewest);
  if (now.stuck) return text.slide.cannotMove;
  if (now.selected !== undefined) return text.slide.chooseTarget;
  if (needed === "none") return whyNoSolution(puzzle);
  if (hint && now.hinting) return text.slide.hintMove(place(hint.from), place(hint.to));
  return game.mover ? text.toMove(stoneName(game.mover)) : text.slide.eitherStarts;
}

/** @param {Puzzle} puzzle */
function paintTools(puzzle) {
  const brushes = { black: text.black, white: text.white, empty: text.empty };
  const clear = () => change(puzzle, startingAt(emptyBoard(puzzle.start)), { show: "puzzle" });
  return h(
    "div",
    { class: "row centred", key: "paint" },
    choice(text.slide.brush, brushes, puzzle.paint, (paint) => change(puzzle, { paint })),
    button(text.undo, canUndo() && undo),
    button(text.slide.clear, clear),
  );
}

/** @param {Puzzle} puzzle @param {boolean} canGoOn */
function actionsOf(puzzle, canGoOn) {
  const rewind = (/** @type {number} */ kept) =>
    puzzle.moves.length > 0 &&
    (() => change(puzzle, { moves: puzzle.moves.slice(0, kept) }, { show: "puzzle" }));
  /** @param {Partial<typeof now>} changes */
  const help = (changes) =>
    canGoOn &&
    (() => {
      endRun();
      mark(changes);
      reveal("puzzle");
    });
  return {
    takeBack: rewind(-1),
    restart: rewind(0),
    hint: help({ hinting: true }),
    watch: help({ watching: !now.watching }),
  };
}

/** @param {string} label @param {string} value */
const tally = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

/** @param {Puzzle} puzzle @param {Distance} fewest The starting board's distance. */
export function puzzleCard(puzzle, fewest) {
  const { start, connect, moves, paint } = puzzle;
  const game = /** @type {Game} */ (slideGame(start, connect, moves));
  const job = solutionOf(game.board, connect, game.mover);
  const needed = job.answer?.distance;
  const [best] = job.answer?.moves ?? [];
  const next = best && { from: indexOf(start, best.from), to: indexOf(start, best.to) };
  const canGoOn = game.line.size === 0 && (!!next || isPending(job));
  now.watching &&= canGoOn;
  if (now.watching && next) {
    after(`watch ${moves.length}`, watchMs, () => {
      change(puzzle, { moves: [...moves, next] }, { run: "watch" });
      now.watching = true;
    });
  }

  const hint = now.hinting || now.watching ? next : undefined;
  const targets = now.selected === undefined ? [] : emptyNeighbours(game.board, now.selected);
  const actions = actionsOf(puzzle, canGoOn);
  /** @param {KeyboardEvent} event */
  const onkeydown = ({ key, ctrlKey, metaKey, altKey }) => {
    const action = { u: actions.takeBack, h: actions.hint }[key.toLowerCase()];
    if (action && !(ctrlKey || metaKey || altKey || paint)) action();
  };
  const tallies = h(
    "dl",
    { class: "tallies" },
    tally(text.slide.made, String(moves.length)),
    tally(
      text.slide.needed,
      needed === "none" ? text.slide.none : String(needed ?? (isPending(job) ? "…" : "?")),
    ),
  );
  const mover = game.line.size === 0 && needed !== "none" && game.mover;
  const message = h(
    "p",
    { class: "message" },
    mover && stoneIcon(mover),
    advice(puzzle, game, { needed, fewest, hint }),
  );
  const playTools = h(
    "div",
    { class: "row centred", key: "play" },
    button(text.takeBack, actions.takeBack),
    button(text.slide.restart, actions.restart),
    button(text.slide.hint, actions.hint),
    button(now.watching ? text.slide.stop : text.slide.watch, actions.watch, { class: "primary" }),
  );
  return card(
    "puzzle-card",
    { title: text.slide.boardTitle, onkeydown },
    result(
      "puzzle",
      h(
        "div",
        { class: "status", role: "status", "data-mood": game.line.size > 0 && "won" },
        tallies,
        message,
      ),
      surface(
        game,
        { selected: now.selected, targets, hint },
        paint ? painting(puzzle, game) : sliding(puzzle, game),
      ),
      paint ? paintTools(puzzle) : playTools,
      readingNotes(),
    ),
    refusal(job),
    h("p", { class: "note keys" }, paint ? text.slide.paintKeys : text.slide.keys),
    commandBox(commandOf(job)),
  );
}
