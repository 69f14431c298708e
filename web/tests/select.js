// Which tests run. web/check sets INAROW_PATHS to "main", "other" or "all", and INAROW_ONLY is a pattern of names.
import { it } from "node:test";

const paths = process.env.INAROW_PATHS ?? "all";
const only = new RegExp(process.env.INAROW_ONLY ?? "");

/** @param {"main" | "other"} kind */
function testsOf(kind) {
  /** @param {string} name @param {() => Promise<void>} steps @param {{skip?: string | false}} options */
  return (name, steps, options = {}) => {
    if ([kind, "all"].includes(paths) && only.test(name)) it(name, options, steps);
  };
}

/** A test of the quick suite, which the long suite repeats in the other browsers. */
export const mainPath = testsOf("main");
/** A test of the long suite. */
export const otherPath = testsOf("other");
