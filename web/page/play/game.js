// The game on the board, against the computer or nobody. Nobody has to wait for the values to move.
import { h } from "../lib/dom.js";
import { after, reveal } from "../lib/frame.js";
import { freshSeed } from "../lib/rules.js";
import { fleeting } from "../lib/store.js";
import { insist, isPending, need } from "../lib/work.js";
import { button, iconButton, toggleButton } from "../parts/controls.js";
import { text } from "../text/text.js";
import {
  change,
  colourOf,
  continuedWith,
  gameOf,
  opponentOf,
  positionOf,
  questionOf,
  seeker,
  termsOf,
} from "./state.js";
import { statusOf } from "./status.js";
import { threatsOn } from "./study.js";

/**
 * @typedef {import("./state.js").Match} Match
 *
 * @typedef {object} Scene What stands on the table, and around it.
 * @property {import("../lib/dom.js").Child} status
 * @property {import("./table.js").Shown} shown
 * @property {import("../lib/api.js").ColumnValue[]} [values]
 * @property {((place: import("./state.js").Place) => void) | false} play
 * @property {import("../lib/dom.js").Child} controls
 * @property {import("../lib/dom.js").Child} [caption]
 * @property {import("../lib/work.js").Job} [job] Whose refusal or command is shown.
 * @property {Record<string, (() => void) | false | undefined>} [keys]
 */

/** An instant reply would land before the reader's own stone. */
const replyMs = 350;

const now = fleeting({ peeking: false });

/** Whether the computer is about to move. @param {Match} match */
export const isComputersMove = (match) =>
  colourOf(match.at) === opponentOf(match).side &&
  match.at === match.moves.length &&
  !match.review &&
  match.move === undefined &&
  !positionOf(match).over;

/** Asks for the computer's move, and makes it. @param {Match} match */
function computersMove(match) {
  const { level } = opponentOf(match);
  const question = { ...questionOf(match, match.at), level, seed: match.seed + match.at };
  const job = need("move", question, { label: text.play.choosing });
  const [move] = job.answer?.rows ?? [];
  if (move) {
    const next = continuedWith(match, [move.column]);
    if (level === "perfect" && !move.proven) next.unproven.push(next.at);
    after(JSON.stringify(question), replyMs, () => change(match, next, { automatic: true }));
  }
  return job;
}

/** @param {Match} match */
const analysisOf = (match) =>
  need(
    "solve",
    { ...questionOf(match, match.at), analyze: true, "no-line": true },
    termsOf(match, text.play.values),
  );

/** @param {Match} match */
function controls(match) {
  const { side } = opponentOf(match);
  const yours = match.moves.slice(0, match.at).findLastIndex((_, turn) => colourOf(turn) !== side);
  const newGame = () => change(match, { ...gameOf([]), seed: freshSeed() }, { show: "table" });
  const asksWhy = match.study === "why";
  const why = () => change(match, { study: asksWhy ? undefined : "why" }, { show: "table" });
  return h(
    "div",
    { class: "row centred", key: "game" },
    button(text.takeBack, seeker(match, yours)),
    iconButton("back", text.play.back, seeker(match, match.at - 1)),
    iconButton("forward", text.play.forward, seeker(match, match.at + 1)),
    toggleButton(text.why.ask, asksWhy, why),
    button(text.play.newGame, newGame, { class: "primary" }),
  );
}

/** @param {Match} match @param {import("../lib/api.js").ReviewedMove[] | undefined} judged @returns {Scene} */
export function gameScene(match, judged) {
  const { at, from, moves, puzzle } = match;
  const game = positionOf(match);
  const reply = isComputersMove(match) ? computersMove(match) : undefined;
  // Once the computer has been stopped, the reader may move for it.
  const thinking = !!reply && (isPending(reply) || !!reply.answer);
  const showValues = puzzle ? now.peeking : match.values === "on";
  const analysis = !game.over && !reply && (showValues || puzzle) ? analysisOf(match) : undefined;
  const columns = analysis?.answer?.columns;

  const peek = () => {
    now.peeking = true;
    reveal("table");
  };
  /** @type {import("../lib/dom.js").Child} */
  let offer;
  if (analysis?.status === "shelved") offer = button(text.play.insist, () => insist(analysis));
  else if (!game.over && colourOf(at) === opponentOf(match).side && !reply)
    offer = button(text.play.playOn, () => change(match, continuedWith(match, []), { show: "table" }));
  else if (puzzle && !game.over) offer = button(text.slide.hint, !now.peeking && peek);
  else if (game.over && !match.review && moves.length > from)
    offer = button(text.play.review, () => change(match, { review: true }, { show: "review" }));

  const reviewed = judged?.find(({ move }) => move === at);
  const facts = { thinking, columns, reviewed, outOfReach: analysis?.status === "shelved" };
  return {
    status: statusOf(match, game, facts, offer),
    shown: { ...game, threats: match.study === "why" ? threatsOn(match, game) : undefined },
    values: showValues ? (columns ?? []) : undefined,
    play:
      !game.over && !thinking && ((place) => change(match, continuedWith(match, [place]), { show: "table" })),
    controls: controls(match),
    job: reply ?? analysis,
  };
}
