// The commands that give the answers on show, ready to copy.
import { h } from "../lib/dom.js";
import { redraw } from "../lib/frame.js";
import { fleeting } from "../lib/store.js";
import { isPending } from "../lib/work.js";
import { text } from "../text/text.js";
import { button } from "./controls.js";

const now = fleeting({ copied: "" });

/** A line never breaks inside an option, or between it and its value. @param {string} command */
function lineOf(command) {
  const words = command.match(/--?[a-z][a-z-]* (?!-[a-z-])\S+|\S+| /g) ?? [];
  return h(
    "span",
    {},
    words.map((word) => (word === " " ? word : h("span", {}, word))),
  );
}

/** Empty while the answer is awaited. @param {import("../lib/work.js").Job | undefined} job */
export const commandOf = (job) => (job && isPending(job) ? "" : job?.answer?.command_line);

/** @param {...(string | undefined)} commands An empty one keeps the room for a command to come. */
export function commandBox(...commands) {
  const lines = commands.filter((command) => command !== undefined);
  const script = lines.join("\n");

  /** @param {Event} event */
  async function copy({ target }) {
    try {
      await navigator.clipboard.writeText(script);
      now.copied = script;
      redraw();
    } catch {
      // Plain HTTP has a clipboard only on this machine. Elsewhere the reader copies the selection.
      const code = /** @type {Element} */ (target).previousElementSibling;
      if (code) getSelection()?.selectAllChildren(code);
    }
  }

  const label = script && now.copied === script ? text.command.copied : text.command.copy;
  const props = { class: "command", role: "group", "aria-label": text.command.label };
  return (
    lines.length > 0 &&
    h(
      "div",
      props,
      h("code", {}, lines.map(lineOf)),
      button(label, script !== "" && copy, { class: "quiet" }),
    )
  );
}
