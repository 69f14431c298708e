// The finished games by outcome, beside the odds of random play. Both cost more than the positions, so they
// wait until the reader asks.
import { h } from "../lib/dom.js";
import { rulesQuestion } from "../lib/rules.js";
import { need } from "../lib/work.js";
import { commandBox, commandOf } from "../parts/command.js";
import { card, note, result, toggleButton } from "../parts/controls.js";
import { figure } from "../parts/figure.js";
import { refusal } from "../parts/refusal.js";
import { exact, percent, text } from "../text/text.js";
import { change } from "./state.js";

/** @typedef {import("../lib/api.js").Answers["count"]["rows"]} Rows */

const endings = /** @type {const} */ (["black", "white", "draw"]);
/** A longer fraction is left to the command. */
const longestFraction = 30;

/** @param {Rows | undefined} games @param {Rows | undefined} odds */
function gamesTable(games, odds) {
  /** @param {string} name @param {...(import("../lib/dom.js").Child | import("../lib/dom.js").Child[])} cells */
  const row = (name, ...cells) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  const rows = endings.map((ending) => {
    const [count, chance] = [games, odds].map((all) => all?.find(({ outcome }) => outcome === ending));
    const fraction =
      chance && chance.fraction.length <= longestFraction && h("small", {}, figure(chance.fraction));
    return row(text.outcomes[ending], count ? figure(exact(count.count)) : "…", [
      chance ? percent(chance.decimal) : "…",
      " ",
      fraction,
    ]);
  });
  const total = games ? exact(games.reduce((sum, { count }) => sum + BigInt(count), 0n)) : "…";
  const names = [text.count.outcome, text.count.games, text.count.odds];
  const head = h(
    "tr",
    {},
    names.map((name) => h("th", { scope: "col" }, name)),
  );
  return h(
    "table",
    { class: "games" },
    h("thead", {}, head),
    h("tbody", {}, rows, row(text.count.allGames, figure(total), "")),
  );
}

/** @param {import("./state.js").Count} state */
function figures(state) {
  const question = rulesQuestion(state);
  const games = need("count", { ...question, games: true, by: "outcome" }, { label: text.count.games });
  const odds =
    games.answer && need("count", { ...question, "random-play": true }, { label: text.count.odds });
  const table = games.status !== "refused" && gamesTable(games.answer?.rows, odds?.answer?.rows);
  return [result("games", refusal(odds ?? games), table), commandBox(commandOf(games), commandOf(odds))];
}

/** @param {import("./state.js").Count} state */
export function gamesCard(state) {
  const toggle = () => change(state, { games: !state.games }, { show: state.games ? undefined : "games" });
  return card(
    "games-card",
    { title: text.count.gamesTitle },
    h(
      "div",
      { class: "row spread" },
      note(text.count.gamesNote),
      toggleButton(text.count.countGames, state.games, toggle),
    ),
    state.games && figures(state),
  );
}
