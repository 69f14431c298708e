// In place of Emscripten's inarow.js, so that the site's own scripts can be tested with no WebAssembly build.
// It repeats each question, but for 9x7, which never ends. A position of over 8 stones makes it want the book.

/** @type {typeof import("../site/engine/inarow.js").default} */
export default async function load() {
  let request = "";
  let book = "";
  const send = (/** @type {object} */ line) => library.onLine(JSON.stringify(line));
  /** @type {import("../site/engine/inarow.js").Library} */
  const library = {
    HEAPU8: new Uint8Array(1024),
    onLine() {},
    stringToNewUTF8: (text) => (request = text).length,
    _malloc: () => 8,
    _free() {},
    _inarow_give_book(address, size) {
      book = new TextDecoder().decode(library.HEAPU8.subarray(address, address + size));
    },
    _inarow_ask() {
      const question = Object.fromEntries(JSON.parse(request).parameters);
      if (question.position?.length > 8 && !book) send({ wantsBook: true });
      if (question.board !== "9x7") return send({ question, book });
      send({ progress: { elapsed_ms: 100 } });
      for (;;);
    },
  };
  return library;
}
