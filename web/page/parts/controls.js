// Buttons, choices and cards.
import { h } from "../lib/dom.js";
import { isSecondTap } from "../lib/taps.js";

/**
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {import("../lib/dom.js").Props} Props
 * @typedef {((event: MouseEvent) => unknown) | false | undefined} Action Without one, a button is disabled.
 */

/**
 * A disabled button can still hold the focus.
 * @param {Child | Child[]} label @param {Action} action @param {Props} props
 */
export function button(label, action, props = {}) {
  return h(
    "button",
    { type: "button", onclick: action, "aria-disabled": !action && "true", ...props },
    label,
  );
}

/** @param {string} icon Named in the style sheet. @param {string} label @param {Action} action @param {Props} props */
export function iconButton(icon, label, action, props = {}) {
  return button(h("i", { "data-icon": icon }), action, { "aria-label": label, title: label, ...props });
}

/** Left and right move the focus along a row of buttons. @param {KeyboardEvent} event */
export function walkRow({ key, target, altKey, metaKey }) {
  if (!(target instanceof Element) || altKey || metaKey) return;
  const next = { ArrowLeft: target.previousElementSibling, ArrowRight: target.nextElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
}

/**
 * Not radio buttons, which would choose each option that the arrow keys pass.
 * @template {string} Value
 * @param {string} label
 * @param {Record<Value, string>} options
 * @param {string | undefined} chosen
 * @param {(value: Value) => void} choose
 * @param {{again?: boolean}} how Without `again`, a press on the chosen one does nothing.
 */
export function choice(label, options, chosen, choose, { again } = {}) {
  const buttons = /** @type {Value[]} */ (Object.keys(options)).map((value) =>
    button(options[value], () => (again || value !== chosen) && choose(value), {
      "aria-pressed": String(value === chosen),
    }),
  );
  return h(
    "fieldset",
    { class: "field" },
    h("legend", {}, label),
    h("div", { class: "choice", onkeydown: walkRow }, buttons),
  );
}

/** A double tap switches it once. @param {string} label @param {boolean} isOn @param {Action} action */
export function toggleButton(label, isOn, action) {
  return button(label, action && ((event) => isSecondTap() || action(event)), {
    "aria-pressed": String(isOn),
  });
}

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @param {Child | Child[]} words */
export const note = (words) => h("p", { class: "note" }, words);

/** @param {string} kind @param {Props & {title: string}} props @param {...(Child | Child[])} children */
export function card(kind, { title, ...props }, ...children) {
  const all = { class: `card ${kind}`, key: kind, "aria-label": title, tabindex: -1, ...props };
  return h("section", all, h("h2", {}, title), ...children);
}

/** What a step can bring into view. @param {string} id @param {...(Child | Child[])} children */
export const result = (id, ...children) => h("div", { id, class: "result", tabindex: -1 }, ...children);

/** @param {() => void} submit @param {...(Child | Child[])} children */
export function form(submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: "row", onsubmit }, ...children);
}
