// Every board with the puzzle's size and stones: how many have each distance, and the hardest.
import { h, range } from "../lib/dom.js";
import { boardFrom, sizeText, stonesOf } from "../lib/rules.js";
import { insist, need } from "../lib/work.js";
import { thumbnail } from "../parts/board.js";
import { commandBox } from "../parts/command.js";
import { button, card, note } from "../parts/controls.js";
import { refusal } from "../parts/refusal.js";
import { exact, text } from "../text/text.js";
import { load } from "./state.js";

/** @typedef {import("./puzzle.js").Distance} Distance */

/** A larger family is only begun, which shows whether it fits, and is solved when the reader asks. */
const mostBoardsUnasked = 20_000_000n;
const trialMs = 150;
const hardestShown = 6;

/** @param {number} n @param {number} k */
const binomial = (n, k) => range(1, k).reduce((ways, i) => (ways * BigInt(n - k + i)) / BigInt(i), 1n);

/** @param {import("../lib/api.js").Answers["survey"]["rows"]} rows @param {Distance} own */
function histogram(rows, own) {
  const largest = Math.max(...rows.map(({ boards }) => Number(boards)));
  const lines = rows.map(({ distance, boards }) =>
    h(
      "tr",
      { class: distance === own && "current" },
      h("th", { scope: "row" }, distance === "none" ? text.slide.none : String(distance)),
      h(
        "td",
        {},
        h("i", { "--share": Number(boards) / largest }),
        exact(boards),
        distance === own && h("em", {}, text.slide.thisBoard),
      ),
    ),
  );
  const head = h(
    "tr",
    {},
    [text.slide.distance, text.slide.boards].map((name) => h("th", { scope: "col" }, name)),
  );
  return h("table", { class: "histogram" }, h("thead", {}, head), h("tbody", {}, lines));
}

/** @param {import("./state.js").Puzzle} puzzle @param {Distance} distance The puzzle's own. */
export function familyCard(puzzle, distance) {
  const { start, connect } = puzzle;
  const [black, white] = [stonesOf(start, "B"), stonesOf(start, "W")];
  const boards = binomial(start.cells.length, black) * binomial(start.cells.length - black, white);
  const terms = {
    label: text.slide.familyTitle,
    patienceMs: boards > mostBoardsUnasked ? trialMs : undefined,
  };
  const job = need(
    "survey",
    { board: sizeText(start), connect, black, white, hardest: true, n: hardestShown },
    terms,
  );
  const { answer } = job;
  const hardest = (answer?.hardest ?? [])
    .map(boardFrom)
    .map((board) => thumbnail(board, {}, text.slide.playBoard, () => load(puzzle, board)));
  return card(
    "family-card",
    { title: text.slide.familyTitle },
    note(text.slide.familyNote(exact(boards), black, white)),
    refusal(job),
    job.status === "shelved" &&
      h(
        "div",
        {},
        button(text.slide.solveFamily, () => insist(job)),
      ),
    answer && histogram(answer.rows, distance),
    answer &&
      hardest.length > 0 &&
      h("h3", {}, text.slide.hardest(hardest.length, exact(answer.hardest_classes))),
    hardest.length > 0 &&
      h("div", { class: "thumbnails", "--columns": start.width, "--rows": start.height }, hardest),
    commandBox(answer?.command_line),
  );
}
