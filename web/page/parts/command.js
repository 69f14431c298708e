// The command that gives the answer on show, ready to copy.
import { el } from "../lib/dom.js";
import { text } from "../text/text.js";
import { button } from "./controls.js";

export function commandBox() {
  const lines = el("code");
  const copy = button(text.command.copy, copyLines, "quiet");
  const root = el("div", { class: "command", role: "group", "aria-label": text.command.label, hidden: true });
  root.append(lines, copy);

  async function copyLines() {
    try {
      await navigator.clipboard.writeText([...lines.children].map((line) => line.textContent).join("\n"));
      copy.textContent = text.command.copied;
      setTimeout(() => (copy.textContent = text.command.copy), 1500);
    } catch {
      // Plain HTTP has a clipboard only on this machine. Elsewhere the user copies the selection.
      getSelection()?.selectAllChildren(lines);
    }
  }

  /** A line never breaks inside an option, or between it and its value. @param {string} command */
  const lineOf = (command) =>
    el(
      "span",
      {},
      ...command
        .split(/(?<! --?[a-z-]+)( )|( )(?=-)/)
        .filter(Boolean)
        .map((word) => (word === " " ? word : el("span", {}, word))),
    );

  return {
    root,
    /** With no commands the box is hidden. @param {...string} commands */
    show(...commands) {
      lines.replaceChildren(...commands.map(lineOf));
      root.hidden = commands.length === 0;
    },
  };
}
