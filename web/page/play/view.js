// The Play view: a game against the computer, its review, puzzles, and why a move wins or loses.
import { h } from "../lib/dom.js";
import { isSameRules, isSameShape, ticTacToe, withGravity } from "../lib/rules.js";
import { commandBox, commandOf } from "../parts/command.js";
import { card, choice, note, result } from "../parts/controls.js";
import { forgetDrafts, gravitySwitch, shapeFields } from "../parts/fields.js";
import { readingNotes, refusal } from "../parts/refusal.js";
import { text } from "../text/text.js";
import { gameScene, isComputersMove } from "./game.js";
import { gameCard, reviewOf } from "./record.js";
import { sourceCard } from "./source.js";
import { change, gameOf, limitFor, opponentOf, presets, read, write } from "./state.js";
import { lineScene, retryScene, whyCard } from "./study.js";
import { dropTable, placingTable } from "./table.js";

/** @typedef {import("./state.js").Match} Match */

/** @param {Match} match @param {import("../lib/api.js").ReviewedMove[] | undefined} judged */
function sceneOf(match, judged) {
  if (match.study === "retry") return retryScene(match, judged ?? []);
  return match.move === undefined ? gameScene(match, judged) : lineScene(match, match.move);
}

/** @param {Match} match @param {import("./game.js").Scene} scene */
function tableCard({ gravity }, { status, shown, values, play, controls, caption, job, keys }) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const action = keys?.[event.key];
    if (!action || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    action();
  };
  const table = (gravity ? dropTable : placingTable)(shown, values ?? [], play);
  return card(
    "drop-card",
    { title: text.play.boardTitle, onkeydown },
    result("table", status, table, controls),
    caption,
    readingNotes(),
    refusal(job),
    values && !shown.threats && note(gravity ? text.play.legend : text.play.cellLegend),
    !shown.threats && commandBox(commandOf(job)),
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
    set({ ...(limitFor(on).fits(match) ? withGravity(match, on) : ticTacToe), ...gameOf([]) }),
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
  const table = tableCard(match, sceneOf(match, review?.judged));
  const why = match.study === "why" && whyCard(match, isComputersMove(match));
  const [game, source] = [gameCard(match, review), sourceCard(match)];
  for (const answers of [table, why, game, source]) if (answers) answers.props.inert = refused;
  return [
    h(
      "div",
      { class: "cards" },
      table,
      h("div", { class: "side" }, why, game, settingsCard(match, fields), source),
    ),
  ];
}

export const playView = { read, write, draw };
