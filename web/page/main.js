// The frame around the three views: navigation, language and theme. A view keeps its whole state in
// the address, so showing an address is all that a link, a reload or a change of language needs.
import { countView } from "./count/view.js";
import { Address } from "./lib/address.js";
import { el } from "./lib/dom.js";
import { readPreference, savePreference } from "./lib/preferences.js";
import { playView } from "./play/view.js";
import { slideView } from "./slide/view.js";
import { language, setLanguage, text } from "./text/text.js";

const views = { count: countView, slide: slideView, play: playView };
const viewNames = /** @type {(keyof typeof views)[]} */ (Object.keys(views));
const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** Where each view was left, so that its tab leads back there. @type {Map<string, string>} */
const lastAddress = new Map();
let leaving = new AbortController();

const currentView = () => viewNames.find((name) => location.pathname === `/${name}`) ?? "count";

function applyTheme() {
  root.dataset.theme = readPreference("theme") ?? (systemIsDark.matches ? "dark" : "light");
}

/** @param {keyof typeof views} name */
function tab(name) {
  const link = el(
    "a",
    { href: `/${name}`, "aria-current": name === currentView() && "page" },
    text[name].tab,
  );
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    lastAddress.set(currentView(), location.pathname + location.search);
    history.pushState(null, "", lastAddress.get(name) ?? link.href);
    show();
    main.focus({ preventScroll: true });
  });
  return link;
}

function languageButton() {
  const other = language === "en" ? "zh" : "en";
  const attributes = { class: "quiet", id: "language", lang: other === "zh" ? "zh-Hans" : "en" };
  const button = el("button", attributes, other === "zh" ? "中文" : "English");
  button.addEventListener("click", () => {
    savePreference("language", other);
    setLanguage(other);
    show();
    document.getElementById("language")?.focus();
  });
  return button;
}

function themeButton() {
  const attributes = { class: "quiet", "aria-label": text.switchTheme, title: text.switchTheme };
  const button = el("button", attributes, el("span", { class: "theme-icon" }));
  button.addEventListener("click", () => {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    savePreference("theme", theme);
    root.dataset.theme = theme;
  });
  return button;
}

function show() {
  leaving.abort();
  leaving = new AbortController();
  const name = currentView();
  const { tab: tabName, title, lede } = text[name];
  document.title = `${tabName} · inarow`;
  header.replaceChildren(
    el("span", { class: "brand" }, el("img", { src: "/icon.svg", alt: "" }), el("span", {}, "inarow")),
    el("nav", { "aria-label": text.views }, ...viewNames.map(tab)),
    el("span", { class: "preferences" }, languageButton(), themeButton()),
  );
  const address = new Address(`/${name}`, leaving.signal);
  address.read("lang", (tag) => /^(en|zh)\b/i.test(tag) || undefined);
  const content = views[name](address, leaving.signal);
  const complaints = address.ignored.map((part) =>
    el("p", { class: "notice", role: "alert" }, text.ignoredInAddress, " ", el("code", {}, part)),
  );
  main.replaceChildren(el("h1", {}, title), el("p", { class: "lede" }, lede), ...complaints, ...content);
}

setLanguage(
  new URLSearchParams(location.search).get("lang") ?? readPreference("language") ?? navigator.language,
);
applyTheme();
show();
systemIsDark.addEventListener("change", applyTheme);
addEventListener("popstate", show);
// A browser may keep a page that was left, with its requests open, to restore it later.
addEventListener("pagehide", () => leaving.abort());
addEventListener("pageshow", (event) => event.persisted && show());
