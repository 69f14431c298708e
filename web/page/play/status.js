// The lines above the board: whose move it is or who won, and what that means.
import { h } from "../lib/dom.js";
import { lineFits } from "../lib/rules.js";
import { stoneIcon } from "../parts/board.js";
import { text } from "../text/text.js";
import { colourOf, opponentOf, winnersMoves } from "./state.js";

/**
 * @typedef {import("./state.js").Match} Match
 * @typedef {import("./state.js").Game} Game
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {object} Facts
 * @property {boolean} thinking
 * @property {boolean} outOfReach Whether the values were given up.
 * @property {import("../lib/api.js").ColumnValue[]} [columns]
 * @property {import("../lib/api.js").ReviewedMove} [reviewed] The last move on the board.
 */

/** Who plays a colour, as the page speaks of them. @param {Match} match @param {import("../lib/api.js").Colour} colour */
function playerOf(match, colour) {
  const { side } = opponentOf(match);
  if (side === "nobody") return colour;
  return side === colour ? "computer" : "you";
}

/** @param {Match} match @param {Game} game @param {Facts} facts */
function headline(match, game, { thinking }) {
  if (game.line.size > 0) return text.play.wins[match.by ?? colourOf(match.at - 1)];
  if (game.over) return text.play.draw;
  return thinking ? text.play.thinking : text.play.toMove[playerOf(match, colourOf(match.at))];
}

/** @param {Match} match @param {Game} game @param {import("../lib/api.js").ColumnValue | undefined} best */
function puzzleRemark({ puzzle, from, at }, game, best) {
  if (!puzzle) return undefined;
  const end = from + 2 * puzzle - 1;
  const solver = colourOf(from);
  if (game.over)
    return game.line.size > 0 && colourOf(at - 1) === solver && at <= end
      ? text.play.puzzleSolved
      : text.play.puzzleMissed;
  if (best && (best.outcome !== solver || at + best.moves_to_end > end)) return text.play.puzzleMissed;
  return best || at === from ? text.play.puzzleGoal(winnersMoves(end - at)) : "";
}

/** @param {Match} match @param {Game} game @param {Facts} facts */
function remark(match, game, { columns, reviewed, outOfReach }) {
  if (!lineFits(match)) return text.noRoom(match.connect, match);
  if (reviewed) return text.play.judged(reviewed, text[reviewed.player]);
  const best = columns?.reduce((one, other) => (other.score > one.score ? other : one));
  const aboutPuzzle = puzzleRemark(match, game, best);
  if (aboutPuzzle !== undefined) return aboutPuzzle;
  if (game.over) return text.play.length(match.at);
  if (match.unproven.includes(match.at)) return text.play.notProven(match.moves[match.at - 1] ?? 0);
  if (outOfReach) return text.play.outOfReach;
  if (!best) return "";
  if (best.outcome !== "black" && best.outcome !== "white") return text.play.drawn;
  return text.play.forecast(playerOf(match, best.outcome), winnersMoves(best.moves_to_end));
}

/**
 * @param {object} parts
 * @param {import("../lib/api.js").Colour | false} parts.colour Its stone stands before the headline.
 * @param {string} parts.headline
 * @param {string} parts.remark
 * @param {string | false} [parts.unseen] What the board shows to those who see it.
 * @param {"won" | "over" | "aside" | false} [parts.mood]
 * @param {Child} offer
 */
export function statusBar({ colour, headline: large, remark: small, unseen, mood }, offer) {
  return h(
    "div",
    { class: "status", "data-mood": mood },
    offer,
    h(
      "div",
      { role: "status" },
      unseen && h("span", { class: "unseen" }, unseen),
      h("p", { class: "message large" }, colour && stoneIcon(colour === "black" ? "B" : "W"), large),
      h("p", { class: "remark" }, small),
    ),
  );
}

/** @param {Match} match @param {Game} game @param {Facts} facts @param {Child} offer */
export function statusOf(match, game, facts, offer) {
  const { at, from, moves } = match;
  const won = game.line.size > 0;
  const last = at > from ? moves[at - 1] : undefined;
  return statusBar(
    {
      colour: (won || !game.over) && colourOf(won ? at - 1 : at),
      headline: headline(match, game, facts),
      remark: remark(match, game, facts),
      unseen: last !== undefined && text.play.dropped(text[colourOf(at - 1)], last),
      mood: game.over && (won && match.by !== "computer" ? "won" : "over"),
    },
    offer,
  );
}
