// The page's one state is its address. Each step that a person takes is an entry in the browser's
// history, so Back undoes it. A browser keeps only some 50 entries, so Undo has a trail of its own.
import { queryOf } from "./address.js";
import { redraw, reveal } from "./frame.js";

/**
 * @typedef {import("./address.js").Values} Values
 * @typedef {object} How
 * @property {string} [show] The id of the element that shows the step's result.
 * @property {string} [run] Steps of one run, such as the cells of a stroke, are undone together.
 * @property {boolean} [automatic] Nobody took this step, so it joins the one before.
 */

/** `/play?...` means `/?view=play&...`. Only the second works on a static host. */
export const viewInPath = /\/(count|slide|play)$/;

let query = "";
/** The states before each step that led here. It is stored with the history's entry. @type {string[]} */
let trail = [];
/** @type {string | undefined} */
let currentRun;
/** @type {(() => void)[]} */
const resets = [];

function readLocation() {
  const view = viewInPath.exec(location.pathname)?.[1];
  const named = view && !new URLSearchParams(location.search).has("view");
  query = (named ? `view=${view}&` : "") + location.search.slice(1);
  trail = history.state?.trail ?? [];
}

/** @param {"pushState" | "replaceState"} method @param {string} next */
function write(method, next) {
  query = next;
  try {
    history[method]({ trail }, "", `${location.pathname.replace(viewInPath, "/")}?${query}`);
  } catch {
    // Safari refuses a flood of changes, as in painting. The page goes on, and the next step catches up.
  }
}

export const address = () => new URLSearchParams(query);

/** Writes the present state in its usual form. @param {Values} values */
export function normalize(values) {
  if (queryOf(values) !== query || viewInPath.test(location.pathname)) write("replaceState", queryOf(values));
}

/** @param {Values} values @param {How} how */
export function step(values, { show, run, automatic } = {}) {
  const next = queryOf({ ...values, lang: address().get("lang") ?? undefined });
  if (next !== query) {
    const joins = automatic || (run !== undefined && run === currentRun);
    if (!joins) trail = [...trail, query];
    write(joins ? "replaceState" : "pushState", next);
    if (!automatic) currentRun = run;
  }
  if (!automatic) resets.forEach((reset) => reset());
  if (show) reveal(show);
  redraw();
}

export const endRun = () => (currentRun = undefined);
export const canUndo = () => trail.length > 0;

/** It is an entry in the history too, so Back redoes what it undid. */
export function undo() {
  const earlier = trail.at(-1) ?? query;
  trail = trail.slice(0, -1);
  write("pushState", earlier);
  arrive();
}

/**
 * A place for what is too fleeting for the address, such as a hint. Each step empties it.
 * @template {object} T
 * @param {T} empty
 */
export function fleeting(empty) {
  const box = { ...empty };
  resets.push(() => Object.assign(box, empty));
  return box;
}

/** @type {(() => void)[]} */
const arrivals = [];

/** @param {() => void} listener Called when Undo, Back or Forward leads to another state. */
export const onArrival = (listener) => void arrivals.push(listener);

function arrive() {
  endRun();
  [...resets, ...arrivals].forEach((reset) => reset());
  redraw();
}

readLocation();
addEventListener("popstate", () => {
  readLocation();
  arrive();
});
