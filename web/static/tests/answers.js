// The WebAssembly library gives the documents that the native program's server does, errors included.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { otherPath } from "../../tests/select.js";
import { engineOf } from "../node-engine.js";
import { site } from "./host.js";

const program = process.env.INAROW ?? fileURLToPath(new URL("../../../build/inarow", import.meta.url));
const server = spawn(program, ["serve", "--port", "0", "--threads", "1", "--no-cache"], {
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => server.kill());
after(() => server.kill());
const address = String(await once(server.stdout, "data")).trim();
const { ask } = await engineOf(site);

/** @param {string[]} questions @param {number} [status] Of the error that each must give. */
async function agree(questions, status) {
  for (const question of questions) {
    const native = await (await fetch(`${address}api/v1/${question}`)).json();
    assert.equal(native.error?.status, status, `${question}: ${native.error?.message}`);
    assert.deepEqual(ask(question), native, question);
  }
}

/** @param {string} name @param {string[] | (() => string[])} questions @param {number} [status] */
const compare = (name, questions, status) =>
  otherPath(name, () => agree(typeof questions === "function" ? questions() : questions, status));

otherPath("a small question of each kind", async () => {
  await agree([
    "count?board=4x4&connect=3&first-column=2&by=last-cell",
    "count?board=40x1",
    "count?board=3x3&no-gravity=true&games=true&by=outcome",
    "count?board=3x3&connect=3&random-play=true",
    "count?board=3x3&connect=3&by=value",
    "sample?board=4x4&n=3&seed=4294967296&game=true",
    "legal?position=OOOO/OOOO/OWOO/OBBO",
    "shortest?position=OOBB/BWWB/WWBB/BWWW",
    "survey?board=3x3&connect=3&black=3&white=3&hardest=true",
    "puzzles?board=3x3&connect=3&black=3&white=3&distance=2&n=2&seed=7",
    "solve?position=4&analyze=true&no-line=true",
    "solve?board=5x4&position=332451",
    "move?board=5x4&position=33&level=easy&seed=7",
    "review?board=3x3&no-gravity=true&position=b2,a2",
    "explain?board=4x4&connect=3&position=223",
  ]);
  await agree(["solve?position=1111111"], 400);
});

/** Every way to take one piece from each list, joined. @param {...string[]} lists */
const everyWay = (...lists) =>
  lists.reduce((all, list) => all.flatMap((start) => list.map((end) => start + end)));

const seeds = ["0", "7", "4294967296", "18446744073709551615"].map((seed) => `&seed=${seed}`);
const families = ["3x3&connect=3&black=3&white=3", "4x3&connect=3&black=4&white=5", "4x4&black=7&white=7"];

compare("count", [
  ...everyWay(
    ["count?board="],
    ["1x1", "2x5", "4x4", "5x4", "6x3"],
    ["&connect=2", "&connect=3", "&connect=4"],
    ["", "&by=stones,outcome", "&first-column=1&by=last-cell", "&up-to-mirror=true"],
  ),
  // Past 32, 64 and 128 bits.
  ...["16x2", "40x2", "200x1"].map((board) => `count?board=${board}`),
  "count?board=2x2&pattern=O?/B?",
]);
compare("ranges, games and odds, with and without gravity", [
  ...everyWay(
    ["count?board="],
    ["1-4x3&connect=3", "4x4", "11x1"],
    ["", "&no-gravity=true"],
    ["&by=outcome", "&games=true&by=stones,outcome", "&random-play=true"],
    ["", "&double-check=true"],
  ),
  "count?board=4x4&connect=3&no-gravity=true&up-to-symmetry=true",
  "list?board=3x3&connect=3&no-gravity=true&outcome=draw&game=true",
  ...everyWay(["sample?board=4x4&no-gravity=true&n=5&game=true"], seeds),
]);
compare(
  "playing without gravity",
  everyWay(
    ["solve?", "solve?analyze=true&", "explain?", "review?", "move?level=easy&", "move?"],
    ["no-gravity=true&"],
    ["board=3x3&connect=3&position=b2,a2", "board=4x4&position=b2,c3,a1,d4"],
  ),
);
compare("list and legal", [
  "list?board=4x3&connect=3&stones=4",
  ...everyWay(["legal?position="], ["OOOO/OOOO/OWOO/OBBO", "OOOO/OOOO/OBOO/OWOO"]),
]);
compare(
  "sample",
  everyWay(
    ["sample?n=5&game=true&board="],
    ["4x4", "7x6", "30x2", "5x4&stones=12", "5x4&outcome=draw"],
    seeds,
  ),
);
compare("survey", everyWay(["survey?board="], families, ["", "&hardest=true"]));
compare("puzzles", everyWay(["puzzles?n=3&distance=3&board="], families, seeds, ["", "&unique=true"]));
compare("puzzles of a family too large to survey", [
  ...everyWay(["puzzles?n=2&distance=2&board=8x8&black=30&white=30"], seeds.slice(0, 2)),
]);

compare("shortest", () => {
  /** @type {{rows: {board: string}[]}} */
  const { rows } = ask("puzzles?n=20&distance=6&board=4x4&black=7&white=7&seed=0");
  return everyWay(
    ["shortest?position="],
    rows.map(({ board }) => board),
    ["", "&first=white"],
  );
});

// Boards of one machine word and of two, with the kernel for four in a row and the general one.
/** @type {[string, number][]} */
const openings = [
  ["4x4&connect=3", 4],
  ["5x4", 6],
  ["7x6", 22],
  ["6x5&connect=5", 16],
  ["17x3", 36],
  ["22x2&connect=3", 30],
];
const games = () =>
  openings.flatMap(([board, stones]) => {
    /** @type {{rows: {game: string}[]}} */
    const { rows } = ask(`sample?n=6&game=true&seed=0&board=${board}`);
    return rows.map(
      ({ game }) => `?board=${board}&position=${game.split(game.includes(",") ? "," : "").slice(0, stones)}`,
    );
  });
compare("solve", () => everyWay(["solve"], games(), ["", "&analyze=true&no-line=true"]));
compare("referee", () => [
  ...everyWay(["referee"], games()),
  ...["1212121", "1111111", "OOOO/OOOO/OBOO/OWOO"].map((position) => `referee?position=${position}`),
  "referee?no-gravity=true&board=3x3&connect=3&position=b2,a1,c3",
]);
compare("the opening book", [
  ...everyWay(["solve?analyze=true&no-line=true&position=", "move?position="], ["", "4", "17", "4453"]),
  "review?position=4453",
]);
otherPath("the large book is wanted from nine stones until it is given, and changes no score", async () => {
  let wants = 0;
  const engine = await engineOf(site, () => ++wants);
  const scoreOf = (/** @type {string} */ moves) =>
    engine.ask(`solve?no-line=true&position=${moves}`).rows[0].score;
  const nine = "444444333";
  scoreOf(nine.slice(0, 8));
  scoreOf("44444433333355");
  assert.equal(wants, 0);
  const searched = scoreOf(nine);
  assert.equal(wants, 1);
  // Any packed book of 7x6 will do for a site that has none.
  const large = join(site, "engine/7x6-12.opening");
  engine.giveBook(
    readFileSync(existsSync(large) ? large : new URL("../../../data/7x6-8.opening", import.meta.url)),
  );
  assert.equal(scoreOf(nine), searched);
  assert.equal(wants, 1);
});
compare(
  "move",
  everyWay(
    ["move?effort=2&level="],
    ["beginner", "easy", "medium", "hard", "perfect"],
    ["&board=5x4&position=33", "&board=9x7&position=55", "&board=12x12&connect=5&position=6,7"],
    seeds.slice(2),
  ),
);
compare("review", [
  "review?board=4x4&connect=3&position=22133",
  "review?board=5x4&position=3324511",
  "review?board=5x4&position=3324511&from=4",
]);
compare(
  "dataset",
  everyWay(["dataset?n=6&board="], ["4x4&connect=3&stones=2-8", "7x6&stones=24-30&unforced=true"], seeds),
);
compare("answer", ["answer?problem=connect3&input=2 2 3", "answer?problem=slide4&input=BWBO/WBWB/BWBW/WBWO"]);

compare(
  "bad input",
  ["count?board=0x0", "count?colour=red", "solve?position=1111111", "board?position=棋%00", "solve?book=a"],
  400,
);
compare("no such route", ["nothing", "book", "check"], 404);
