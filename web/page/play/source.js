// Where another game comes from: a fresh puzzle, or pasted text.
import { parseMoves } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { send } from "../lib/errand.js";
import { redraw } from "../lib/frame.js";
import { boardFrom, freshSeed, gameAfter, rulesQuestion, sizeText } from "../lib/rules.js";
import { need } from "../lib/work.js";
import { card, choice, field, form, note } from "../parts/controls.js";
import { forgetDrafts, freeText, numberFields, pasteBox } from "../parts/fields.js";
import { errandReport } from "../parts/refusal.js";
import { text } from "../text/text.js";
import { change, colourOf, gameOf, limitFor, maxWinIn } from "./state.js";

/** @typedef {import("./state.js").Match} Match */

/** What the pasted moves call the first column. */
let firstColumn = "1";

/** @param {Match} match */
function makePuzzle(match) {
  const { winIn } = match;
  // Of two puzzles, one is not the puzzle on show.
  const question = { ...rulesQuestion(match), "win-in": winIn, n: 2, seed: freshSeed() };
  const shown = match.puzzle && match.moves.slice(0, match.puzzle.from).join();
  const ask = () => need("puzzles", question, { label: text.makingPuzzle });
  send("puzzle-report", ask, ({ rows }) => {
    const moves = rows.map((row) => parseMoves(match, row.moves)).find((other) => other.join() !== shown);
    if (!moves) return () => text.play.noPuzzle(winIn, match);
    return change(match, { ...gameOf(moves), puzzle: { winIn, from: moves.length } }, { show: "table" });
  });
}

/** @param {import("../lib/address.js").Values} question @returns {import("../lib/work.js").Job<import("../lib/api.js").Answers["legal"]>} */
function gameIn(question) {
  const terms = { label: text.reading };
  const job = need("legal", question, terms);
  // The "no" of `legal` has its cause only in English, while `solve` refuses the same text with a code.
  return job.answer?.rows[0]?.legal === "no" ? need("solve", question, terms) : job;
}

/**
 * Moves are for the board on show if they fit it. A drawn board has its own size.
 * @param {Match} match @param {import("../lib/address.js").Values} question
 */
function readPosition(match, question) {
  const here = gameIn({ ...question, board: sizeText(match) });
  if (here.status !== "refused") return here;
  const anywhere = gameIn(question);
  const isOtherSize = JSON.stringify(here.error?.reason ?? "").includes('"other_size"');
  return anywhere.status === "refused" && !isOtherSize ? here : anywhere;
}

/**
 * The program reads the text, so the page takes every form that the command line does.
 * @param {Match} match @param {string} position @param {string} firstPlayer
 */
function loadPasted(match, position, firstPlayer) {
  const zeroBased = match.gravity && firstColumn === "0";
  const question = {
    position,
    ...rulesQuestion(match),
    board: undefined,
    "zero-based": zeroBased || undefined,
    "first-player": firstPlayer.trim() || undefined,
  };
  const ask = () => readPosition(match, question);
  send("paste-report", ask, ({ rows: [row] }) => {
    if (row?.legal !== "yes") return () => text.play.noPosition;
    const { width, height } = boardFrom(row.board);
    const rules = { ...match, width, height };
    const limit = limitFor(match.gravity);
    if (!limit.fits(rules)) return () => text.sentences(text.tooLarge(rules), limit.words());
    const game = row.game ?? "";
    const fromOne = (/** @type {string} */ column) => String(Number(column) + 1);
    const moves = parseMoves(rules, zeroBased ? game.replace(width > 9 ? /\d+/g : /\d/g, fromOne) : game);
    // The reader takes the side to move, so that the position stays as it was pasted. The computer had no part
    // in a game that is over.
    const isOver = gameAfter(rules, moves)?.over;
    const computer = match.computer === "nobody" || isOver ? "nobody" : colourOf(moves.length + 1);
    forgetDrafts();
    return change(match, { width, height, ...gameOf(moves), computer }, { show: "table" });
  });
}

/** @param {Match} match */
function pasteForm(match) {
  const { box, pasted } = pasteBox(
    "play",
    match.gravity ? text.play.paste : text.play.pasteCells,
    match.gravity ? "4453\nd1 d2 e1 c1" : "b2 a1 c3",
  );
  const symbol = freeText("first-player");
  return form(
    () => loadPasted(match, pasted, symbol.value),
    box,
    match.gravity &&
      choice(
        text.play.firstColumn,
        /** @type {Record<string, string>} */ ({ 0: "0", 1: "1" }),
        firstColumn,
        (column) => {
          firstColumn = column;
          redraw();
        },
      ),
    field(text.play.firstPlayer, h("input", { ...symbol, class: "symbol", title: "--first-player" })),
    h("button", {}, text.load),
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
    { title: match.gravity ? text.play.sourceTitle : text.play.ownGame },
    match.gravity &&
      form(
        () => refused || makePuzzle(match),
        fields,
        h("button", { "aria-disabled": refused && "true" }, text.newPuzzle),
      ),
    errandReport("puzzle-report"),
    pasteForm(match),
    errandReport("paste-report"),
    note(text.play.anyOrder),
  );
}
