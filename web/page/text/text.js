// The words and the numbers of the chosen language.
import { en } from "./en.js";
import { zhMessages } from "./zh-messages.js";
import { zh } from "./zh.js";

/** @type {"en" | "zh"} */
export let language = "en";
export let text = en;

/** @param {string} tag Such as "zh-CN". Anything but Chinese gives English. */
export function setLanguage(tag) {
  language = /^zh\b/i.test(tag) ? "zh" : "en";
  text = language === "zh" ? zh : en;
}

/**
 * Nothing if a part has no translation, since half a sentence in English helps nobody.
 * @param {import("../lib/api.js").Reason | string | undefined} reason
 * @returns {string | undefined}
 */
function inChinese(reason) {
  // A value that is several English words is a message without a code, unless it is quoted.
  if (typeof reason !== "object") return /[a-z]{2} [a-z]+ [a-z]{2}/.test(reason ?? "") ? undefined : reason;
  const phrase = zhMessages[reason.code];
  const values = reason.values.map((value, place) =>
    typeof value === "string" && phrase?.includes(`“{${place}}”`) ? value : inChinese(value),
  );
  if (values.includes(undefined)) return undefined;
  return phrase?.replace(/\{(\d+)\}/g, (_, place) => values[place] ?? "");
}

/** A message that is a plain string has no code, and is English. @param {import("../lib/api.js").Failure["reason"]} reason */
const translated = (reason) => (typeof reason === "object" ? inChinese(reason) : undefined);

/**
 * The part of a message that has this code.
 * @param {import("../lib/api.js").Reason | string | undefined} reason @param {string | RegExp} code
 * @returns {import("../lib/api.js").Reason | undefined}
 */
export function partOf(reason, code) {
  if (typeof reason !== "object") return undefined;
  const matches = typeof code === "string" ? reason.code === code : code.test(reason.code);
  return matches ? reason : reason.values.map((value) => partOf(value, code)).find(Boolean);
}

/** What follows a quotation mark is the reader's own text. */
const flagPattern = /(^|[^'“\w-])--([a-z][a-z-]*)/g;

/** The flags of the command line that a message names. @param {string} message */
export const flagsIn = (message) => [...message.matchAll(flagPattern)].map(([, , flag = ""]) => flag);

/** Names the page's own control for each flag, and leaves out advice that only the command line can follow. @param {string} cause */
function forThePage(cause) {
  const joint = language === "zh" ? "；" : "; ";
  const named = cause
    .split(joint)
    .filter((clause) => flagsIn(clause).every((flag) => flag in text.paste.flags))
    .join(joint)
    .replace(/--scores (yes|no)/g, "--scores-$1")
    .replace(flagPattern, (_, before, flag) => `${before}“${text.paste.flags[flag]}”`);
  return language === "zh" ? named.replace(/ “/g, "“").replace(/” /g, "”") : named;
}

/** The program's words as a sentence, or nothing. @param {import("../lib/api.js").Remark} remark */
export function causeOf({ message, reason, parameter }) {
  // The server's folders are nothing that a visitor can change.
  if (partOf(reason, /^spill_/)) return text.work.noRoom;
  const english = message.startsWith(`${parameter}: `) ? message.slice(`${parameter}: `.length) : message;
  const plain = english.replace(" of disk to spill to", " of disk");
  const cause = forThePage(language === "zh" ? (translated(reason) ?? "") : plain);
  return cause && text.sentence(cause);
}

/** @param {import("../lib/api.js").Progress} progress */
export const stageOf = ({ stage, reason }) => (language === "zh" ? (translated(reason) ?? "计算中") : stage);

const everyDigit = new Intl.NumberFormat("en");
const rounded = {
  en: new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }),
  // Chinese units go up by 10,000.
  zh: new Intl.NumberFormat("zh", { notation: "compact", maximumSignificantDigits: 4, useGrouping: false }),
  huge: new Intl.NumberFormat("en", { notation: "scientific", maximumSignificantDigits: 3 }),
};

/** With every digit. @param {bigint | string} count */
export const exact = (count) => everyDigit.format(BigInt(count));

/** For places too small for a long number: exact below 100,000, and rounded above. @param {bigint} count */
export const brief = (count) =>
  count < 100_000n ? String(count) : rounded[count < 10n ** 15n ? language : "huge"].format(count);

const percentage = new Intl.NumberFormat("en", {
  style: "percent",
  minimumSignificantDigits: 4,
  maximumSignificantDigits: 4,
});

/** @param {string} decimal */
export const percent = (decimal) => percentage.format(Number(decimal));
