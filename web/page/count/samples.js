// Uniformly drawn final boards for the picked cell, and the replay of a game that reaches one.
import { card, el, setAttributes } from "../lib/dom.js";
import { boardFrom, cellsOnLines, dropGame, emptyBoard, indexOf } from "../lib/rules.js";
import { animateArrival, boardPicture, thumbnail } from "../parts/board.js";
import { commandBox } from "../parts/command.js";
import { button } from "../parts/controls.js";
import { Task } from "../parts/task.js";
import { exact, text } from "../text/text.js";
import { questionOf } from "./settings.js";

/** @typedef {import("./settings.js").Settings} Settings */

const boardsShown = 6;
const moveMs = 450;

/** @param {Settings} settings */
function replayer(settings) {
  const picture = boardPicture(emptyBoard(settings));
  const slider = el("input", { type: "range", min: 0, "aria-label": text.count.move });
  const toggle = button(text.count.replay, () => (timer ? pause() : play()));
  const caption = el("p", { class: "note" });
  /** @type {number[]} */
  let game = [];
  let shown = 0;
  let timer = 0;

  /** @param {number} moves */
  function seek(moves) {
    const state = dropGame(settings, settings.connect, game.slice(0, moves));
    if (!state) return;
    picture.show(state.board, state);
    if (moves === shown + 1 && state.last !== undefined)
      animateArrival(picture.cells, state.board, state.last);
    shown = moves;
    caption.textContent = text.count.moveOf(moves, game.length);
    setAttributes(slider, { max: game.length, "aria-valuetext": caption.textContent });
    slider.value = String(moves);
    if (moves === game.length) pause();
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    toggle.textContent = text.count.replay;
  }

  function play() {
    pause();
    if (shown === game.length) seek(0);
    timer = setInterval(() => seek(shown + 1), moveMs);
    toggle.textContent = text.count.pause;
  }

  slider.addEventListener("input", () => {
    pause();
    seek(Number(slider.value));
  });
  return {
    root: el(
      "div",
      { class: "replay" },
      picture.root,
      slider,
      el("div", { class: "row spread" }, caption, toggle),
    ),
    play,
    /** Shows the game's final board. @param {number[]} columns */
    load(columns) {
      [game, shown] = [columns, columns.length];
      seek(shown);
    },
  };
}

/** @param {Settings} settings @param {number} last @param {{board: string, game: number[]}[]} positions */
function gallery(settings, last, positions) {
  const replay = replayer(settings);
  /** @param {number} chosen */
  function select(chosen) {
    thumbnails.forEach((other, index) => other.setAttribute("aria-pressed", String(index === chosen)));
    replay.load(positions[chosen]?.game ?? []);
  }
  const thumbnails = positions.map((position, index) => {
    const board = boardFrom(position.board);
    const marks = { line: cellsOnLines(board, settings.connect), last };
    return thumbnail(board, marks, text.count.replayBoard(index + 1), () => {
      select(index);
      replay.play();
    });
  });
  select(0);
  return el("div", { class: "samples" }, el("div", { class: "thumbnails" }, ...thumbnails), replay.root);
}

/** @param {AbortSignal} leaving @param {() => void} onDrawAgain */
export function samplesCard(leaving, onDrawAgain) {
  const task = new Task(leaving);
  const command = commandBox();
  const note = el("p", { class: "note", role: "status" });
  const again = button(text.count.drawAgain, onDrawAgain);
  const content = el("div", { class: "samples-place" });
  const heading = el("div", { class: "row spread" }, note, again);
  const root = card("samples-card", text.count.samplesTitle, heading, task.root, content, command.root);
  let shownKey = "";

  /**
   * @param {Settings} settings
   * @param {import("./settings.js").Pick | undefined} pick
   * @param {bigint | undefined} count How many boards end in the picked cell, once that is known.
   * @param {number} seed
   */
  function show(settings, pick, count, seed) {
    const key = JSON.stringify([settings, pick, String(count), seed]);
    if (key === shownKey) return;
    shownKey = key;
    task.clear();
    command.show();
    again.hidden = !count;
    content.replaceChildren(boardPicture(emptyBoard(settings)).root);
    content.setAttribute("aria-hidden", "true");
    if (!pick || !count) {
      note.textContent = pick && count === 0n ? text.count.noBoards(text.cell(pick)) : text.count.pickCell;
      return;
    }
    note.textContent = text.count.samplesNote(exact(count), text.cell(pick));
    task.run(async (ask) => {
      const ending = { outcome: settings.winner, "last-row": pick.row, "last-column": pick.column };
      const answer = await ask("sample", {
        ...questionOf(settings, pick.first),
        ...ending,
        n: boardsShown,
        seed,
      });
      content.replaceChildren(gallery(settings, indexOf(settings, pick), answer.positions));
      content.removeAttribute("aria-hidden");
      command.show(answer.command_line);
    });
  }

  return { root, show };
}
