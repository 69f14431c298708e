// Fields that are typed in. What was typed is kept as a draft, so no drawing overwrites it. A number takes
// effect with each key, so there is nothing to confirm, and no later click to lose.
import { parseInteger } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { redraw, reveal } from "../lib/frame.js";
import { maxSide } from "../lib/rules.js";
import { endRun, fleeting, onArrival } from "../lib/store.js";
import { text } from "../text/text.js";
import { button, choice, field } from "./controls.js";

/**
 * @typedef {import("../lib/store.js").How} How
 * @typedef {import("../lib/rules.js").Shape} Shape
 */

/**
 * @template {string} Name
 * @typedef {object} Group
 * @property {string} id
 * @property {Record<Name, {label: string, least: number, most: number}>} fields
 * @property {Record<Name, number>} values
 * @property {(values: Record<Name, number>, how: How) => void} apply
 * @property {(values: Record<Name, number>) => string | undefined} check Why they do not go together.
 * @property {(values: Record<Name, number>) => string} keep The words of the button that drops a refused draft.
 * @property {string} [show] What Enter brings into view.
 */

/** Each holds while its group has the values `over`. @type {Map<string, {typed: Record<string, string>, over: string}>} */
const drafts = new Map();

/**
 * The group as it was before the typing began. Each key is applied to that state, so the 2 on the way to
 * 20 destroys nothing, and typing the old size brings back the old game.
 */
const typing = fleeting({ origin: /** @type {Group<any> | undefined} */ (undefined) });

export const forgetDrafts = () => drafts.clear();
onArrival(forgetDrafts);

/**
 * @template {string} Name
 * @param {Group<Name>} group
 */
export function numberFields(group) {
  const { id, fields, values } = group;
  const names = /** @type {Name[]} */ (Object.keys(fields));
  const keyOf = (/** @type {Record<Name, number>} */ some) => names.map((name) => some[name]).join();
  if (drafts.get(id)?.over !== keyOf(values)) drafts.delete(id);
  const shown = {
    ...Object.fromEntries(names.map((name) => [name, String(values[name])])),
    ...drafts.get(id)?.typed,
  };

  /** @param {Record<string, string>} typed */
  function judge(typed) {
    const numbers = { ...values };
    for (const name of names) {
      const { label, least, most } = fields[name];
      const number = parseInteger(typed[name] ?? "", least, most);
      if (number === undefined) return { numbers, wrong: name, cause: text.fieldRange(label, least, most) };
      numbers[name] = number;
    }
    return { numbers, cause: group.check(numbers) };
  }

  /** @param {Name} name @param {string} value */
  function type(name, value) {
    const typed = { ...shown, [name]: value };
    const { numbers, cause } = judge(typed);
    const earlier = typing.origin?.id === id && keyOf(typing.origin.values) !== keyOf(values);
    const origin = earlier && typing.origin ? typing.origin : group;
    const next = cause ? origin.values : numbers;
    if (keyOf(next) !== keyOf(values)) origin.apply(next, { run: id });
    typing.origin = origin;
    drafts.set(id, { typed, over: keyOf(next) });
    redraw();
  }

  function dropDraft() {
    drafts.delete(id);
    reveal(id);
  }

  const { wrong, cause } = judge(shown);
  const inputs = names.map((name) =>
    field(
      fields[name].label,
      h("input", {
        class: "number",
        name,
        inputmode: "numeric",
        autocomplete: "off",
        value: shown[name],
        "aria-invalid": !!cause && (wrong ?? name) === name && "true",
        onfocus: (/** @type {{target: HTMLInputElement}} */ { target }) => {
          endRun();
          target.select();
        },
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => type(name, target.value),
        onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
          key === "Enter" && !cause && group.show && reveal(group.show),
      }),
    ),
  );
  const refusal =
    cause &&
    h("div", { class: "notice" }, h("p", { role: "alert" }, cause), button(group.keep(values), dropDraft));
  return { fields: h("div", { id, class: "numbers", tabindex: -1 }, inputs, refusal), refused: !!cause };
}

/**
 * The columns, the rows and K.
 * @param {Shape} shape
 * @param {import("../lib/rules.js").SizeLimit} limit
 * @param {string} show
 * @param {(shape: Shape, how: How) => void} apply
 */
export function shapeFields({ width, height, connect }, limit, show, apply) {
  const upTo = (/** @type {string} */ label) => ({ label, least: 1, most: maxSide });
  return numberFields({
    id: "shape",
    fields: { width: upTo(text.width), height: upTo(text.height), connect: upTo(text.connect) },
    values: { width, height, connect },
    check: (size) => (limit.fits(size) ? undefined : text.sentences(text.tooLarge(size), limit.words())),
    keep: text.keepShape,
    show,
    apply,
  });
}

/** @param {boolean} gravity @param {(gravity: boolean) => void} apply */
export function gravitySwitch(gravity, apply) {
  return choice(text.gravity, text.gravities, gravity ? "on" : "off", () => {
    forgetDrafts();
    apply(!gravity);
  });
}
