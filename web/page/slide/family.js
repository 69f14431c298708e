// Every board with the puzzle's size and stones: how many have each distance, and the hardest.
import { card, el, range } from "../lib/dom.js";
import { boardFrom, sizeText, stonesOf } from "../lib/rules.js";
import { thumbnail } from "../parts/board.js";
import { commandBox } from "../parts/command.js";
import { button } from "../parts/controls.js";
import { Task } from "../parts/task.js";
import { exact, text } from "../text/text.js";

/** A larger family is solved only when the user asks. */
const mostBoardsUnasked = 20_000_000n;
const hardestShown = 6;

/** @param {number} n @param {number} k */
const binomial = (n, k) => range(1, k).reduce((ways, i) => (ways * BigInt(n - k + i)) / BigInt(i), 1n);

/** @param {import("../lib/api.js").Answers["survey"]["rows"]} rows */
function histogram(rows) {
  const largest = Math.max(...rows.map(({ boards }) => Number(boards)));
  const lines = rows.map(({ distance, boards }) => {
    const bar = el("i", { "--share": Number(boards) / largest });
    const cell = el("td", {}, bar, exact(boards), el("em", {}, text.slide.thisBoard));
    return el(
      "tr",
      { "data-distance": String(distance) },
      el("th", { scope: "row" }, String(distance ?? text.slide.none)),
      cell,
    );
  });
  const head = el(
    "tr",
    {},
    ...[text.slide.distance, text.slide.boards].map((name) => el("th", { scope: "col" }, name)),
  );
  return el("table", { class: "histogram" }, el("thead", {}, head), el("tbody", {}, ...lines));
}

/** @param {AbortSignal} leaving @param {(board: import("../lib/rules.js").Board) => void} load */
export function familyCard(leaving, load) {
  const task = new Task(leaving);
  const command = commandBox();
  const note = el("p", { class: "note" });
  const content = el("div", { class: "stack" });
  let shownKey = "";
  /** @type {import("./puzzle.js").Distance} */
  let marked;

  /** Points out the puzzle's own distance. @param {import("./puzzle.js").Distance} distance */
  function mark(distance) {
    marked = distance;
    for (const row of content.querySelectorAll("tr")) {
      row.classList.toggle("current", row.dataset.distance === String(distance));
    }
  }

  /** @param {import("../lib/api.js").Question} family */
  function solve(family) {
    content.replaceChildren();
    task.run(async (ask) => {
      const answer = await ask("survey", { ...family, hardest: true });
      const boards = answer.hardest.slice(0, hardestShown).map(boardFrom);
      const thumbnails = boards.map((board) => thumbnail(board, {}, text.slide.playBoard, () => load(board)));
      content.replaceChildren(histogram(answer.rows));
      if (boards.length > 0) {
        const title = el("h3", {}, text.slide.hardest(boards.length, exact(answer.hardest_classes)));
        content.append(title, el("div", { class: "thumbnails" }, ...thumbnails));
      }
      command.show(answer.command_line);
      mark(marked);
    });
  }

  /** @param {import("./puzzle.js").Puzzle} puzzle */
  function show({ start, connect }) {
    const [black, white] = [stonesOf(start, "B"), stonesOf(start, "W")];
    const family = { board: sizeText(start), connect, black, white };
    if (JSON.stringify(family) === shownKey) return;
    shownKey = JSON.stringify(family);
    const boards = binomial(start.cells.length, black) * binomial(start.cells.length - black, white);
    note.textContent = text.slide.familyNote(exact(boards), black, white);
    task.clear();
    command.show();
    if (boards <= mostBoardsUnasked) solve(family);
    else
      content.replaceChildren(
        el(
          "div",
          {},
          button(text.slide.solveFamily, () => solve(family)),
        ),
      );
  }

  return {
    root: card("family-card", text.slide.familyTitle, note, task.root, content, command.root),
    show,
    mark,
  };
}
