// Shares questions out among workers, under limits like the server's.
//
// Questions start one at a time. One that reports progress, as the library does after a tenth of a second,
// is a long job: it keeps its worker, and the next question starts in another. A busy worker hears no
// message, so cancelling a long job ends its worker.
import { bookAtHand, fetchBook } from "./book.js";

/**
 * @typedef {{longJobs: number, memoryBytes: number, timeMs: number}} Limits The last two are for each job.
 * @typedef {{signal: AbortSignal, onProgress: (progress: any) => void}} Watcher
 * @typedef {object} Question
 * @property {import("./engine.js").Job} job
 * @property {Watcher} watcher
 * @property {(document: any) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {Worker} [worker]
 */

const mostIdleWorkers = 2;
// Only the end of a worker gives its memory back. Up to this size, its solver's table is worth keeping.
const mostIdleBytes = 256 * 2 ** 20;

/** @param {number} status @param {string} code @param {string} message @param {unknown} reason */
const failure = (status, code, message, reason = message) => ({ error: { status, code, message, reason } });

export class Pool {
  #compiled;
  #limits;
  #newWorker;
  /** @type {Question[]} */
  #waiting = [];
  /** The question that has started, and is not known to be long. @type {Question | undefined} */
  #onTrial;
  /** @type {Set<Question>} */
  #long = new Set();
  /** The one that was used last is at the end. @type {Worker[]} */
  #idle = [];
  /** @type {WeakSet<Worker>} */
  #withBook = new WeakSet();

  /** @param {WebAssembly.Module} compiled @param {Limits} limits @param {() => Worker} newWorker */
  constructor(compiled, limits, newWorker) {
    this.#compiled = compiled;
    this.#limits = limits;
    this.#newWorker = newWorker;
  }

  /** @param {string} route @param {Record<string, string>} parameters @param {Watcher} watcher */
  async ask(route, parameters, watcher) {
    const { signal } = watcher;
    signal.throwIfAborted();
    const { memoryBytes, timeMs } = this.#limits;
    const job = { route, parameters: Object.entries(parameters), memoryBytes, timeMs };
    let cancel = () => {};
    return new Promise((resolve, reject) => {
      const question = { job, watcher, resolve, reject };
      cancel = () => this.#cancel(question);
      signal.addEventListener("abort", cancel);
      this.#waiting.push(question);
      this.#startNext();
    }).finally(() => signal.removeEventListener("abort", cancel));
  }

  /** A question on trial runs on, since it ends or reports sooner than a new worker starts. @param {Question} question */
  #cancel(question) {
    question.reject(question.watcher.signal.reason);
    this.#waiting = this.#waiting.filter((other) => other !== question);
    if (this.#long.has(question)) this.#end(question, false);
  }

  #startNext() {
    const question = this.#onTrial ? undefined : this.#waiting.shift();
    if (!question) return;
    const worker = this.#idle.pop() ?? this.#newWorker();
    this.#onTrial = Object.assign(question, { worker });
    worker.onmessage = ({ data }) => {
      if (data.wantsBook) return fetchBook();
      if (data.progress) return this.#report(question, data.progress);
      question.resolve(data.crash ? failure(500, "internal", data.crash) : data.answer);
      this.#end(question, !data.crash && data.heapBytes <= mostIdleBytes);
    };
    worker.onerror = () => {
      question.reject(new Error("the worker could not be loaded"));
      this.#end(question, false);
    };
    const book = this.#withBook.has(worker) ? undefined : bookAtHand();
    if (book) this.#withBook.add(worker);
    worker.postMessage({ compiled: this.#compiled, job: question.job, book });
  }

  /** @param {Question} question @param {unknown} progress */
  #report(question, progress) {
    if (question === this.#onTrial) {
      const { longJobs } = this.#limits;
      if (question.watcher.signal.aborted || this.#long.size === longJobs) {
        const message = `this page is running its limit of long jobs, ${longJobs}; try again soon`;
        question.resolve(failure(503, "busy", message, { code: "server_busy", values: [String(longJobs)] }));
        return this.#end(question, false);
      }
      this.#long.add(question);
      this.#onTrial = undefined;
      this.#startNext();
    }
    question.watcher.onProgress(progress);
  }

  /** @param {Question} question @param {boolean} keepWorker */
  #end(question, keepWorker) {
    const worker = /** @type {Worker} */ (question.worker);
    worker.onmessage = worker.onerror = null;
    if (keepWorker) this.#idle.push(worker);
    else worker.terminate();
    if (this.#idle.length > mostIdleWorkers) this.#idle.shift()?.terminate();
    this.#long.delete(question);
    if (question === this.#onTrial) this.#onTrial = undefined;
    this.#startNext();
  }
}
