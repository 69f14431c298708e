// Builds the page from elements and text nodes. Nothing is ever parsed as markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * An attribute that is `false` or undefined is left out, and one named "--x" is a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @param {HTMLElement} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** @param {string} kind @param {string} title @param {...Node} children */
export function card(kind, title, ...children) {
  return el("section", { class: `card ${kind}`, "aria-label": title }, el("h2", {}, title), ...children);
}

/** The numbers from `first` to `last`, both included. @param {number} first @param {number} last */
export function range(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Scrolls no further than it takes. @param {Element} element */
export function bringIntoView(element) {
  element.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
}
