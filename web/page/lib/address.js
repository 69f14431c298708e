// A view's state in the address bar. Anyone may have written an address, so each value is read
// strictly, and one that makes no sense is reported and replaced by the default.
import { language } from "../text/text.js";

/** @typedef {import("./rules.js").Size} Size */

export class Address {
  /** The parts that could not be used, as "name=value". @type {string[]} */
  ignored = [];
  #parameters = new URLSearchParams(location.search);
  #path;

  /** @param {string} path */
  constructor(path) {
    this.#path = path;
  }

  /**
   * @template T
   * @param {string} name
   * @param {(value: string) => T | undefined} parse
   */
  read(name, parse) {
    const value = this.#parameters.get(name);
    if (value === null) return undefined;
    const parsed = parse(value);
    if (parsed === undefined) this.ignored.push(`${name}=${value.slice(0, 200)}`);
    return parsed;
  }

  /** @param {string} name @param {number} least @param {number} most */
  integer(name, least, most) {
    return this.read(name, (value) => parseInteger(value, least, most));
  }

  /**
   * @template {string} Word
   * @param {string} name
   * @param {readonly Word[]} words
   */
  word(name, words) {
    return this.read(name, (value) => words.find((word) => word === value));
  }

  /** @param {(size: Size) => boolean} fits */
  size(fits) {
    return this.read("board", (value) => {
      const [, width, height] = /^([1-9]\d*)x([1-9]\d*)$/.exec(value) ?? [];
      const size = { width: Number(width), height: Number(height) };
      return width !== undefined && fits(size) ? size : undefined;
    });
  }

  /** Empty values are left out. @param {Record<string, string | number | undefined>} state */
  write(state) {
    const query = queryOf({ ...state, lang: language === "en" ? undefined : language });
    try {
      history.replaceState(null, "", `${this.#path}?${query}`);
    } catch {
      // Safari refuses a flood of changes, as in painting. The view goes on, and the next change catches up.
    }
  }
}

/** @param {string} value @param {number} least @param {number} most */
export function parseInteger(value, least, most) {
  return /^\d+$/.test(value) && Number(value) >= least && Number(value) <= most ? Number(value) : undefined;
}

/**
 * Slashes and commas stay as they are, so that a board can be read in an address.
 * @param {Record<string, string | number | boolean | undefined>} values
 */
export function queryOf(values) {
  const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return query.toString().replaceAll("%2F", "/").replaceAll("%2C", ",");
}
