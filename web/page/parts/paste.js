// The box for pasted text. The program reads the text, so the page takes every form that the command line
// does, and each flag that decides a doubtful reading is a control here.
import { h } from "../lib/dom.js";
import { redraw } from "../lib/frame.js";
import { step, viewInPath } from "../lib/store.js";
import { flagsIn, text } from "../text/text.js";
import { button, choice, field, form } from "./controls.js";
import { forgetDrafts } from "./fields.js";

/**
 * @typedef {keyof typeof controls} ControlName
 * @typedef {import("../lib/address.js").Values} Values
 *
 * @typedef {object} Paste
 * @property {string} position The text.
 * @property {Partial<Record<ControlName, string>>} settings How to read it.
 * @property {Set<ControlName>} offered Each stays once a refusal has named it.
 * @property {boolean} offersAll
 */

/** What each option of a choice adds to the question. The others are typed, and have their flag's name. */
const controls = {
  base: { zero: { "zero-based": true }, one: { "one-based": true } },
  order: { top: {}, bottom: { "bottom-row-first": true } },
  scores: { no: { scores: "no" }, yes: { scores: "yes" } },
  gravity: { on: { "no-gravity": undefined }, off: { "no-gravity": true } },
  batch: { one: {}, several: { batch: true } },
  empty: undefined,
  "first-player": undefined,
  column: undefined,
  board: undefined,
  connect: undefined,
};

const controlNames = /** @type {ControlName[]} */ (Object.keys(controls));
const plainText = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

/** @param {ControlName} name @returns {Record<string, Values> | undefined} */
const optionsOf = (name) => controls[name];

/** @param {ControlName} name */
const flagsOf = (name) => Object.values(optionsOf(name) ?? [{ [name]: true }]).flatMap(Object.keys);

/** @param {string} position @returns {Paste} */
const pasteOf = (position) => ({ position, settings: {}, offered: new Set(), offersAll: false });

/** @type {Map<string, Paste>} */
const pastes = new Map();

/** What is in a view's box. Another text is another object, so no setting outlasts its text. @param {string} view */
export function pasteIn(view) {
  const paste = pastes.get(view) ?? pasteOf("");
  pastes.set(view, paste);
  return paste;
}

/** The text and its settings as a question. @param {Paste} paste @returns {Values} */
export function readingOf({ position, settings }) {
  const parts = controlNames.map((name) => {
    const setting = settings[name]?.normalize(name === "column" ? "NFC" : "NFKC").trim();
    return setting && (optionsOf(name)?.[setting] ?? { [name]: setting });
  });
  return Object.assign({ position }, ...parts);
}

/** The state in an address of this page, from any host. @param {string} pasted @returns {Values | undefined} */
function stateIn(pasted) {
  const [, path, query] = /^([^\s?]*)\?([^\s#]*)\S*$/.exec(pasted.trim()) ?? [];
  const values = Object.fromEntries(new URLSearchParams(query));
  const view = values.view ?? viewInPath.exec(path ?? "")?.[1];
  return viewInPath.test(`/${view}`) ? { ...values, view } : undefined;
}

/** @param {Paste} paste @param {ControlName} name @param {() => void} load */
function control({ settings }, name, load) {
  const { label, options, example } = text.paste.controls[name];
  if (options) {
    return choice(label, options, settings[name], (option) => {
      settings[name] = option;
      load();
    });
  }
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    settings[name] = target.value;
    redraw();
  };
  const props = { ...plainText, class: "symbol", placeholder: example, value: settings[name] ?? "", oninput };
  return field(label, h("input", props));
}

/**
 * @param {object} box
 * @param {string} box.view
 * @param {string} box.label
 * @param {string} box.example
 * @param {ControlName[]} box.settings Those that the view's question takes.
 * @param {() => void} box.load
 * @param {import("../lib/dom.js").Child} report Why the last text was refused.
 * @param {import("../lib/api.js").Remark | undefined} doubt Its cause.
 */
export function pasteForm({ view, label, example, settings, load }, report, doubt) {
  const paste = pasteIn(view);
  const named = flagsIn(doubt?.message ?? "").concat(doubt?.parameter ?? []);
  for (const name of settings)
    if (flagsOf(name).some((flag) => named.includes(flag))) paste.offered.add(name);

  /** @param {{target: HTMLTextAreaElement}} event */
  const oninput = ({ target }) => {
    pastes.set(view, { ...pasteOf(target.value), offersAll: paste.offersAll });
    redraw();
  };
  const submit = () => {
    const state = stateIn(paste.position);
    if (!state) return load();
    forgetDrafts();
    step(state, { show: state.view === "slide" ? "puzzle" : "table" });
  };
  const toggle = () => {
    paste.offersAll = !paste.offersAll;
    redraw();
  };
  const rows = Math.min(Math.max(paste.position.split("\n").length + 1, 4), 12);
  const box = { ...plainText, rows, placeholder: example, wrap: "off", value: paste.position, oninput };
  const shown = settings.map(
    (name) =>
      (paste.offersAll || paste.offered.has(name) || !!paste.settings[name]) && control(paste, name, load),
  );
  return form(
    submit,
    field(label, h("textarea", box)),
    h("button", {}, text.load),
    button(text.paste.how, toggle, { class: "quiet", "aria-expanded": String(paste.offersAll) }),
    // These come and go, and above the buttons they would push them from under the finger.
    report,
    shown.some(Boolean) && h("div", { class: "row reading" }, shown),
  );
}
