// A question whose answer is a step, such as a new puzzle. Any other step calls it off.
import { redraw, reveal } from "./frame.js";
import { fleeting } from "./store.js";

/**
 * @typedef {(() => string) | import("./api.js").Remark | void} Complaint Why the answer was no use: the page's
 *   words in the reader's language, or the program's.
 * @typedef {object} Errand
 * @property {string} id Of the element that shows what went wrong.
 * @property {() => import("./work.js").Job} ask
 * @property {(answer: any) => Complaint} finish
 * @property {boolean} [isOver]
 * @property {Complaint} [complaint]
 */

/** @type {{errand?: Errand, notes: import("./api.js").Remark[]}} */
const now = fleeting({ errand: undefined, notes: [] });

/** What came with the answer that made the last step, such as which column of a table was read. */
export const errandNotes = () => now.notes;

/**
 * @template Answer
 * @param {string} id
 * @param {() => import("./work.js").Job<Answer>} ask Called while drawing.
 * @param {(answer: Answer) => Complaint} finish
 */
export function send(id, ask, finish) {
  now.errand = { id, ask, finish };
  redraw();
}

/** Called while drawing the element with this id. @param {string} id */
export function errandFor(id) {
  const { errand } = now;
  if (errand?.id !== id) return undefined;
  const job = errand.ask();
  if (!errand.isOver && (job.answer || job.status === "refused")) {
    errand.isOver = true;
    queueMicrotask(() => {
      errand.complaint = job.answer && errand.finish(job.answer);
      if (!now.errand) now.notes = job.answer?.notes ?? [];
      if (errand.complaint || job.error) reveal(id);
    });
  }
  return { job, complaint: errand.complaint || undefined };
}
