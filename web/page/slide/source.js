// Where another board comes from: a fresh puzzle of a given distance, or pasted text.
import { card, el } from "../lib/dom.js";
import { boardFrom, sizeText, stonesOf } from "../lib/rules.js";
import { commandBox } from "../parts/command.js";
import { field, numberField } from "../parts/controls.js";
import { Task } from "../parts/task.js";
import { text } from "../text/text.js";

/** @typedef {import("../lib/rules.js").Board} Board */

/** @param {string} action @param {() => void} onSubmit @param {...HTMLElement} fields */
function form(action, onSubmit, ...fields) {
  const root = el("form", { class: "row" }, ...fields, el("button", {}, action));
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return root;
}

/**
 * @param {AbortSignal} leaving
 * @param {(board: Board) => boolean} fits
 * @param {(board: Board) => void} load
 */
export function sourceCard(leaving, fits, load) {
  const task = new Task(leaving);
  const command = commandBox();
  const outcome = el("p", { class: "notice", role: "status" });
  const [black, white] = [numberField(text.black, 0, 64), numberField(text.white, 0, 64)];
  const distance = numberField(text.slide.distance, 0, 99);
  const pasted = el("textarea", {
    rows: 2,
    required: true,
    spellcheck: "false",
    placeholder: "OOBB/BWWB/WWBB/BWWW",
  });
  /** @type {import("./puzzle.js").Puzzle | undefined} */
  let current;
  distance.set(6);

  function reset() {
    outcome.textContent = "";
    command.show();
  }

  function makePuzzle() {
    if (!current) return;
    reset();
    const question = {
      board: sizeText(current.start),
      connect: current.connect,
      black: black.input.valueAsNumber,
      white: white.input.valueAsNumber,
      distance: distance.input.valueAsNumber,
      seed: Math.floor(Math.random() * 1e6),
    };
    task.run(async (ask) => {
      const { boards, uniform, command_line } = await ask("puzzles", question);
      if (boards[0]) load(boardFrom(boards[0]));
      else outcome.textContent = uniform ? text.slide.noneExists : text.slide.noneFound;
      command.show(command_line);
    });
  }

  // The server reads the text, so the page takes every form that the command line does.
  function loadPasted() {
    reset();
    task.run(async (ask) => {
      const board = boardFrom((await ask("board", { position: pasted.value })).position);
      if (fits(board)) load(board);
      else outcome.textContent = text.tooLarge;
    });
  }

  /** @param {import("./puzzle.js").Puzzle} puzzle */
  function show(puzzle) {
    const { start } = puzzle;
    if (start !== current?.start) {
      // A board that has just been resized is no guide, so the offer is then a nearly full one.
      const half = Math.max(0, Math.floor(start.cells.length / 2) - 1);
      const resized = current && sizeText(start) !== sizeText(current.start);
      black.set(resized ? half : stonesOf(start, "B"));
      white.set(resized ? half : stonesOf(start, "W"));
      task.clear();
      reset();
    }
    current = puzzle;
  }

  const puzzleForm = form(text.slide.newPuzzle, makePuzzle, black.root, white.root, distance.root);
  const pasteForm = form(text.slide.load, loadPasted, field(text.slide.paste, pasted));
  return {
    root: card(
      "source-card",
      text.slide.sourceTitle,
      puzzleForm,
      pasteForm,
      task.root,
      outcome,
      command.root,
    ),
    show,
  };
}
