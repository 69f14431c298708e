// On a board that is out of reach, a review or an explanation gets a few seconds and gives what it has
// finished. The reader may ask for longer.
import { h } from "../lib/dom.js";
import { redraw } from "../lib/frame.js";
import { isPending, need } from "../lib/work.js";
import { button, note } from "../parts/controls.js";
import { text } from "../text/text.js";
import { isWithinReach } from "./state.js";

const triesInSeconds = [3, 30, 300];

/** How many tries each question has had, if more than one. @type {Map<string, number>} */
const triesOf = new Map();

/**
 * Called while drawing. `answer` is that of the last try that has one.
 * @template {"review" | "explain"} Route
 * @param {import("./state.js").Match} match @param {Route} route
 * @param {import("../lib/address.js").Values} question @param {string} label
 */
export function attempt(match, route, question, label) {
  const key = JSON.stringify([route, question]);
  const tries = triesOf.get(key) ?? 1;
  const limits = isWithinReach(match) ? [undefined] : triesInSeconds;
  const jobs = limits
    .slice(0, tries)
    .map((limit) => need(route, { ...question, "time-limit": limit }, { label }));
  const job = /** @type {(typeof jobs)[number]} */ (jobs.at(-1));
  const seconds = limits[tries];
  const tryLonger = () => {
    triesOf.set(key, tries + 1);
    redraw();
  };
  /** Says what is missing, beside the offer. @param {string} words */
  const shortfall = (words) =>
    h(
      "div",
      { class: "row spread" },
      note(words),
      !!seconds && button(text.play.tryFor(seconds), !isPending(job) && tryLonger),
    );
  return { job, answer: jobs.findLast(({ answer }) => answer)?.answer, shortfall };
}
