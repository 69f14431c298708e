import assert from "node:assert/strict";
import { visit } from "./rig.js";
import { mainPath, otherPath } from "./select.js";
import { until } from "./until.js";

const threeAway = "?view=slide&position=OOBB/BWWB/WWBB/BWWW";

/** @param {number} row @param {number} column */
const cell = (row, column) => `row ${row}, column ${column}`;

/** @param {import("./rig.js").Visitor} you @param {number} made @param {number | string} needed */
const tallies = (you, made, needed) => until(() => you.texts(".tallies dd"), [`${made}`, `${needed}`]);

export function slideSuite() {
  mainPath("is played by clicks, drags and keys, in turn, with a hint that stays", () =>
    visit(threeAway, async (you) => {
      await tallies(you, 0, 3);
      await you.press(cell(3, 2), cell(4, 2));
      await tallies(you, 1, 2);
      await you.sees("Black to move", ".message");
      await you.press(cell(3, 3));
      await you.sees("That stone cannot move now.");

      await you.press("Hint", cell(3, 1));
      await you.sees("Now choose an empty cell");
      assert.deepEqual(await you.attributes("[data-hint]", "data-hint"), ["up"]);
      await you.press(cell(4, 1));
      await tallies(you, 2, 1);
      await you.keys("u");
      await tallies(you, 1, 2);
      await you.drag(cell(3, 1), cell(4, 1));
      await tallies(you, 2, 1);
      await you.keys("h");
      await you.sees("Slide row 3, column 3 to row 3, column 2.");
      await you.keys("ArrowRight", "ArrowRight");
      await you.page.keyboard.down("Shift");
      await you.keys("ArrowLeft");
      await you.page.keyboard.up("Shift");
      await you.sees("A line in 3 moves. That is the fewest possible.");
      assert.equal((await you.texts(".stage [data-line]")).length, 4);
    }),
  );

  otherPath("is played by touch, and shows each new board and each complaint on a phone", () =>
    visit(
      threeAway,
      async (you) => {
        await you.settle();
        await you.press(cell(3, 2));
        await tallies(you, 1, 2);
        await you.drag(cell(3, 1), cell(4, 1));
        await tallies(you, 2, 1);
        await you.press("Watch");
        await you.sees("A line in 3 moves.");
        await you.sees("374,512this board", ".histogram .current");
        await you.press(".thumbnail");
        await tallies(you, 0, 7);
        await you.isShown("#puzzle");
        await you.travel(-1);
        await tallies(you, 3, 0);

        await you.press("New puzzle");
        await tallies(you, 0, 6);
        await you.isShown("#puzzle");
        await you.type("Moves wanted", "8");
        await you.press("New puzzle");
        await you.sees("There is no 4×4 board with 7 black and 7 white that takes 8 moves.");
        await you.isShown("#puzzle-report");
        assert.equal(await you.inAddress("distance"), "8");

        await you.paste("<b id=intruder>");
        await you.press("Load");
        await you.isShown("#paste-report");
        assert.doesNotMatch(String(await you.texts("#paste-report")), /position:/i);
        await you.paste("bwbowbwbbwbwwbwo");
        await you.press("中文", "载入");
        await tallies(you, 0, 5);
        assert.equal(await you.inAddress("position"), "BWBO/WBWB/BWBW/WBWO");
      },
      { phone: true },
    ),
  );

  otherPath(
    "paints whole strokes, loses nothing to a size or a mode, and asks for the board's own family",
    () =>
      visit("?view=slide&position=b.w/w.b/bww&connect=3&moves=0-1", async (you) => {
        await you.press("Paint", ".choice button");
        assert.equal(await you.inAddress("moves"), "0-1");
        await you.type("Columns", "2");
        await you.type("Columns", "3");
        assert.equal(await you.stones(".stage"), "OBWWOBBWW");

        await you.press("Paint", "Clear");
        await you.type("Columns", "5");
        await you.keys("Tab", "2", "Tab", "5");
        await you.drag(cell(1, 1), cell(1, 5));
        assert.deepEqual(await you.fields(), ["5", "2", "5"]);
        assert.equal(await you.stones(".stage"), "OOOOOBBBBB");
        await you.sees("--connect 5", ".puzzle-card .command");
        assert.deepEqual(await you.page.$$eval("#wanted input", (all) => all.map(({ value }) => value)), [
          "5",
          "0",
          "6",
        ]);
        await you.press("Undo");
        await until(() => you.stones(".stage"), "OOOOOOOOOO");

        await you.paste("BWO\nWBW");
        await you.press("Load");
        await you.sees("No line of 4 fits on 3×2.");
      }),
  );

  otherPath("refuses an address that was cut short, and keeps the numbers of stones that were typed", () =>
    visit("?view=slide&position=BOW/WOB/BWW&connect=3", async (you) => {
      const whole = await you.page.evaluate(() => location.search);
      await you.type("Black", "2");
      await you.type("Columns", "4");
      await you.press("Paint", cell(1, 4));
      await until(() => you.stones(".stage"), "BOWOWOBOBWWB");
      assert.deepEqual(await you.page.$$eval("#wanted input", (all) => all.map(({ value }) => value)), [
        "2",
        "4",
        "6",
      ]);
      for (const cut of [whole.slice(0, -4), whole.slice(0, -9), "?view=slide&position=OOBB/BWWB"]) {
        await you.open(cut);
        await you.sees("Was the address cut short?", ".complaints");
      }
    }),
  );

  otherPath("says when the puzzle on show is the only one", () =>
    visit("?view=slide&position=BB&connect=2&distance=0", async (you) => {
      await you.press("New puzzle");
      await you.sees("There is no other 2×1 board");
    }),
  );
}
