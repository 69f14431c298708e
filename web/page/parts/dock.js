// All the work in progress, at the foot of the window: one Cancel stops it, and one button takes it up again.
import { h } from "../lib/dom.js";
import { reveal } from "../lib/frame.js";
import { isSecondTap } from "../lib/taps.js";
import { cancelAll, resumeAll } from "../lib/work.js";
import { stageOf, text } from "../text/text.js";
import { button } from "./controls.js";

/** @typedef {import("../lib/work.js").Job} Job */

/** Work of unknown length that has run this long may be hopeless, and says so. */
const longMs = 10_000;

/** @param {Job} job */
function progressOf({ terms, progress }) {
  const known = progress && progress.total !== "0";
  const details = progress
    ? [text.work.seconds(Math.floor(progress.elapsed_ms / 1000)), stageOf(progress)]
    : [];
  if (progress && !known && progress.elapsed_ms > longMs) details[1] = text.work.noEnd;
  const share = known ? Number(progress.done) / Number(progress.total) : undefined;
  return h(
    "div",
    { class: "job" },
    h(
      "p",
      {},
      h("strong", { role: "status" }, terms.label),
      " ",
      h("span", {}, details.filter(Boolean).join(" · ")),
    ),
    h("progress", { key: String(known), "aria-label": terms.label, value: share }),
  );
}

/** The second click of a double click on Cancel is no wish to go on. @param {MouseEvent} event */
const resume = ({ detail }) => detail < 2 && !isSecondTap() && resumeAll();

function cancel() {
  cancelAll();
  reveal("stopped");
}

/** @param {Job[]} jobs */
export function dock(jobs) {
  const running = jobs.filter(({ status, slow }) => status === "running" && slow);
  const failure = jobs.find(({ status }) => status === "failed")?.error;
  const stopped = failure || jobs.some(({ status }) => status === "cancelled");
  const cause = failure ? (text.work.failures[failure.code] ?? text.work.failed) : text.work.cancelled;
  const wayOn = button(failure ? text.work.retry : text.work.resume, resume);
  return (
    (stopped || running.length > 0) &&
    h(
      "aside",
      { class: "dock", "aria-label": text.work.title },
      stopped &&
        h(
          "div",
          { id: "stopped", tabindex: -1, "data-failed": !!failure },
          h("p", { role: "alert" }, cause),
          wayOn,
        ),
      running.length > 0 &&
        h(
          "div",
          { class: "working" },
          h("div", {}, running.map(progressOf)),
          button(text.work.cancel, cancel),
        ),
    )
  );
}
