// The moves of the game, and its review.
import { h } from "../lib/dom.js";
import { isPending } from "../lib/work.js";
import { commandBox } from "../parts/command.js";
import { button, card, iconButton, note, result, toggleButton } from "../parts/controls.js";
import { refusal } from "../parts/refusal.js";
import { text } from "../text/text.js";
import { change, colourOf, questionOf, seeker } from "./state.js";
import { explainMove, retry, showLine } from "./study.js";
import { attempt } from "./tries.js";

/**
 * @typedef {import("./state.js").Match} Match
 * @typedef {import("../lib/api.js").ReviewedMove} ReviewedMove
 * @typedef {NonNullable<ReturnType<typeof reviewOf>>} Review
 */

/** It works back from the end, so the moves that a limit leaves unknown are the first. @param {Match} match */
export function reviewOf(match) {
  if (!match.review) return undefined;
  const from = match.from > 0 ? match.from + 1 : undefined;
  // The verdicts do not wait for the reasons, which `blunderList` asks for.
  const question = { ...questionOf(match, match.moves.length), from, "no-reasons": true };
  const { answer, ...rest } = attempt(match, "review", question, text.play.reviewing);
  const judged = answer?.rows.filter((row) => row.verdict !== "unknown") ?? [];
  return { ...rest, judged, unknown: (answer?.rows.length ?? 0) - judged.length };
}

/** @param {Match} match @param {ReviewedMove[] | undefined} judged */
function moveList(match, judged) {
  const { moves, from, at } = match;
  if (moves.length === from) return h("p", { class: "moves note" }, text.play.noMoves);
  const items = moves.slice(from).map((column, index) => {
    const turn = from + index;
    const verdict = judged?.find(({ move }) => move === turn + 1)?.verdict;
    const unproven = match.unproven.includes(turn + 1);
    const remarks = [verdict && text.play.verdicts[verdict], unproven && text.play.unproven];
    const label = text.list(
      [text.play.moveName(turn + 1, text[colourOf(turn)], column), ...remarks].filter(
        (words) => typeof words === "string",
      ),
    );
    const props = {
      class: colourOf(turn),
      "aria-label": label,
      title: label,
      "aria-current": turn + 1 === at && "step",
      "data-ahead": turn >= at,
      "data-mark": verdict ?? (unproven && "unproven"),
    };
    return h("li", {}, button(String(column), seeker(match, turn + 1), props));
  });
  return h("ol", { class: "moves", "aria-label": text.play.moves }, items);
}

/** Who is winning after each move: Black above the line, and the taller the sooner. @param {ReviewedMove[]} judged @param {number} at */
function fortunes(judged, at) {
  const tallest = Math.max(1, ...judged.map(({ score_after }) => Math.abs(score_after)));
  const bars = judged.map(({ move, player, score_after }) => {
    const leader = score_after > 0 === (player === "black") ? "black" : "white";
    const bar = h("i", {
      "data-outcome": score_after !== 0 && leader,
      "--share": Math.abs(score_after) / tallest,
    });
    return h("span", { "data-current": move === at }, bar);
  });
  return h(
    "div",
    { class: "fortunes", role: "img", "aria-label": text.play.fortunes, title: text.play.fortunes },
    bars,
  );
}

/** The turning point is the last blunder, after which the result never changed. @param {Match} match @param {ReviewedMove[]} judged @param {boolean} isWhole */
function findings(match, judged, isWhole) {
  const turning = judged.findLast(({ verdict }) => verdict === "blunder");
  const none = isWhole ? text.play.noBlunder : text.play.noLateBlunder;
  const words = turning ? text.play.turningPoint(turning, text[turning.player]) : none;
  const show =
    turning &&
    button(text.play.showTurning, () =>
      change(match, { at: turning.move, move: undefined, study: undefined }, { show: "table" }),
    );
  return [
    fortunes(judged, match.at),
    h("div", { class: "row spread" }, h("p", { class: "finding", role: "status" }, words), show),
  ];
}

/** The reasons are asked for one after another. @param {Match} match @param {ReviewedMove[]} judged */
function blunderList(match, judged) {
  const items = [];
  let isAsking = match.study !== "retry";
  for (const { move, player, column, verdict } of judged) {
    if (verdict !== "blunder") continue;
    const job = isAsking ? explainMove(match, move - 1, column) : undefined;
    if (job && isPending(job)) isAsking = false;
    const name = text.play.moveName(move, text[player], column);
    const named = (/** @type {string} */ label) => ({ "aria-label": text.list([label, name]) });
    const actions = [
      button(text.why.ask, () => showLine({ ...match, at: move - 1 }, column), named(text.why.ask)),
      button(text.retry.start, () => retry(match, move), named(text.retry.start)),
    ];
    const reason = h("p", { class: "reason" }, job?.answer?.rows[0]?.explanation);
    items.push(
      h("li", { class: "row spread" }, h("strong", {}, name), h("span", { class: "row" }, actions), reason),
    );
  }
  return items.length > 0 && h("ul", { class: "entries blunders", "aria-label": text.retry.blunders }, items);
}

/** @param {Match} match @param {Review | undefined} review */
export function gameCard(match, review) {
  const { at, from, moves } = match;
  const judged = review?.judged ?? [];
  // The findings would name the move that is for the reader to find.
  const isRetrying = match.study === "retry";
  const toggle = () =>
    change(
      match,
      { review: !review, ...(isRetrying && { study: undefined, move: undefined }) },
      { show: review ? undefined : "review" },
    );
  return card(
    "game-card",
    { title: text.play.gameTitle },
    h(
      "div",
      { class: "row spread" },
      iconButton("start", text.play.start, seeker(match, from)),
      iconButton("end", text.play.end, seeker(match, moves.length)),
      note(text.moveOf(at, moves.length)),
      toggleButton(text.play.review, !!review, moves.length > from && toggle),
    ),
    review &&
      !(isRetrying && judged.length > 0) &&
      result(
        "review",
        refusal(review.job),
        review.unknown > 0 && review.shortfall(text.play.unknownMoves(from + review.unknown)),
        judged.length > 0 && findings(match, judged, review.unknown === 0),
      ),
    moveList(match, judged),
    judged.length > 0 && note(text.play.marks),
    blunderList(match, judged),
    from > 0 && !match.puzzle && note(text.play.noHistory(from)),
    match.unproven.length > 0 && note(text.play.unprovenNote),
    commandBox(review?.job.answer?.command_line),
  );
}
