// The words and the numbers of the chosen language.
import { en } from "./en.js";
import { zh } from "./zh.js";

/** @type {"en" | "zh"} */
export let language = "en";
export let text = en;

/** @param {string} tag Such as "zh-CN". Anything but Chinese gives English. */
export function setLanguage(tag) {
  language = /^zh\b/i.test(tag) ? "zh" : "en";
  text = language === "zh" ? zh : en;
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
}

/** With every digit. @param {bigint | string} count */
export const exact = (count) => BigInt(count).toLocaleString("en");

/** For places too small for a long number: exact below 100,000, and rounded above. @param {bigint} count */
export function brief(count) {
  if (count < 100_000n) return String(count);
  const notation = count < 10n ** 15n ? "compact" : "scientific";
  const maximumSignificantDigits = language === "zh" ? 4 : 3; // Chinese units go up by 10,000
  return count.toLocaleString(language, { notation, maximumSignificantDigits, useGrouping: false });
}
