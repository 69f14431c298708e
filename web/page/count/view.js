// The Count view: wins by last cell, examples for a cell, all positions by stones, and the games.
import { h } from "../lib/dom.js";
import { indexOf, isSameRules, isSameShape, withGravity } from "../lib/rules.js";
import { card, choice, field } from "../parts/controls.js";
import { forgetDrafts, gravitySwitch, shapeFields } from "../parts/fields.js";
import { refusal } from "../parts/refusal.js";
import { text } from "../text/text.js";
import { chartCard, countPositions, grandTotal } from "./chart.js";
import { gamesCard } from "./games.js";
import { countMaps, heatCard } from "./heat.js";
import { samplesCard } from "./samples.js";
import { change, firstChoices, limit, mapsOf, presets, read, write } from "./state.js";

/** @typedef {import("./state.js").Count} Count */

/** @param {Count} state @param {import("../lib/dom.js").Child} shape */
function toolbar(state, shape) {
  const { connect3, connect4 } = text.count;
  const lit = Object.entries(presets).find(([, preset]) => isSameRules(preset, state))?.[0];
  const preset = choice(
    text.presets,
    { connect3, connect4, ticTacToe: text.ticTacToe },
    lit,
    (name) => {
      forgetDrafts();
      change(state, { ...presets[name], pick: undefined });
    },
    { again: true },
  );
  const winner = choice(text.count.winner, { black: text.black, white: text.white }, state.winner, (colour) =>
    change(state, { winner: colour, example: 1, at: undefined }),
  );
  const options = firstChoices(state).map((value) =>
    h("option", { value }, value === "each" || value === "any" ? text.count[value] : value),
  );
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => change(state, { first: target.value, pick: undefined });
  const first = field(text.count.firstColumn, h("select", { value: state.first, onchange }, options));
  return h(
    "div",
    { class: "toolbar", role: "group", "aria-label": text.settings },
    preset,
    winner,
    shape,
    gravitySwitch(state.gravity, (gravity) =>
      change(state, { ...withGravity(state, gravity), first: "any", pick: undefined }),
    ),
    state.gravity && first,
  );
}

/** @param {Count} state */
function draw(state) {
  const { fields, refused } = shapeFields(state, limit, "maps", (shape, how) => {
    const first = firstChoices({ ...state, ...shape }).includes(state.first) ? state.first : "any";
    change(state, { ...shape, first, pick: isSameShape(shape, state) ? state.pick : undefined }, how);
  });
  const positions = countPositions(state);
  const maps = positions.job.status === "refused" ? [] : countMaps(state);
  const { pick } = state;
  const picked = pick && maps.find(({ first }) => first === pick.first)?.counts?.[indexOf(state, pick)];
  const wide = mapsOf(state).length * state.width > 8;
  // The total stands first, and so does its refusal. Without it the other cards are out of reach too.
  const cards =
    positions.job.status === "refused"
      ? [card("total-card", { title: text.count.chartTitle }, refusal(positions.job))]
      : [
          grandTotal(state, positions),
          heatCard(state, maps),
          samplesCard(state, picked),
          chartCard(positions),
          gamesCard(state),
        ];
  return [toolbar(state, fields), h("div", { class: "cards", "data-wide": wide, inert: refused }, cards)];
}

export const countView = { read, write, draw };
