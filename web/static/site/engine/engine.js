// One instance of the library, for a worker or for Node. engine.cpp is the other side.

/**
 * @typedef {object} Job
 * @property {string} route
 * @property {[string, string][]} parameters
 * @property {number} memoryBytes
 * @property {number} timeMs
 */

/** @param {typeof import("./inarow.js").default} load @param {WebAssembly.Module} compiled */
export async function startEngine(load, compiled) {
  /** @type {import("./inarow.js").Library} */
  const library = await new Promise((resolve, reject) => {
    load({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done, reject),
    }).then(resolve, reject);
  });
  return {
    /** It only ever grows. */
    heapBytes: () => library.HEAPU8.length,

    /** Call it at most once. Without the memory for the book, it searches on. @param {Uint8Array} book */
    giveBook(book) {
      const address = library._malloc(book.length);
      if (address === 0) return;
      library.HEAPU8.set(book, address);
      library._inarow_give_book(address, book.length);
    },

    /**
     * Returns the API's document. If this throws, the instance has crashed and must not be asked again.
     * @param {Job} job
     * @param {(progress: any) => void} onProgress
     * @param {() => void} onWantsBook Told if the large book would have saved a search.
     * @returns {any}
     */
    ask(job, onProgress, onWantsBook) {
      let answer;
      library.onLine = (line) => {
        answer = JSON.parse(line);
        if (answer.progress) onProgress(answer.progress);
        if (answer.wantsBook) onWantsBook();
      };
      // Half of a surrogate pair, which a field can hold, is no UTF-8. An address makes it U+FFFD too.
      const parameters = [...new URLSearchParams(job.parameters)];
      const request = library.stringToNewUTF8(JSON.stringify({ ...job, parameters }));
      library._inarow_ask(request);
      library._free(request);
      return answer;
    },
  };
}
