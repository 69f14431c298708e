// A view's state in the address bar. Anyone may have written an address, so each value is read
// strictly, and one that makes no sense is reported and replaced by the default.
import { language } from "../text/text.js";

/** @typedef {import("./rules.js").Size} Size */

export class Address {
  #unused = new URLSearchParams(location.search);
  #path;
  #leaving;

  /** @param {string} path @param {AbortSignal} leaving */
  constructor(path, leaving) {
    this.#path = path;
    this.#leaving = leaving;
  }

  /** The parts that are unknown, repeated or senseless, as "name=value". */
  get ignored() {
    return [...this.#unused].map(([name, value]) => `${name}=${value}`.slice(0, 200));
  }

  /**
   * @template T
   * @param {string} name
   * @param {(value: string) => T | undefined} parse
   */
  read(name, parse) {
    const [value, ...repeats] = this.#unused.getAll(name);
    const parsed = value === undefined || repeats.length > 0 ? undefined : parse(value);
    if (parsed !== undefined) this.#unused.delete(name);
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
    // A field that is being typed in reports its change as it is removed, once another view has the address.
    if (this.#leaving.aborted) return;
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
