// Where another game comes from: a fresh puzzle, or pasted text.
import { parseMoves } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { send } from "../lib/errand.js";
import { redraw, reveal } from "../lib/frame.js";
import { boardFrom, freshSeed, gameAfter, rulesQuestion, sizeText } from "../lib/rules.js";
import { need } from "../lib/work.js";
import { thumbnail } from "../parts/board.js";
import { card, form, note, result } from "../parts/controls.js";
import { forgetDrafts, numberFields } from "../parts/fields.js";
import { pasteForm, pasteIn, readingOf } from "../parts/paste.js";
import { errandReport, isRefusedFor } from "../parts/refusal.js";
import { causeOf, partOf, text } from "../text/text.js";
import { change, colourOf, gameOf, limitFor, maxWinIn } from "./state.js";

/**
 * @typedef {import("./state.js").Match} Match
 * @typedef {import("../lib/address.js").Values} Values
 * @typedef {import("../lib/api.js").Remark} Remark
 * @typedef {import("../lib/api.js").ReadPosition} ReadPosition
 * @typedef {import("../lib/work.js").Job<import("../lib/api.js").Answers["legal"]>} Reading
 */

const mostListed = 60;

/** The positions in a text that holds several. @type {WeakMap<object, NonNullable<Reading["answer"]>>} */
const lists = new WeakMap();

/** @param {Match} match */
function makePuzzle(match) {
  const { winIn } = match;
  // Of two puzzles, one is not the puzzle on show.
  const question = { ...rulesQuestion(match), "win-in": winIn, n: 2, seed: freshSeed() };
  const shown = match.puzzle && match.moves.slice(0, match.from).join();
  const ask = () => need("puzzles", question, { label: text.makingPuzzle });
  send("puzzle-report", ask, ({ rows }) => {
    const moves = rows.map((row) => parseMoves(match, row.moves)).find((other) => other.join() !== shown);
    if (!moves) return () => text.play.noPuzzle(winIn, match);
    return change(match, { ...gameOf(moves), puzzle: winIn, from: moves.length }, { show: "table" });
  });
}

/** A table's rows are each a position, and a text that has gravity says so. Neither is in doubt. @param {Values} question @returns {Reading} */
function legal(question) {
  const job = need("legal", question, { label: text.reading });
  if (isRefusedFor(job, "several_rows") && !question.batch) return legal({ ...question, batch: true });
  const hasGravity = isRefusedFor(job, "has_gravity") && question["no-gravity"];
  return hasGravity ? legal({ ...question, "no-gravity": undefined }) : job;
}

/**
 * The rules on show hold for moves, and for a board of the size on show. A board of another size has the
 * usual K, and a text that states its rules brings them.
 * @param {Match} match @param {Values} reading
 */
function readPositions(match, reading) {
  const { board, connect, ...gravity } = rulesQuestion(match);
  const own = legal({ ...gravity, ...reading });
  const [first] = own.answer?.rows ?? [];
  const isOtherSize = (/** @type {string} */ drawn) => sizeText(boardFrom(drawn)) !== board;
  const isDrawn = first && first.legal && !first.moves_given;
  if (first?.connect_stated || (isDrawn && isOtherSize(first.board))) return own;
  if (reading.board || !(own.answer || own.status === "refused")) return own;
  const here = legal({ ...gravity, board, connect, ...reading });
  return isRefusedFor(here, "other_size") ? own : here;
}

/** In English, what would make it a position is a note. @param {ReadPosition} row @param {Remark[]} notes @returns {Remark} */
const faultOf = ({ reason, cause }, notes = []) => ({
  message: [reason, ...notes.map(({ message }) => message)].join("; "),
  reason: cause ?? undefined,
});

/** @param {Match} match @param {ReadPosition} row @param {boolean} zeroBased @returns {import("../lib/errand.js").Complaint} */
function loadPosition(match, row, zeroBased) {
  const { width, height } = boardFrom(row.board);
  const rules = { width, height, connect: row.connect, gravity: row.gravity };
  const limit = limitFor(rules.gravity);
  if (!limit.fits(rules)) return () => text.sentences(text.tooLarge(rules), limit.words());
  const game = row.game ?? "";
  const fromOne = (/** @type {string} */ column) => String(Number(column) + 1);
  const shifted = zeroBased && rules.gravity;
  const moves = parseMoves(rules, shifted ? game.replace(width > 9 ? /\d+/g : /\d/g, fromOne) : game);
  // The reader takes the side to move, so that the position stays as it was pasted.
  const keepsSide = match.computer === "nobody" || gameAfter(rules, moves)?.over;
  const computer = keepsSide ? match.computer : colourOf(moves.length + 1);
  const from = row.moves_given ? 0 : moves.length;
  forgetDrafts();
  return change(match, { ...rules, ...gameOf(moves), from, computer }, { show: "table" });
}

/** @param {Match} match */
function loadPasted(match) {
  const paste = pasteIn("play");
  const reading = readingOf(paste);
  lists.delete(paste);
  send(
    "paste-report",
    () => readPositions(match, reading),
    (answer) => {
      const [only, another] = answer.rows;
      if (!only) return () => text.play.noPosition;
      if (!another && only.legal === "yes") return loadPosition(match, only, !!reading["zero-based"]);
      if (!another) return only.legal ? faultOf(only, answer.notes) : answer.notes?.at(-1);
      lists.set(paste, answer);
      reveal("pasted");
      return redraw();
    },
  );
}

/** The positions of a text that holds several, to pick from. @param {Match} match @param {NonNullable<Reading["answer"]>} answer */
function pastedList(match, { rows, notes = [], question }) {
  const items = rows.slice(0, mostListed).map((row, index) => {
    const pick = () => void loadPosition(match, row, !!question.zero_based);
    const board = row.legal === "yes" && boardFrom(row.board);
    if (board && limitFor(row.gravity).fits(board))
      return h("li", {}, thumbnail(board, {}, text.play.loadNumber(index + 1), pick));
    const cause = board ? text.tooLarge(board) : row.legal === "no" && causeOf(faultOf(row));
    return h("li", { class: "note fault" }, text.play.notLoaded(index + 1), cause);
  });
  const remarks = notes.filter(({ reason }) => !partOf(reason, "final_blank_line")).map(causeOf);
  return result(
    "pasted",
    note(text.play.pickPosition(items.length, rows.length)),
    h("ol", { class: "thumbnails" }, items),
    remarks.filter(Boolean).slice(0, mostListed).map(note),
  );
}

/** @param {Match} match */
function pasteBox(match) {
  const { report, cause } = errandReport("paste-report");
  const list = lists.get(pasteIn("play"));
  const doubts = list?.notes?.map(({ message }) => message);
  return pasteForm(
    {
      view: "play",
      label: match.gravity ? text.play.paste : text.play.pasteCells,
      example: match.gravity ? "4453\nd1 d2 e1 c1" : "b2 a1 c3",
      settings: [
        "base",
        "order",
        "scores",
        "gravity",
        "batch",
        "empty",
        "first-player",
        "column",
        "board",
        "connect",
      ],
      load: () => loadPasted(match),
    },
    list ? pastedList(match, list) : report,
    doubts ? { message: doubts.join(" ") } : cause,
  );
}

/** @param {Match} match */
export function sourceCard(match) {
  const { fields, refused } = numberFields({
    id: "wanted",
    fields: { winIn: { label: text.play.winIn, least: 1, most: maxWinIn } },
    values: { winIn: match.winIn },
    check: () => undefined,
    keep: ({ winIn }) => text.keep(String(winIn)),
    apply: (values, how) => change(match, values, how),
  });
  return card(
    "source-card",
    { title: text.play.sourceTitle },
    form(
      () => refused || makePuzzle(match),
      fields,
      h("button", { "aria-disabled": refused && "true" }, text.newPuzzle),
    ),
    errandReport("puzzle-report").report,
    pasteBox(match),
  );
}
