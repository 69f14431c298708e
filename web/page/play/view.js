// The Play view: a game against the computer, its review, and puzzles. Nobody has to wait for the
// values to move.
import { h } from "../lib/dom.js";
import { after, reveal } from "../lib/frame.js";
import { freshSeed, gameAfter, isSameRules, isSameShape, ticTacToe } from "../lib/rules.js";
import { fleeting } from "../lib/store.js";
import { insist, isPending, need } from "../lib/work.js";
import { commandBox, commandOf } from "../parts/command.js";
import { button, card, choice, iconButton, note, result } from "../parts/controls.js";
import { forgetDrafts, gravitySwitch, shapeFields } from "../parts/fields.js";
import { readingNotes, refusal } from "../parts/refusal.js";
import { text } from "../text/text.js";
import { gameCard, reviewOf } from "./record.js";
import { sourceCard } from "./source.js";
import {
  change,
  colourOf,
  continuedWith,
  gameOf,
  limitFor,
  opponentOf,
  presets,
  questionOf,
  read,
  seeker,
  termsOf,
  write,
} from "./state.js";
import { statusOf } from "./status.js";
import { dropTable, placingTable } from "./table.js";

/**
 * @typedef {import("./state.js").Match} Match
 * @typedef {import("./state.js").Game} Game
 */

/** An instant reply would land before the reader's own stone. */
const replyMs = 350;

const now = fleeting({ peeking: false });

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
const analysisOf = (match) => need("analyze", questionOf(match, match.at), termsOf(match, text.play.values));

/** @param {Match} match */
function controls(match) {
  const { side } = opponentOf(match);
  const yours = match.moves.slice(0, match.at).findLastIndex((_, turn) => colourOf(turn) !== side);
  const newGame = () => change(match, { ...gameOf([]), seed: freshSeed() }, { show: "table" });
  return h(
    "div",
    { class: "row centred" },
    button(text.takeBack, seeker(match, yours)),
    iconButton("back", text.play.back, seeker(match, match.at - 1)),
    iconButton("forward", text.play.forward, seeker(match, match.at + 1)),
    button(text.play.newGame, newGame, { class: "primary" }),
  );
}

/** @param {Match} match @param {import("../lib/api.js").ReviewedMove[] | undefined} review */
function tableCard(match, review) {
  const { at, moves, puzzle } = match;
  const game = /** @type {Game} */ (gameAfter(match, moves.slice(0, at)));
  const computersTurn = !game.over && colourOf(at) === opponentOf(match).side;
  const reply = computersTurn && at === moves.length && !match.review ? computersMove(match) : undefined;
  // Once the computer has been stopped, the reader may move for it.
  const thinking = !!reply && (isPending(reply) || !!reply.answer);
  const showValues = puzzle ? now.peeking : match.values === "on";
  const analysis = !game.over && !reply && (showValues || puzzle) ? analysisOf(match) : undefined;
  const columns = analysis?.answer?.columns;

  const play = (/** @type {import("./state.js").Place} */ place) =>
    change(match, continuedWith(match, [place]), { show: "table" });
  const table = match.gravity ? dropTable : placingTable;
  const peek = () => {
    now.peeking = true;
    reveal("table");
  };
  /** @type {import("../lib/dom.js").Child} */
  let offer;
  if (analysis?.status === "shelved") offer = button(text.play.insist, () => insist(analysis));
  else if (computersTurn && !reply)
    offer = button(text.play.playOn, () => change(match, continuedWith(match, []), { show: "table" }));
  else if (puzzle && !game.over) offer = button(text.slide.hint, !now.peeking && peek);
  else if (game.over && !match.review)
    offer = button(text.play.review, () => change(match, { review: true }, { show: "review" }));

  const facts = { thinking, columns, reviewed: review?.[at - 1], outOfReach: analysis?.status === "shelved" };
  return card(
    "drop-card",
    { title: text.play.boardTitle },
    result(
      "table",
      statusOf(match, game, facts, offer),
      table(game, (showValues && columns) || [], !game.over && !thinking && play),
      controls(match),
      readingNotes(),
    ),
    refusal(reply ?? analysis),
    showValues && note(match.gravity ? text.play.legend : text.play.cellLegend),
    commandBox(commandOf(reply ?? analysis)),
  );
}

/** @param {Match} match @param {import("../lib/dom.js").Child} shape */
function settingsCard(match, shape) {
  /** @param {Partial<Match>} changes */
  const set = (changes) => change(match, changes, { show: "table" });
  const sizes = { "5×5": "5×5", "6×5": "6×5", "7×6": "7×6", "9×7": "9×7", ticTacToe: text.ticTacToe };
  const lit = Object.entries(presets).find(([, preset]) => isSameRules(preset, match))?.[0];
  const preset = choice(text.presets, sizes, lit, (name) => {
    forgetDrafts();
    set({ ...presets[name], ...gameOf([]) });
  });
  const gravity = gravitySwitch(match.gravity, (on) =>
    set({ ...(limitFor(on).fits(match) ? { gravity: on } : ticTacToe), ...gameOf([]) }),
  );
  const { side, level } = opponentOf(match);
  const players = { black: text.black, white: text.white, nobody: text.play.nobody };
  // A puzzle has its own opponent, so another choice turns it into a game.
  /** @type {Partial<Match>} */
  const asGame = { puzzle: undefined, computer: side };
  const shown = match.puzzle ? "off" : match.values;
  return card(
    "settings-card",
    { title: text.settings },
    h(
      "div",
      { class: "toolbar" },
      choice(text.play.level, text.play.levels, level, (name) => change(match, { ...asGame, level: name })),
      choice(text.play.computer, players, side, (name) => set({ ...asGame, computer: name })),
      choice(text.play.values, { on: text.play.on, off: text.play.off }, shown, (name) =>
        set({ ...asGame, values: name }),
      ),
      preset,
      shape,
      gravity,
    ),
  );
}

/** @param {Match} match */
function draw(match) {
  const { fields, refused } = shapeFields(match, limitFor(match.gravity), "table", (shape, how) =>
    change(match, isSameShape(shape, match) ? {} : { ...shape, ...gameOf([]) }, how),
  );
  const review = reviewOf(match);
  const [table, game, source] = [
    tableCard(match, review?.answer?.rows),
    gameCard(match, review),
    sourceCard(match),
  ];
  for (const { props } of [table, game, source]) props.inert = refused;
  return [
    h(
      "div",
      { class: "cards" },
      table,
      h("div", { class: "side" }, game, settingsCard(match, fields), source),
    ),
  ];
}

export const playView = { read, write, draw };
