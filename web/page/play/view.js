// The Play view: a drop game against the solver. The user never has to wait for the values to move.
import { card, el } from "../lib/dom.js";
import { dropGame, sizeText } from "../lib/rules.js";
import { animateArrival, stoneIcon } from "../parts/board.js";
import { commandBox } from "../parts/command.js";
import { button, choiceField, enable, maxSide, shapeFields, toolbar } from "../parts/controls.js";
import { Task } from "../parts/task.js";
import { text } from "../text/text.js";
import { dropTable } from "./table.js";

/**
 * @typedef {import("../parts/controls.js").Shape} Shape
 * @typedef {Shape & {moves: number[], computer: "black" | "white" | "nobody", values: "on" | "off"}} Match
 * @typedef {import("../parts/task.js").Ask} Ask
 */

const presets = {
  "5x5": { width: 5, height: 5, connect: 4 },
  "6x5": { width: 6, height: 5, connect: 4 },
  "7x6": { width: 7, height: 6, connect: 4 },
};
/** An instant reply would land before the user's own stone. */
const replyMs = 450;

/** The solver's limit. @param {import("../lib/rules.js").Size} size */
const fits = ({ width, height }) => width * (height + 1) <= 128 && Math.max(width, height) <= maxSide;

/** @param {number} turn Counted from 0. */
const colourOf = (turn) => (turn % 2 === 0 ? "black" : "white");

/** @param {number} turn */
const iconOf = (turn) => stoneIcon(turn % 2 === 0 ? "B" : "W");

/** @param {Match} match */
const movesText = ({ moves, width }) => moves.join(width > 9 ? "," : "");

/** @param {import("../lib/address.js").Address} address @returns {Match} */
function readMatch(address) {
  const size = address.size(fits) ?? presets["5x5"];
  const connect = address.integer("connect", 1, maxSide) ?? 4;
  const moves = address.read("moves", (list) => {
    const columns = list.split(size.width > 9 ? "," : "").map(Number);
    return /^[\d,]*$/.test(list) && dropGame(size, connect, columns) ? columns : undefined;
  });
  const computer = address.word("computer", ["black", "white", "nobody"]) ?? "white";
  return {
    ...size,
    connect,
    moves: moves ?? [],
    computer,
    values: address.word("values", ["on", "off"]) ?? "on",
  };
}

/** @param {import("../lib/api.js").Value} value */
function forecastOf({ outcome, moves_to_end }) {
  return outcome === "black" || outcome === "white"
    ? text.play.forecast(text[outcome], moves_to_end)
    : text.play.drawn;
}

/** @param {number[]} moves */
function moveList(moves) {
  if (moves.length === 0) return el("p", { class: "note" }, text.play.noMoves);
  const items = moves.map((column, turn) => {
    const name = el("span", { class: "unseen" }, `${text[colourOf(turn)]} `);
    return el("li", { class: colourOf(turn) }, name, String(column));
  });
  return el("ol", { class: "moves", "aria-label": text.play.moves }, ...items);
}

/** @param {import("../lib/address.js").Address} address @param {AbortSignal} leaving */
export function playView(address, leaving) {
  let match = readMatch(address);
  let table = dropTable(match, drop);
  let timer = 0;
  leaving.addEventListener("abort", () => clearTimeout(timer));

  const task = new Task(leaving);
  const command = commandBox();
  const stage = el("div", { class: "stage" }, table.root);
  const lastMove = el("span", { class: "unseen" });
  const headline = el("p", { class: "message large" });
  const forecast = el("p", { class: "note forecast" });
  const history = el("div");
  const undo = button(text.undo, () => change({ moves: match.moves.slice(0, usersLastTurn()) }));
  const newGame = button(text.play.newGame, () => change({ moves: [] }), "primary");

  const sizes = { "5x5": "5×5", "6x5": "6×5", "7x6": "7×6" };
  const preset = choiceField(text.presets, sizes, (name) => change({ ...presets[name], moves: [] }));
  const shape = shapeFields(fits, (next) => change({ ...next, moves: [] }));
  const players = { black: text.black, white: text.white, nobody: text.play.nobody };
  const computer = choiceField(text.play.computer, players, (name) => change({ computer: name }));
  const values = choiceField(text.play.values, { on: text.play.on, off: text.play.off }, (name) =>
    change({ values: name }),
  );

  const usersLastTurn = () => match.moves.findLastIndex((_, turn) => colourOf(turn) !== match.computer);
  const question = () => ({ board: sizeText(match), connect: match.connect, moves: movesText(match) });

  /** @param {number} column */
  function drop(column) {
    const game = change({ moves: [...match.moves, column] });
    if (game?.last !== undefined) animateArrival(table.picture.cells, game.board, game.last);
  }

  /** @param {Ask} ask */
  async function reply(ask) {
    const due = performance.now() + replyMs;
    const answer = await ask("solve", question());
    const [column] = answer.line;
    command.show(answer.command_line);
    if (column) timer = setTimeout(() => drop(column), due - performance.now());
  }

  /** @param {Ask} ask @param {import("../lib/rules.js").Board} board */
  async function analyze(ask, board) {
    const { columns, command_line } = await ask("analyze", question());
    table.showColumns(board, true, columns);
    forecast.textContent = forecastOf(
      columns.reduce((best, other) => (other.score > best.score ? other : best)),
    );
    command.show(command_line);
  }

  /** @param {NonNullable<ReturnType<typeof dropGame>>} game */
  function show(game) {
    const turn = match.moves.length;
    const usersTurn = !game.over && colourOf(turn) !== match.computer;
    const column = match.moves.at(-1);
    table.picture.show(game.board, game);
    table.showColumns(game.board, usersTurn, []);
    lastMove.textContent = column ? text.play.dropped(text[colourOf(turn - 1)], column) : "";
    if (game.line.size > 0) headline.replaceChildren(iconOf(turn - 1), text.outcomes[colourOf(turn - 1)]);
    else if (game.over) headline.replaceChildren(text.outcomes.draw);
    else headline.replaceChildren(iconOf(turn), text.toMove(text[colourOf(turn)]));
    forecast.textContent = game.over || usersTurn ? "" : text.play.thinking;
    history.replaceChildren(moveList(match.moves));
    enable(undo, usersLastTurn() >= 0);

    clearTimeout(timer);
    task.clear();
    command.show();
    if (game.over) task.run(async (ask) => command.show((await ask("solve", question())).command_line));
    else if (!usersTurn) task.run(reply);
    else if (match.values === "on") task.run((ask) => analyze(ask, game.board));
  }

  /** @param {Partial<Match>} changes */
  function change(changes) {
    const next = { ...match, ...changes };
    const game = dropGame(next, next.connect, next.moves);
    if (!game) return undefined;
    if (sizeText(next) !== sizeText(match)) {
      table = dropTable(next, drop);
      stage.replaceChildren(table.root);
    }
    match = next;
    address.write({
      ...question(),
      computer: match.computer,
      values: match.values === "on" ? undefined : "off",
    });
    preset.set(match.connect === 4 ? sizeText(match) : "");
    shape.set(match);
    computer.set(match.computer);
    values.set(match.values);
    show(game);
    return game;
  }

  change({});
  const status = el("div", { role: "status" }, lastMove, headline, forecast);
  const boardCard = card(
    "drop-card",
    text.play.boardTitle,
    stage,
    el("p", { class: "note keys" }, text.play.legend),
  );
  const actions = el("div", { class: "row" }, undo, newGame);
  const gameCard = card("game-card", text.play.gameTitle, status, task.root, history, actions, command.root);
  const settings = toolbar(preset.root, shape.root, computer.root, values.root);
  const side = el("div", { class: "cards" }, gameCard, el("div", { class: "card" }, settings));
  return [el("div", { class: "cards play" }, boardCard, side)];
}
