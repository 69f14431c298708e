// Why a question has no answer, said where the answer would be.
import { h } from "../lib/dom.js";
import { errandFor, errandNotes } from "../lib/errand.js";
import { causeOf, partOf, text } from "../text/text.js";
import { commandBox } from "./command.js";
import { result } from "./controls.js";

/** Whether the program's cause has this code anywhere in it. @param {import("../lib/work.js").Job} job @param {string} code */
export const isRefusedFor = (job, code) => !!partOf(job.error?.reason, code);

/** After a limit, it gives the command to run instead. @param {import("../lib/work.js").Job | undefined} job */
export function refusal(job) {
  if (job?.status !== "refused" || !job.error) return undefined;
  const { code, command_line } = job.error;
  const command = code.endsWith("_limit") ? command_line : undefined;
  return h(
    "div",
    { class: "notice refusal" },
    h(
      "p",
      { role: "alert" },
      h("strong", {}, text.work.failures[code] ?? text.work.failed),
      " ",
      causeOf(job.error),
    ),
    command && h("p", {}, text.work.runInstead),
    commandBox(command),
  );
}

/** What went wrong with the errand that was sent under this id, and the program's cause. @param {string} id */
export function errandReport(id) {
  const { job, complaint } = errandFor(id) ?? {};
  const isOwn = typeof complaint === "function";
  const words = complaint && (isOwn ? complaint() : causeOf(complaint) || text.work.failures.bad_input);
  const report = words ? h("div", { class: "notice" }, h("p", { role: "alert" }, words)) : refusal(job);
  return { report: report && result(id, report), cause: isOwn ? undefined : (complaint ?? job?.error) };
}

/** How the text that was just loaded was read. */
export function readingNotes() {
  const notes = errandNotes().map(causeOf).filter(Boolean);
  return (
    notes.length > 0 && h("p", { class: "note reading-notes", role: "status" }, text.sentences(...notes))
  );
}
