// The paste box, on texts as other tools write them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { visit } from "./rig.js";
import { mainPath, otherPath } from "./select.js";
import { site } from "./site.js";
import { until } from "./until.js";

/** @typedef {import("./rig.js").Visitor} Visitor */

const quiet = "?view=play&computer=nobody&values=off";
const placing = `${quiet}&gravity=off`;

/** @param {string} name */
const file = (name) =>
  readFileSync(new URL(`../../tests/data/notations/tools/${name}`, import.meta.url), "utf8");

/** @param {Visitor} you @param {string} words */
async function load(you, words) {
  await you.paste(words);
  await you.press("Load");
  await you.settle();
}

/** @param {Visitor} you @param {Record<string, string | null>} wanted */
async function hasState(you, wanted) {
  const names = Object.keys(wanted);
  await until(
    async () =>
      Object.fromEntries(await Promise.all(names.map(async (name) => [name, await you.inAddress(name)]))),
    wanted,
  );
}

/** It is refused in the page's own words, and the game stays. @param {Visitor} you @param {string} words @param {string} cause */
async function refuses(you, words, cause) {
  const before = await you.inAddress("moves");
  await load(you, words);
  await you.sees(cause, "#paste-report");
  assert.doesNotMatch(String(await you.texts("#paste-report")), /--[a-z]/);
  assert.equal(await you.inAddress("moves"), before);
}

/** Each listed position in turn is this game. @param {Visitor} you @param {string[]} games */
async function lists(you, games) {
  await until(async () => (await you.texts("#pasted .thumbnail")).length, games.length);
  for (const [index, moves] of games.entries()) {
    await you.press(`#pasted li:nth-child(${index + 1} of :not(.fault)) .thumbnail`);
    await hasState(you, { moves });
  }
}

/** @param {Visitor} you @param {string} label @param {string} value */
async function decide(you, label, value) {
  await you.type(label, value);
  await you.keys("Enter");
  await you.settle();
}

export function pasteSuite() {
  mainPath("asks how a doubtful text is meant, with its own controls, and forgets that with the text", () =>
    visit(quiet, async (you) => {
      await refuses(you, "[3,3,4,2]", "give “Columns count from 0” or “Columns count from 1”");
      await you.press("0");
      await hasState(you, { moves: "4453" });
      await load(you, "3342");
      await hasState(you, { moves: "3342" });
      assert.deepEqual(await you.texts(".reading"), []);

      await refuses(you, file("match_log.csv"), "“Column of the table”");
      await decide(you, "Column of the table", "sequence");
      await lists(you, ["4453", "4455"]);
    }),
  );

  otherPath("reads tables, and lists their positions", () =>
    visit(quiet, async (you) => {
      for (const name of [
        "punctuated_header.csv",
        "chinese_header.csv",
        "quoted_cells.csv",
        "blank_rows.csv",
      ]) {
        await load(you, file(name));
        await lists(you, ["4453", "4455"]);
      }
      await you.sees("Number 2 cannot be loaded.", "#pasted");
      await refuses(you, file("two_positions.csv"), "“Column of the table”");
      await decide(you, "Column of the table", "moves");
      await lists(you, ["4453", "4455"]);
      await refuses(you, file("long_row.csv"), "more than the header");

      const cells = [..."abcdefg"].flatMap((column) => [1, 2, 3, 4, 5, 6].map((row) => column + row));
      const uci = cells.map((cell) => ({ d1: "x", d2: "o" })[cell] ?? "b");
      await load(you, `${cells},class\n${uci},win`);
      await hasState(you, { moves: "44", from: "2" });
      const guarded = `'${"-------/".repeat(5)}`;
      await load(you, `board,id\n${guarded}---X---,1\n${guarded}--X----,2`);
      await lists(you, ["4", "3"]);

      await load(you, file("cell_columns.csv"));
      await you.press("How to read it");
      await decide(you, "First player", "any");
      await you.press("#pasted li:nth-child(1) .thumbnail");
      await you.sees("Black wins", ".message");
      await you.press("#pasted li:nth-child(2) .thumbnail");
      await you.sees("White wins", ".message");
    }),
  );

  otherPath("reads other tools' games with gravity, and refuses what may be two", () =>
    visit(`${quiet}&connect=5`, async (you) => {
      await load(you, file("episode.json"));
      await hasState(you, { moves: "4455667", board: "7x6", connect: "4", from: null });
      await load(you, file("bottom_first.json"));
      await you.press("Show");
      await you.sees("White wins", ".remark");
      assert.equal((await you.stones(".drop")).slice(-7), "OOOWBOO");
      await you.press("Hide");
      await load(you, "[3,3,7]");
      await hasState(you, { moves: "337" });
      await refuses(you, "12 3", "a move or a score");
      await you.press("Scores");
      await hasState(you, { moves: "12" });
      await refuses(you, "44\n53", "“One a line”");
      await you.press("One a line");
      await lists(you, ["44", "53"]);
      await refuses(you, "...X...\n.......\n.......\n.......\n.......\n.......", "“Bottom row”");
      await you.press("Bottom row");
      await hasState(you, { moves: "4", from: "1" });
      await refuses(you, "XOX/OXO/OXX", "“In a row”");
      await you.press("中文");
      await you.sees("“连子数”", "#paste-report");
    }),
  );

  otherPath("reads games without gravity, where 3x3 is tic-tac-toe", () =>
    visit(`${placing}&board=4x4`, async (you) => {
      await load(you, "XOX/OXO/OXX");
      await you.sees("Black wins", ".message");
      await hasState(you, { board: "3x3", connect: "3" });
      const boards = [
        [file("blanks_in_quotes.txt"), "BOBBOWWOW"],
        ['["XOX","O O","XOX"]', "BWBWOWBWB"],
        [file("pairs.txt"), "BBBOWOOOW"],
        [file("numbered_cells.txt"), "BOOBWOOWO"],
        ["1. b2", "OOOOBOOOO"],
        ["a1", "OOOOOOBOO"],
        ["OOO/OBO/OOO b2", "OOOOBOOOO"],
      ];
      for (const [words = "", stones] of boards) {
        await load(you, words);
        await until(() => you.stones("#cells"), stones);
      }
      await you.paste(file("minus_one_empty.txt"));
      await you.press("How to read it");
      await decide(you, "Empty cell", "-1");
      await until(() => you.stones("#cells"), "BBOWWOBWO");
      await load(you, "Piskvorky 8x8, 11:11, 0\n1,1,0\n2,2,0\n");
      await hasState(you, { board: "8x8", connect: "5", moves: "a8,b7" });
      await load(you, file("episode.json"));
      await hasState(you, { board: "7x6", connect: "4", gravity: null });
    }),
  );

  otherPath("reads the page's own address with its size and K, and keeps K only for the size on show", () =>
    visit(`${quiet}&board=4x4&connect=3`, async (you) => {
      await load(you, "..../..../..../.X..");
      await hasState(you, { board: "4x4", connect: "3", moves: "2" });
      await refuses(you, "5", "from 1 to 4");
      await load(you, "...../...../...../..X..");
      await hasState(you, { board: "5x4", connect: "4", moves: "3" });
      await load(you, `${site}${quiet}&board=6x5&connect=5&moves=3344&at=3`);
      await hasState(you, { board: "6x5", connect: "5", moves: "3344", at: "3" });
      await load(you, "https://example.org/slide?position=BOW/WOB/BWW&connect=3");
      await hasState(you, { view: "slide", connect: "3" });
      await load(you, "bwbowbwbbwbwwbwo");
      await hasState(you, { position: "BWBO/WBWB/BWBW/WBWO", connect: "4" });
      await load(you, "oobbbwwbwwbbbwww");
      await hasState(you, { position: "OOBB/BWWB/WWBB/BWWW" });
      assert.deepEqual(await you.texts(".notice, .reading-notes"), []);
    }),
  );
}
