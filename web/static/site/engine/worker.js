// Answers one job at a time for pool.js.
import { startEngine } from "./engine.js";
import load from "./inarow.js";

/** @type {Awaited<ReturnType<typeof startEngine>> | undefined} */
let engine;

self.onmessage = async ({ data: { compiled, job, book } }) => {
  try {
    engine ??= await startEngine(load, compiled);
    if (book) engine.giveBook(book);
    const answer = engine.ask(
      job,
      (progress) => postMessage({ progress }),
      () => postMessage({ wantsBook: true }),
    );
    postMessage({ answer, heapBytes: engine.heapBytes() });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
