// Where another board comes from: a fresh puzzle of a given distance, or pasted text.
import { h } from "../lib/dom.js";
import { send } from "../lib/errand.js";
import { boardFrom, boardText, freshSeed, sizeText, stonesOf, usualConnect } from "../lib/rules.js";
import { need } from "../lib/work.js";
import { card, form } from "../parts/controls.js";
import { numberFields } from "../parts/fields.js";
import { pasteForm, pasteIn, readingOf } from "../parts/paste.js";
import { errandReport } from "../parts/refusal.js";
import { partOf, text } from "../text/text.js";
import { change, limit, load, maxCells, maxDistance } from "./state.js";

/** @typedef {import("./state.js").Puzzle} Puzzle */

/** @param {Puzzle} puzzle @param {{black: number, white: number, distance: number}} wanted */
function makePuzzle(puzzle, wanted) {
  const { start, connect } = puzzle;
  // Of two boards, one is not the board on show.
  const question = { board: sizeText(start), connect, ...wanted, n: 2, seed: freshSeed() };
  const ask = () => need("puzzles", question, { label: text.makingPuzzle });
  send("puzzle-report", ask, ({ rows, uniform }) => {
    const other = rows.find(({ board }) => board !== boardText(start));
    if (other) return load(puzzle, boardFrom(other.board), { black: undefined, white: undefined });
    return () => text.slide.noPuzzle(start, wanted, rows.length > 0, uniform);
  });
}

/**
 * One line is a whole board if it has the cells of the board on show, or of a square.
 * @param {import("../lib/address.js").Values} reading @param {import("../lib/rules.js").Size} shown
 */
function readBoard(reading, shown) {
  const ask = (/** @type {string} */ board) =>
    need("board", { board: board || undefined, ...reading }, { label: text.reading });
  const here = ask(sizeText(shown));
  if (here.status !== "refused") return here;
  const own = ask("");
  const side = Math.sqrt(Number(partOf(own.error?.reason, "flat_size")?.values[0]));
  return Number.isInteger(side) ? ask(`${side}x${side}`) : own;
}

/** The K on show holds for a board of the size on show. @param {Puzzle} puzzle */
function loadPasted(puzzle) {
  const reading = readingOf(pasteIn("slide"));
  send(
    "paste-report",
    () => readBoard(reading, puzzle.start),
    ({ position }) => {
      const board = boardFrom(position);
      if (!limit.fits(board)) return () => text.sentences(text.tooLarge(board), limit.words());
      const isSameSize = sizeText(board) === sizeText(puzzle.start);
      return load(puzzle, board, isSameSize ? {} : { connect: usualConnect(board, true) });
    },
  );
}

/** @param {Puzzle} puzzle */
export function sourceCard(puzzle) {
  const { start, distance } = puzzle;
  const wanted = {
    black: puzzle.black ?? stonesOf(start, "B"),
    white: puzzle.white ?? stonesOf(start, "W"),
    distance,
  };
  const { fields, refused } = numberFields({
    id: "wanted",
    fields: {
      black: { label: text.slide.blackStones, least: 0, most: maxCells },
      white: { label: text.slide.whiteStones, least: 0, most: maxCells },
      distance: { label: text.slide.wantedDistance, least: 0, most: maxDistance },
    },
    values: wanted,
    check: () => undefined,
    keep: ({ black, white, distance: moves }) => text.keep(text.list([black, white, moves].map(String))),
    apply(values, how) {
      const typed = (/** @type {"black" | "white"} */ side) =>
        values[side] === wanted[side] ? puzzle[side] : values[side];
      change(puzzle, { ...values, black: typed("black"), white: typed("white") }, how);
    },
  });
  const { report, cause } = errandReport("paste-report");
  return card(
    "source-card",
    { title: text.slide.sourceTitle },
    form(
      () => refused || makePuzzle(puzzle, wanted),
      fields,
      h("button", { "aria-disabled": refused && "true" }, text.newPuzzle),
    ),
    errandReport("puzzle-report").report,
    pasteForm(
      {
        view: "slide",
        label: text.slide.paste,
        example: "OOBB\nBWWB\nWWBB\nBWWW",
        settings: ["order", "empty", "first-player", "board"],
        load: () => loadPasted(puzzle),
      },
      report,
      cause,
    ),
  );
}
