// The puzzle itself. After each change the server is asked for a shortest solution from where the
// board now stands, and that one answer gives the moves still needed, the hint and the next move to watch.
import { card, el } from "../lib/dom.js";
import { boardText, cellAt, emptyNeighbours, indexOf, sizeText, slideGame, withStone } from "../lib/rules.js";
import { animateArrival, stoneIcon, stoneName } from "../parts/board.js";
import { commandBox } from "../parts/command.js";
import { button, choiceField, enable } from "../parts/controls.js";
import { Task } from "../parts/task.js";
import { text } from "../text/text.js";
import { surface } from "./surface.js";

/**
 * @typedef {import("../lib/rules.js").Move} Move
 * @typedef {{start: import("../lib/rules.js").Board, connect: number, moves: Move[], mode: "play" | "paint"}} Puzzle
 * @typedef {number | null | undefined} Distance Null when there is no solution, and undefined until known.
 */

const watchMs = 700;

/** @param {string} label @param {HTMLElement} value */
const tally = (label, value) => el("div", {}, el("dt", {}, label), value);

/**
 * @param {AbortSignal} leaving
 * @param {(changes: Partial<Puzzle>) => void} change Asks the view, which then calls `show`.
 * @param {(distance: Distance) => void} onDistance Told the starting board's distance.
 */
export function puzzleCard(leaving, change, onDistance) {
  /** @type {Puzzle} */
  let puzzle;
  /** @type {NonNullable<ReturnType<typeof slideGame>>} */
  let game;
  /** @type {ReturnType<typeof surface>} */
  let board;
  /** @type {{needed?: Distance, fewest?: Distance, next?: Move}} */
  let known = {};
  /** What lasts until the next move. @type {{selected?: number, hinting?: boolean, refused?: boolean}} */
  let turn = {};
  let brush = "B";
  let watching = false;
  let timer = 0;

  const task = new Task(leaving);
  const command = commandBox();
  const [made, needed] = [el("dd"), el("dd")];
  const message = el("p", { class: "message" });
  const tallies = el(
    "dl",
    { class: "tallies" },
    tally(text.slide.made, made),
    tally(text.slide.needed, needed),
  );
  const status = el("div", { class: "row spread", role: "status" }, tallies, message);
  const stage = el("div", { class: "stage" });
  const keys = el("p", { class: "note keys" });
  const undo = button(text.undo, () => rewind(puzzle.moves.slice(0, -1)));
  const restart = button(text.slide.restart, () => rewind([]));
  const hint = button(text.slide.hint, () => draw({ hinting: true }));
  const watch = button(text.slide.watch, () => setWatching(!watching), "primary");
  const actions = el("div", { class: "row centred" }, undo, restart, hint, watch);
  const brushes = choiceField(
    text.slide.brush,
    { B: text.black, W: text.white, O: text.empty },
    (stone) => (brush = stone),
  );
  brushes.set(brush);
  const tools = el("div", { class: "row centred" }, brushes.root);
  const parts = [status, stage, actions, tools, keys, task.root, command.root];
  const root = card("puzzle-card", text.slide.boardTitle, ...parts);

  root.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || puzzle.mode !== "play") return;
    if (event.key.toLowerCase() === "u") undo.click();
    if (event.key.toLowerCase() === "h") hint.click();
  });
  leaving.addEventListener("abort", () => clearTimeout(timer));

  /** @param {Move[]} moves */
  function rewind(moves) {
    watching = false;
    change({ moves });
  }

  /** @param {boolean} on */
  function setWatching(on) {
    watching = on;
    draw({});
  }

  /** @param {Move} move */
  const isLegal = (move) =>
    puzzle.mode === "play" && !!slideGame(puzzle.start, puzzle.connect, [...puzzle.moves, move]);

  /** @param {Move} move @param {boolean} byUser */
  function slide(move, byUser = true) {
    if (!isLegal(move)) return false;
    if (byUser) watching = false;
    change({ moves: [...puzzle.moves, move] });
    animateArrival(board.cells, game.board, move.to, move.from);
    return true;
  }

  /** @param {number} index */
  function paint(index) {
    if (puzzle.mode !== "paint" || puzzle.start.cells[index] === brush) return;
    change({ start: withStone(puzzle.start, index, brush) });
  }

  /** A stone with one way to go goes at once, and one with several waits to be told. @param {number} from */
  function press(from) {
    if (puzzle.mode === "paint") return paint(from);
    if (turn.selected !== undefined && slide({ from: turn.selected, to: from })) return;
    watching = false;
    if (from === turn.selected || game.board.cells[from] === "O") return draw({});
    const [only, another] = emptyNeighbours(game.board, from)
      .map((to) => ({ from, to }))
      .filter(isLegal);
    if (!only) draw({ refused: true });
    else if (another) draw({ selected: from });
    else slide(only);
  }

  function verdict() {
    const words = text.slide;
    if (puzzle.moves.length === 0) return words.hasLine;
    if (typeof known.fewest !== "number") return words.solved(puzzle.moves.length);
    const remark = known.fewest === puzzle.moves.length ? words.perfect : words.fewest(known.fewest);
    return `${words.solved(puzzle.moves.length)} ${remark}`;
  }

  /** @param {Move | undefined} hinted */
  function advice(hinted) {
    const place = (/** @type {number} */ index) => text.cell(cellAt(game.board, index));
    if (game.line.size > 0) return verdict();
    if (turn.refused) return text.slide.cannotMove;
    if (turn.selected !== undefined) return text.slide.chooseTarget;
    if (known.needed === null) return text.slide.noSolution;
    if (hinted) return text.slide.hintMove(place(hinted.from), place(hinted.to));
    return game.mover ? text.toMove(stoneName(game.mover)) : text.slide.eitherStarts;
  }

  /** @param {typeof turn} newTurn */
  function draw(newTurn) {
    turn = newTurn;
    const { next } = known;
    const canGoOn = game.line.size === 0 && known.needed !== null;
    watching &&= canGoOn;
    board.show(game.board, {
      line: game.line,
      selected: turn.selected,
      hint: turn.hinting || watching ? next : undefined,
    });
    made.textContent = String(puzzle.moves.length);
    needed.textContent = known.needed === null ? text.slide.none : String(known.needed ?? "…");
    const mover = canGoOn && game.mover ? [stoneIcon(game.mover)] : [];
    message.replaceChildren(...mover, advice(turn.hinting ? next : undefined));
    for (const control of [undo, restart]) enable(control, puzzle.moves.length > 0);
    for (const control of [hint, watch]) enable(control, canGoOn);
    watch.textContent = watching ? text.slide.stop : text.slide.watch;
    clearTimeout(timer);
    if (watching && next) timer = setTimeout(() => slide(next, false), watchMs);
  }

  /** @param {import("../parts/task.js").Ask} ask */
  async function consult(ask) {
    const { start, connect } = puzzle;
    const first = game.mover && (game.mover === "B" ? "black" : "white");
    const answer = await ask("shortest", { position: boardText(game.board), connect, first });
    const [move] = answer.moves;
    known = {
      needed: answer.distance,
      next: move && { from: indexOf(start, move.from), to: indexOf(start, move.to) },
    };
    command.show(answer.command_line);
    draw(turn);
    known.fewest = (await ask("shortest", { position: boardText(start), connect })).distance;
    onDistance(known.fewest);
    if (game.line.size > 0) draw(turn);
  }

  /** @param {Puzzle} next */
  function show(next) {
    if (!puzzle || sizeText(puzzle.start) !== sizeText(next.start)) {
      board = surface(next.start, { press, push: slide, stroke: paint });
      stage.replaceChildren(board.root);
    }
    if (next.moves.length === 0) watching = false;
    if (next.start !== puzzle?.start) onDistance(undefined);
    puzzle = next;
    game = slideGame(next.start, next.connect, next.moves) ?? game;
    known = {};
    actions.hidden = next.mode === "paint";
    tools.hidden = !actions.hidden;
    keys.textContent = actions.hidden ? text.slide.paintKeys : text.slide.keys;
    command.show();
    draw({});
    task.run(consult);
  }

  return { root, stage, show };
}
