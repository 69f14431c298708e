// Reads and writes a state as a query. Anyone may have written an address, so a value that makes no
// sense is replaced by its default, and reported with the cause.
import { text } from "../text/text.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Values */

/**
 * The settings of every view, and what people take for one. Sites add names of their own to a link, such as
 * `fbclid`, which are no fault of it.
 */
const settingNames = `view board connect gravity first winner games cell seed example at position moves paint
  distance black white unproven puzzle from by review study move step computer level values win-in
  k size width height columns rows no-gravity pos`.split(/\s+/);

/** Whether it is a setting's name, or a slip of one letter from a longer one. @param {string} given */
function isSettingName(given) {
  const word = given.toLowerCase();
  return settingNames.some((name) => {
    const same = [...name].findIndex((letter, place) => letter !== word[place]);
    const rest = Math.max(name.length, word.length) - (same < 0 ? name.length : same) - 1;
    const isSlip = name.length > 4 && (rest <= 0 || name.slice(-rest) === word.slice(-rest));
    return name === word || isSlip;
  });
}

export class AddressReader {
  #unread;
  /** @type {{part: string, cause: () => string}[]} */
  #refused = [];

  /** @param {URLSearchParams} query */
  constructor(query) {
    this.#unread = query;
  }

  /** A cause is a function, so that it follows the language. */
  get complaints() {
    const unknown = [...this.#unread]
      .filter(([name]) => isSettingName(name))
      .map(([name, value]) => ({ part: `${name}=${value}`, cause: () => text.address.unknown }));
    return [...this.#refused, ...unknown];
  }

  /** Whether the address names a setting that has not been read. */
  hasSettings() {
    return [...this.#unread.keys()].some(isSettingName);
  }

  /**
   * @template T
   * @param {string} name
   * @param {(value: string) => T | undefined} parse
   * @param {() => string} expected
   */
  read(name, parse, expected) {
    const values = this.#unread.getAll(name);
    this.#unread.delete(name);
    const [value, repeat] = values;
    if (value === undefined) return undefined;
    const parsed = repeat === undefined ? parse(value.trim()) : undefined;
    if (parsed === undefined) {
      const cause = repeat === undefined ? expected : () => text.address.repeated;
      this.#refused.push({ part: values.map((one) => `${name}=${one}`).join("&"), cause });
    }
    return parsed;
  }

  /** @param {string} name @param {number} least @param {number} most */
  integer(name, least, most = Number.MAX_SAFE_INTEGER) {
    const parse = (/** @type {string} */ value) => parseInteger(value, least, most);
    return this.read(name, parse, () => text.address.integer(least, most));
  }

  /**
   * @template {string} Word
   * @param {string} name
   * @param {readonly Word[]} words
   */
  word(name, words) {
    const parse = (/** @type {string} */ value) => words.find((word) => word === value.toLowerCase());
    return this.read(name, parse, () => text.address.word(words));
  }

  gravity() {
    return this.word("gravity", ["on", "off"]) !== "off";
  }

  /** @param {import("./rules.js").SizeLimit} limit */
  size(limit) {
    /** @param {string} value */
    const parse = (value) => {
      const [, width, height] = /^([1-9]\d*)[x×*]([1-9]\d*)$/i.exec(value) ?? [];
      const size = { width: Number(width), height: Number(height) };
      return width !== undefined && limit.fits(size) ? size : undefined;
    };
    return this.read("board", parse, () => text.sentences(text.address.size, limit.words()));
  }
}

/** Full-width digits will do. @param {string} value @param {number} least @param {number} most */
export function parseInteger(value, least, most) {
  const digits = value.normalize("NFKC").trim();
  return /^\d+$/.test(digits) && Number(digits) >= least && Number(digits) <= most
    ? Number(digits)
    : undefined;
}

/** @param {import("./rules.js").Rules} rules @param {import("./rules.js").Place[]} moves */
export const movesText = ({ width, gravity }, moves) => moves.join(width > 9 || !gravity ? "," : "");

/**
 * Digits, or numbers or cells with commas or spaces between them.
 * @param {import("./rules.js").Rules} rules @param {string} list @returns {import("./rules.js").Place[]}
 */
export function parseMoves({ width, gravity }, list) {
  if (list === "") return [];
  const words = list.split(width > 9 || !gravity || /[, ]/.test(list) ? /\s*,\s*|\s+/ : "");
  return words.map((word) => (gravity ? (parseInteger(word, 1, width) ?? 0) : word.toLowerCase()));
}

/** Without the values that are not given. @param {Values} values */
export function parametersOf(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
}

/** Slashes and commas stay as they are, so that a board can be read in an address. @param {Values} values */
export function queryOf(values) {
  return new URLSearchParams(parametersOf(values)).toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
}
