// Work is keyed by its question. A view says what it needs each time it is drawn: a new question is
// asked, one that is under way goes on, and one that nothing needs any more is stopped.
import { parametersOf, queryOf } from "./address.js";
import { redraw } from "./frame.js";
import { ask, unreachable } from "./transport.js";

/**
 * @typedef {import("./api.js").Answers} Answers
 * @typedef {import("./address.js").Values} Values
 *
 * @typedef {object} Terms
 * @property {string} label What the work is for, in the reader's language.
 * @property {number} [patienceMs] Work that runs longer is shelved until the reader insists.
 */

/**
 * A refusal would only be repeated, while what has failed may work another time.
 * @template [Answer=any]
 * @typedef {object} Job
 * @property {"new" | "running" | "answered" | "refused" | "failed" | "cancelled" | "shelved"} status
 * @property {string} route
 * @property {Values} question
 * @property {Terms} terms
 * @property {Answer & {command_line: string, question: Values, notes?: import("./api.js").Remark[]}} [answer]
 * @property {import("./api.js").Failure} [error]
 * @property {import("./api.js").Progress} [progress]
 * @property {boolean} [slow]
 * @property {boolean} [insisted]
 * @property {AbortController} [stop]
 */

/** Work that is over sooner than this shows no bar, which would only flicker. */
const slowMs = 300;
const mostRemembered = 300;
const passingFailures = [unreachable, "busy", "stopped", "too_slow", "internal"];

/** What the last drawing needed. @type {Map<string, Job>} */
let current = new Map();
/** What this drawing needs. @type {Map<string, Job>} */
let needed = new Map();
/** Answers never change, so going back to a question costs nothing. @type {Map<string, Job>} */
const remembered = new Map();

/**
 * Called while drawing.
 * @template {keyof Answers} Route
 * @param {Route} route @param {Values} question @param {Terms} terms
 * @returns {Job<Answers[Route]>}
 */
export function need(route, question, terms) {
  const key = `${route}?${queryOf(question)}`;
  const known = needed.get(key) ?? current.get(key) ?? remembered.get(key);
  const job = Object.assign(known ?? { status: /** @type {const} */ ("new"), route, question }, { terms });
  needed.set(key, job);
  return job;
}

/** Called once the view has said all that it needs. Returns that work. */
export function settle() {
  for (const [key, job] of current) if (!needed.has(key)) job.stop?.abort();
  [current, needed] = [needed, new Map()];
  for (const [key, job] of current) if (job.status === "new") run(key, job);
  return [...current.values()];
}

/** @param {Job} job */
export const isPending = ({ status }) => status === "new" || status === "running";

/** @param {Job} job @param {Job["status"]} status */
function halt(job, status) {
  job.stop?.abort();
  job.status = status;
  redraw();
}

export function cancelAll() {
  for (const job of current.values()) if (isPending(job)) halt(job, "cancelled");
}

export function resumeAll() {
  for (const job of current.values()) if (["cancelled", "failed"].includes(job.status)) halt(job, "new");
}

/** @param {Job} job */
export function insist(job) {
  job.insisted = true;
  halt(job, "new");
}

/** @param {string} key @param {Job} job */
async function run(key, job) {
  const stop = new AbortController();
  const { signal } = stop;
  Object.assign(job, { status: "running", stop, slow: false, progress: undefined, error: undefined });
  const timer = setTimeout(() => {
    job.slow = true;
    redraw();
  }, slowMs);

  /** @param {import("./api.js").Progress} progress */
  function onProgress(progress) {
    if (signal.aborted) return;
    job.progress = progress;
    if (!job.insisted && progress.elapsed_ms > (job.terms.patienceMs ?? Infinity)) halt(job, "shelved");
    redraw();
  }

  const reply = await ask(job.route, parametersOf(job.question), { signal, onProgress }).catch(() => ({
    error: { code: unreachable, message: "" },
  }));
  clearTimeout(timer);
  if (signal.aborted) return;
  if (!reply.error) Object.assign(job, { status: "answered", answer: reply });
  else Object.assign(job, { status: "refused", error: reply.error });
  if (passingFailures.includes(reply.error?.code)) job.status = "failed";
  else remembered.set(key, job);
  const [oldest] = remembered.keys();
  if (oldest && remembered.size > mostRemembered) remembered.delete(oldest);
  redraw();
}

// A browser may keep a page that was left, with its requests open, to restore it later.
addEventListener("pagehide", cancelAll);
addEventListener("pageshow", resumeAll);
