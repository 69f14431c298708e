// Labelled form controls. Each reports a valid new value, and is told the current one by `set`.
import { parseInteger } from "../lib/address.js";
import { el, setAttributes } from "../lib/dom.js";
import { text } from "../text/text.js";

/** @typedef {import("../lib/rules.js").Size & {connect: number}} Shape */

/** @param {string} label @param {() => void} onPress @param {string} [kind] */
export function button(label, onPress, kind) {
  const element = el("button", { type: "button", class: kind }, label);
  element.addEventListener("click", () => element.getAttribute("aria-disabled") || onPress());
  return element;
}

/** Unlike `disabled`, this lets a button keep the focus. @param {HTMLElement} element @param {boolean} enabled */
export function enable(element, enabled) {
  setAttributes(element, { "aria-disabled": !enabled && "true" });
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);

/** @param {string} label @param {number} least @param {number} most @param {(value: number) => void} [onChange] */
export function numberField(label, least, most, onChange) {
  const input = el("input", { type: "number", inputmode: "numeric", min: least, max: most, required: true });
  input.addEventListener("change", () => {
    const value = parseInteger(input.value, least, most);
    if (value === undefined) input.reportValidity();
    else onChange?.(value);
  });
  return {
    root: field(label, input),
    input,
    set: (/** @type {number} */ value) => (input.value = String(value)),
  };
}

/**
 * A row of radio buttons.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} options
 * @param {(value: Value) => void} onChange
 */
export function choiceField(label, options, onChange) {
  const values = /** @type {Value[]} */ (Object.keys(options));
  const inputs = values.map((value) => {
    const input = el("input", { type: "radio", name: label, value });
    input.addEventListener("change", () => onChange(value));
    return { value, input };
  });
  const labels = inputs.map(({ value, input }) => el("label", {}, input, el("span", {}, options[value])));
  return {
    root: el(
      "fieldset",
      { class: "field" },
      el("legend", {}, label),
      el("div", { class: "choice" }, ...labels),
    ),
    set: (/** @type {string} */ chosen) =>
      inputs.forEach(({ value, input }) => (input.checked = value === chosen)),
  };
}

export const maxSide = 20;

/**
 * The columns, the rows and K.
 * @param {(size: import("../lib/rules.js").Size) => boolean} fits
 * @param {(shape: Shape) => void} onChange
 */
export function shapeFields(fits, onChange) {
  let current = { width: 1, height: 1, connect: 1 };
  const fields = /** @type {const} */ (["width", "height", "connect"]).map((name) => {
    const control = numberField(text[name], 1, maxSide, (value) => {
      const shape = { ...current, [name]: value };
      control.input.setCustomValidity(fits(shape) ? "" : text.tooLarge);
      if (control.input.reportValidity()) onChange(shape);
    });
    control.input.addEventListener("input", () => control.input.setCustomValidity(""));
    return { name, control };
  });
  return {
    root: el("div", { class: "row" }, ...fields.map(({ control }) => control.root)),
    /** @param {Shape} shape */
    set({ width, height, connect }) {
      current = { width, height, connect };
      for (const { name, control } of fields) {
        control.set(current[name]);
        control.input.setCustomValidity("");
      }
    },
  };
}

/** @param {...HTMLElement} fields */
export function toolbar(...fields) {
  return el("div", { class: "toolbar", role: "group", "aria-label": text.settings }, ...fields);
}
