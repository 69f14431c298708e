// One line of work for the server, with its progress bar, its Cancel button and its failure.
import { ApiError, ask } from "../lib/api.js";
import { el, setAttributes } from "../lib/dom.js";
import { text } from "../text/text.js";
import { button } from "./controls.js";

/**
 * @typedef {import("../lib/api.js").Answers} Answers
 * @typedef {<Name extends keyof Answers>(name: Name, question: import("../lib/api.js").Question)
 *   => Promise<import("../lib/api.js").Answer<Name>>} Ask
 */

/** Work that is over sooner than this shows no bar, which would only flicker. */
const patienceMs = 300;

export class Task {
  root = el("div", { class: "task" });
  #running = new AbortController();
  #leaving;

  /** @param {AbortSignal} leaving Ends the work when the view is left. */
  constructor(leaving) {
    this.#leaving = leaving;
    leaving.addEventListener("abort", () => this.clear());
  }

  clear() {
    this.#running.abort();
    this.root.replaceChildren();
  }

  /**
   * Replaces any earlier work, which ends at its current question.
   * @param {(ask: Ask) => Promise<void>} work
   */
  async run(work) {
    if (this.#leaving.aborted) return;
    this.clear();
    this.#running = new AbortController();
    const { signal } = this.#running;
    const bar = el("progress", { "aria-label": text.task.working });
    const detail = el("span", { class: "detail" });
    const cancel = button(text.task.cancel, () => this.#offerRetry(work, text.task.cancelled).focus());
    const label = el("span", { role: "status" }, text.task.working);
    const reveal = () =>
      this.root.replaceChildren(el("div", { class: "working" }, label, detail, cancel, bar));
    const timer = setTimeout(() => signal.aborted || reveal(), patienceMs);

    /** @param {import("../lib/api.js").Progress} progress */
    const showProgress = ({ stage, done, total, elapsed_ms }) => {
      setAttributes(bar, { value: total !== "0" && Number(done) / Number(total) });
      const seconds = text.task.seconds(Math.floor(elapsed_ms / 1000));
      detail.replaceChildren(seconds, stage ? " · " : "", el("span", { lang: "en" }, stage));
    };

    try {
      await work((name, question) => ask(name, question, signal, showProgress));
      if (!signal.aborted) this.root.replaceChildren();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      const retry = this.#offerRetry(work, text.task.failures[error.code] ?? text.task.failed, error.message);
      retry.hidden = ["bad_input", "too_large", "size_limit"].includes(error.code);
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {(ask: Ask) => Promise<void>} work @param {string} summary @param {string} cause */
  #offerRetry(work, summary, cause = "") {
    this.clear();
    const retry = button(text.task.retry, () => this.run(work));
    const words = el(
      "p",
      { role: "alert" },
      el("strong", {}, summary),
      " ",
      el("span", { lang: "en" }, cause),
    );
    this.root.append(el("div", { class: "notice" }, words, retry));
    return retry;
  }
}
