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
  // A value that is several English words is a message without a code.
  if (typeof reason !== "object") return /[a-z]{2} [a-z]+ [a-z]{2}/.test(reason ?? "") ? undefined : reason;
  const values = reason.values.map(inChinese);
  if (values.includes(undefined)) return undefined;
  return zhMessages[reason.code]?.replace(/\{(\d+)\}/g, (_, place) => values[place] ?? "");
}

/** A message that is a plain string has no code, and is English. @param {import("../lib/api.js").Failure["reason"]} reason */
const translated = (reason) => (typeof reason === "object" ? inChinese(reason) : undefined);

/** The cause of an error as a sentence. @param {import("../lib/api.js").Remark} error */
export function causeOf({ message, reason, parameter }) {
  if (language === "zh") return translated(reason)?.concat("。") ?? "";
  const cause = message.replace(parameter ? `${parameter}: ` : "", "");
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;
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
