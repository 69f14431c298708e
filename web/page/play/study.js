// Why a move wins or loses, and a blunder to try again. The moves shown here are no part of the game, which
// stays as it is. Every reason is the program's.
import { h } from "../lib/dom.js";
import { cellAt, cellName, cellTaken, indexOf, landing, makesLine } from "../lib/rules.js";
import { need } from "../lib/work.js";
import { threatMark } from "../parts/board.js";
import { commandBox, commandOf } from "../parts/command.js";
import { button, card, iconButton, note } from "../parts/controls.js";
import { refusal } from "../parts/refusal.js";
import { language, text } from "../text/text.js";
import { change, colourOf, opponentOf, positionOf, questionOf } from "./state.js";
import { statusBar } from "./status.js";
import { worthOf } from "./table.js";
import { attempt } from "./tries.js";

/**
 * @typedef {import("./state.js").Match} Match
 * @typedef {import("./state.js").Game} Game
 * @typedef {import("./state.js").Place} Place
 * @typedef {import("./game.js").Scene} Scene
 * @typedef {import("../lib/api.js").ExplainedMove} ExplainedMove
 * @typedef {import("../lib/api.js").ReviewedMove} ReviewedMove
 * @typedef {import("../parts/board.js").Threat} Threat
 */

const stones = /** @type {const} */ ([
  ["black", "B"],
  ["white", "W"],
]);

/** By the rules alone, so that they follow each step at once. @param {Match} match @param {Game} game @returns {Threat[]} */
export function threatsOn({ connect, gravity }, { board, over }) {
  const empty = [...board.cells].flatMap((stone, index) => (stone === "O" && !over ? [index] : []));
  const isPlayable = (/** @type {number} */ index) =>
    !gravity || landing(board, cellAt(board, index).column) === index;
  return stones.flatMap(([player, stone]) =>
    empty
      .filter((index) => makesLine(board, connect, index, stone))
      .map((index) => ({ index, player, playable: isPlayable(index) })),
  );
}

/** @param {Match} match */
const explainAll = (match) =>
  attempt(match, "explain", { ...questionOf(match, match.at), lang: language }, text.why.title);

/** One move after `at` others, with its whole line. @param {Match} match @param {number} at @param {Place} move */
export const explainMove = (match, at, move) =>
  need("explain", { ...questionOf(match, at), move, lang: language }, { label: text.why.title });

/** @param {Match} match @param {Place} move */
export const showLine = (match, move) => change(match, { study: "why", move, step: 1 }, { show: "table" });

/** @param {Match} match @param {number} number Of the game's move, from 1. */
export const retry = (match, number) =>
  change(match, { study: "retry", at: number - 1, move: undefined }, { show: "table" });

/** @param {Match} match @param {ExplainedMove} row */
function moveEntry(match, row) {
  const name = match.gravity ? text.play.column(Number(row.column)) : String(row.column);
  const { kind, whole } = worthOf(row);
  const props = {
    "aria-label": text.list([text.why.showLine, name]),
    "aria-pressed": String(row.column === match.move),
  };
  return h(
    "li",
    { class: "row spread" },
    h("strong", {}, name, " · ", h("span", { "data-value": kind }, whole)),
    button(text.why.showLine, () => showLine(match, row.column), props),
    h("p", { class: "reason" }, row.explanation),
  );
}

/** @param {Match} match @param {import("../lib/api.js").Answers["explain"]["threats"]} threats */
function threatList(match, threats) {
  if (threats.length === 0) return [note(text.why.noThreats), undefined];
  const entries = threats.map((threat) =>
    h("li", {}, threatMark([{ ...threat, index: indexOf(match, threat) }], threat.row), threat.explanation),
  );
  return [
    h("ul", { class: "entries threats", "aria-label": text.why.threats }, entries),
    note(match.gravity ? text.why.legend : text.why.cellLegend),
  ];
}

/** @param {Match} match @param {boolean} isWaiting Whether the position is about to change. */
export function whyCard(match, isWaiting) {
  const { over } = positionOf(match);
  const props = { title: text.why.title };
  if (over || isWaiting) return card("why-card", props, note(over ? text.why.over : text.why.waiting));
  const { job, answer, shortfall } = explainAll(match);
  const rows = [...(answer?.rows ?? [])].sort((one, other) => other.score - one.score);
  return card(
    "why-card",
    props,
    refusal(job),
    answer ? threatList(match, answer.threats) : [undefined, undefined],
    answer && h("h3", {}, text.why.movesOf(text[colourOf(match.at)])),
    rows.length > 0 &&
      h(
        "ul",
        { class: "entries reasons" },
        rows.map((row) => moveEntry(match, row)),
      ),
    answer?.partial && shortfall(text.why.partial),
    commandBox(commandOf(job)),
  );
}

/** The position on show and then `moves`, which are numbered. @param {Match} match @param {Place[]} moves */
function asideOf(match, moves) {
  const numbered = moves.map((_, before) => positionOf(match, moves.slice(0, before + 1)).last ?? -1);
  return { ...positionOf(match, moves), numbered };
}

/** What the last of `moves` does, for those who cannot see the board too. @param {Match} match @param {Place[]} moves @param {Game} game @param {Threat[]} threats */
function describeStep({ at, gravity }, moves, { board, line }, threats) {
  const place = moves.at(-1);
  if (place === undefined) return text.why.lineStart;
  const [mover, next] = [colourOf(at + moves.length - 1), colourOf(at + moves.length)];
  const played = text.why.plays(text[mover], place);
  if (line.size > 0) return text.sentences(played, text.why.makesLine);
  const placesOf = (/** @type {string} */ colour) =>
    threats
      .filter(({ player, playable }) => playable && player === colour)
      .map(({ index }) => (gravity ? cellAt(board, index).column : cellName(cellAt(board, index))));
  // A line that the side to move can make comes first.
  const presser = [next, mover].find((colour) => placesOf(colour).length > 0);
  return presser ? text.sentences(played, text.why.threatens(text[presser], placesOf(presser))) : played;
}

/** @param {Match} match @param {Place} move @returns {Scene} */
export function lineScene(match, move) {
  // Among all the moves of an opening, a line stops where the book does.
  const listed = explainAll(match).answer?.rows.find(({ column }) => column === move);
  const job =
    listed && !listed.reasons.includes("from-book") ? undefined : explainMove(match, match.at, move);
  const row = job ? job.answer?.rows[0] : listed;
  const line = row?.line ?? [move];
  const [missed] = row?.missed_line ?? [];
  const step = Math.min(match.step, line.length);
  const game = asideOf(match, line.slice(0, step));
  const threats = threatsOn(match, game);
  const stepTo = (/** @type {number} */ next) =>
    next >= 0 && next <= line.length && (() => change(match, { step: next }, { show: "table", run: "line" }));
  const leave = () => change(match, { move: undefined }, { show: "table" });
  const parts = {
    colour: step > 0 && colourOf(match.at + step - 1),
    headline: text.why.lineHead(step, row ? line.length : "…"),
    remark: describeStep(match, line.slice(0, step), game, threats),
  };
  return {
    status: statusBar({ ...parts, mood: "aside" }, undefined),
    shown: { ...game, threats, noted: row?.cells.map((cell) => indexOf(match, cell)) },
    play: false,
    controls: h(
      "div",
      { class: "row centred", key: "line" },
      iconButton("back", text.why.back, stepTo(step - 1)),
      iconButton("forward", text.why.forward, stepTo(step + 1)),
      button(text.why.leave, leave),
    ),
    caption: h(
      "div",
      { class: "caption" },
      h("p", { role: "status" }, row?.explanation),
      missed !== undefined && button(text.why.showMissed, () => showLine(match, missed)),
      note(text.why.keys),
    ),
    job,
    keys: { ArrowLeft: stepTo(step - 1), ArrowRight: stepTo(step + 1), Escape: leave },
  };
}

/** Against the computer, the next blunder is one of the same side. @param {Match} match @param {ReviewedMove[]} judged */
function nextBlunder(match, judged) {
  const isOwn = (/** @type {string} */ player) =>
    opponentOf(match).side === "nobody" || player === colourOf(match.at);
  return judged.find(
    ({ move, player, verdict }) => verdict === "blunder" && move > match.at + 1 && isOwn(player),
  );
}

/** Any move that keeps the result is right. @param {Match} match @param {ReviewedMove[]} judged @returns {Scene} */
export function retryScene(match, judged) {
  const { at, moves, move } = match;
  const played = /** @type {Place} */ (moves[at]);
  const { score_before: before, best_columns: [best] = [] } = judged.find((row) => row.move === at + 1) ?? {};
  const job = move === undefined ? undefined : explainMove(match, at, move);
  const tried = job?.answer?.rows[0];
  const isLost = before !== undefined && before < 0;
  const isRight = !!tried && !isLost && Math.sign(tried.score) === Math.sign(before ?? NaN);

  let [headline, remark] = job
    ? [text.retry.judging, ""]
    : [text.retry.find, text.retry.played(text[colourOf(at)], played, at + 1)];
  if (tried && before !== undefined) {
    [headline, remark] = isRight
      ? [text.retry.found, text.retry.keeps(before)]
      : [text.retry.missed, text.retry.loses(before, tried.score)];
  }
  if (isLost) remark = text.retry.lost;

  const next = nextBlunder(match, judged);
  const answer = isRight ? move : best;
  const leave = () => change(match, { study: undefined, move: undefined, at: at + 1 }, { show: "table" });
  const again = job && !isRight && button(text.retry.again, () => retry(match, at + 1));
  const game = asideOf(match, move === undefined ? [] : [move]);
  return {
    status: statusBar({ colour: colourOf(at), headline, remark, mood: isRight ? "won" : "aside" }, again),
    shown: { ...game, crossed: job ? undefined : cellTaken(game.board, match.gravity, played) },
    play: !job && ((place) => change(match, { move: place }, { show: "table" })),
    controls: h(
      "div",
      { class: "row centred", key: "retry" },
      button(
        isRight ? text.why.ask : text.retry.answer,
        answer !== undefined && (() => showLine(match, answer)),
      ),
      button(text.retry.next, next && (() => retry(match, next.move)), {
        class: isRight && !!next && "primary",
      }),
      button(text.retry.leave, leave),
    ),
    caption: h("p", { class: "caption", role: "status" }, tried?.explanation),
    job,
    keys: { Escape: leave },
  };
}
