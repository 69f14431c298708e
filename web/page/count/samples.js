// Uniformly drawn final boards for the picked cell, and the replay of a game that reaches one.
import { parseMoves } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { after, redraw } from "../lib/frame.js";
import { boardFrom, cellsOnLines, emptyBoard, gameAfter, indexOf } from "../lib/rules.js";
import { endRun, fleeting } from "../lib/store.js";
import { need } from "../lib/work.js";
import { boardPicture, stage, thumbnail } from "../parts/board.js";
import { commandBox } from "../parts/command.js";
import { button, card, note, result } from "../parts/controls.js";
import { refusal } from "../parts/refusal.js";
import { exact, text } from "../text/text.js";
import { change, examplesShown, questionOf } from "./state.js";

/** @typedef {import("./state.js").Count} Count */

const moveMs = 450;
/** Draws repeat, so where there are few boards it takes this many to fill the row. */
const drawsAmongFew = 100;

const now = fleeting({ playing: false });

/** @param {Count} state @param {Partial<Count>} changes */
function playFrom(state, changes) {
  change(state, changes, { show: "examples" });
  now.playing = true;
}

/** @param {Count} state @param {import("../lib/rules.js").Place[]} game Empty until the boards are drawn. */
function replay(state, game) {
  const at = Math.min(state.at ?? game.length, game.length);
  const position = gameAfter(state, game.slice(0, at));
  const upTo = (/** @type {number} */ moves) => ({ at: moves < game.length ? moves : undefined });
  const playing = now.playing && at < game.length;
  if (playing) after(`replay ${at}`, moveMs, () => change(state, upTo(at + 1), { automatic: true }));
  const pause = () => {
    now.playing = false;
    redraw();
  };
  const play = () => playFrom(state, { at: at < game.length ? at : 0 });
  const caption = text.moveOf(at, game.length);
  const slider = h("input", {
    type: "range",
    min: 0,
    max: game.length,
    value: at,
    "aria-label": text.count.move,
    "aria-valuetext": caption,
    onfocus: endRun,
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      change(state, upTo(target.valueAsNumber), { run: "seek" }),
  });
  const toggle = playing ? button(text.count.pause, pause) : button(text.count.replay, play);
  return h(
    "div",
    { class: "replay", inert: game.length === 0 },
    stage(state, "", boardPicture(position?.board ?? emptyBoard(state), position)),
    h("div", { class: "row player" }, toggle, slider, note(caption)),
  );
}

/** @param {Count} state @param {import("./state.js").Pick} pick @param {bigint} count */
function drawBoards(state, pick, count) {
  const ending = { outcome: state.winner, "last-row": pick.row, "last-column": pick.column };
  const n = count < drawsAmongFew ? drawsAmongFew : examplesShown;
  const job = need(
    "sample",
    { ...questionOf(state, pick.first), ...ending, n, seed: state.seed, game: true },
    { label: text.count.samplesTitle },
  );
  const distinct = (job.answer?.rows ?? []).filter(
    ({ board }, index, all) => all.findIndex((other) => other.board === board) === index,
  );
  return { job, positions: distinct.slice(0, examplesShown) };
}

/** @param {Count} state @param {bigint | undefined} count How many boards end in the picked cell, once that is known. */
export function samplesCard(state, count) {
  const { pick } = state;
  const drawn = pick && count ? drawBoards(state, pick, count) : undefined;
  const positions = drawn?.positions ?? [];
  const chosen = Math.min(state.example, positions.length) - 1;
  const thumbnails = positions.map((position, index) => {
    const board = boardFrom(position.board);
    const marks = { line: cellsOnLines(board, state.connect), last: pick && indexOf(state, pick) };
    const press = () => playFrom(state, { example: index + 1, at: 0 });
    return thumbnail(board, marks, text.count.replayBoard(index + 1), press, index === chosen);
  });

  const isAll = count === BigInt(positions.length);
  const phrase = isAll ? text.count.allBoards : text.count.samplesNote;
  let words = pick ? text.count.awaitingCount(text.cell(pick)) : text.count.pickCell;
  if (pick && count !== undefined)
    words = count ? phrase(exact(count), text.cell(pick)) : text.count.noBoards(text.cell(pick));
  const again = () =>
    change(state, { seed: state.seed + 1, example: 1, at: undefined }, { show: "examples" });
  return card(
    "samples-card",
    { title: text.count.samplesTitle },
    result(
      "examples",
      h(
        "div",
        { class: "row spread" },
        h("p", { class: "note", role: "status" }, words),
        button(text.count.drawAgain, !!drawn && !isAll && again),
      ),
      refusal(drawn?.job),
      h("div", { class: "thumbnails", "--columns": state.width, "--rows": state.height }, thumbnails),
      replay(state, parseMoves(state, positions[chosen]?.game ?? "")),
    ),
    commandBox(drawn?.job.answer?.command_line),
  );
}
