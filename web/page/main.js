// The frame around the three views. Drawing is one function of the address, and of the answers so far.
import { countView } from "./count/view.js";
import { AddressReader, queryOf } from "./lib/address.js";
import { h, patch } from "./lib/dom.js";
import { isWaiting, redraw, start } from "./lib/frame.js";
import { lastSeen, preferences } from "./lib/storage.js";
import { address, canUndo, fleeting, normalize, step, undo } from "./lib/store.js";
import { isPending, settle } from "./lib/work.js";
import { button, iconButton } from "./parts/controls.js";
import { dock } from "./parts/dock.js";
import { forgetDrafts } from "./parts/fields.js";
import { playView } from "./play/view.js";
import { slideView } from "./slide/view.js";
import { language, setLanguage, text } from "./text/text.js";

/**
 * @template State
 * @typedef {object} View
 * @property {(reader: AddressReader) => State} read
 * @property {(state: State) => import("./lib/address.js").Values} write
 * @property {(state: State) => import("./lib/dom.js").Child[]} draw
 */

const viewNames = /** @type {const} */ (["play", "count", "slide"]);
/** @typedef {(typeof viewNames)[number]} ViewName */

/** @type {Record<ViewName, View<any>>} */
const views = { count: countView, slide: slideView, play: playView };
const root = /** @type {HTMLElement} */ (document.getElementById("page"));
const now = fleeting({ complaints: /** @type {AddressReader["complaints"]} */ ([]) });

/** @param {string} label @param {string} query @param {boolean} isCurrent */
function link(label, query, isCurrent = false) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (isCurrent) return;
    forgetDrafts();
    step(Object.fromEntries(new URLSearchParams(query)));
  };
  return h("a", { href: `?${query}`, "aria-current": isCurrent && "page", onclick }, label);
}

/** @param {ViewName} name @param {ViewName} shown */
const tab = (name, shown) => link(text[name].tab, lastSeen.get(name) ?? `view=${name}`, name === shown);

/** Count and Slide each open on one. */
const contestProblems = () =>
  h(
    "span",
    { class: "problems" },
    text.problems,
    link("Connect3", "view=count"),
    " · ",
    link(text.slide4, "view=slide"),
  );

function switchLanguage() {
  preferences.set("language", language === "en" ? "zh" : "en");
  redraw();
}

function switchTheme() {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  preferences.set("theme", dataset.theme);
}

/** @param {ViewName} shown */
function header(shown) {
  const [other, lang] = language === "en" ? ["中文", "zh-Hans"] : ["English", "en"];
  return h(
    "header",
    {},
    h("span", { class: "brand" }, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "inarow")),
    h(
      "nav",
      { "aria-label": text.views },
      viewNames.map((name) => tab(name, shown)),
    ),
    h(
      "span",
      { class: "preferences" },
      iconButton("undo", text.undo, canUndo() && undo, { class: "quiet" }),
      button(other, switchLanguage, { class: "quiet", lang }),
      iconButton("theme", text.switchTheme, switchTheme, { class: "quiet" }),
    ),
  );
}

function complaints() {
  const dismiss = () => {
    now.complaints = [];
    redraw();
  };
  const items = now.complaints.map(({ part, cause }) =>
    h("p", {}, h("code", {}, part.slice(0, 100)), " ", cause()),
  );
  const words = h("div", { role: "alert" }, h("strong", {}, text.address.leftOut), items);
  return items.length > 0 && h("div", { class: "notice complaints" }, words, button(text.dismiss, dismiss));
}

function draw() {
  const reader = new AddressReader(address());
  const asked = reader.read(
    "lang",
    (tag) => /^(en|zh)\b/i.exec(tag)?.[0],
    () => text.address.word(["en", "zh"]),
  );
  // The reader's own choice outranks a link's.
  const chosen = preferences.get("language");
  setLanguage(chosen ?? asked ?? navigator.language);
  // Settings with no view are those of Count, in links that people have shared.
  const name = reader.word("view", viewNames) ?? (reader.hasSettings() ? "count" : "play");
  const state = views[name].read(reader);
  const values = views[name].write(state);
  if (reader.complaints.length > 0) now.complaints = reader.complaints;
  lastSeen.set(name, queryOf(values));
  normalize({ ...values, lang: chosen ? undefined : asked });

  const content = views[name].draw(state);
  const jobs = settle();
  const { tab: tabName, title, lede } = text[name];
  const heading = [
    h("h1", {}, title),
    h("p", { class: "lede" }, h("span", {}, lede, " "), name === "play" && contestProblems()),
  ];
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
  document.title = `${tabName} · inarow`;
  patch(root, [
    header(name),
    h("main", { key: name, class: name, tabindex: -1 }, heading, complaints(), content),
    dock(jobs),
  ]);
  root.dataset.busy = String(jobs.some(isPending) || isWaiting());
}

start(draw);
