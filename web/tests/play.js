import assert from "node:assert/strict";
import { visit } from "./rig.js";
import { mainPath, otherPath } from "./select.js";
import { outputOf } from "./site.js";
import { until } from "./until.js";

/** @typedef {import("./rig.js").Visitor} Visitor */

const small = "?view=play&board=4x4&connect=3";

/** @param {Visitor} you */
const stonesDown = async (you) => (await you.stones(".drop")).replaceAll("O", "").length;

export function playSuite() {
  mainPath("marks wins and losses, punishes a mistake, steps both ways and says who won", () =>
    visit(
      `${small}&moves=22`,
      async (you) => {
        const values = [
          "Column 1, Loss in 5",
          "Column 2, Win in 7",
          "Column 3, Win in 2, best",
          "Column 4, Loss in 6",
        ];
        await until(() => you.attributes(".column", "aria-label"), values);
        await you.press("Column 1");
        await you.sees("With perfect play the computer wins in 4 moves.");
        await you.press("Take back");
        await until(() => you.attributes(".column", "aria-label"), values);
        await you.press("Step forward");
        await you.sees("Computer to move");
        assert.equal(await stonesDown(you), 3);
        await you.press("Step back", "Column 3");
        await you.sees("With perfect play you win in 1 move.");
        await you.press("[data-best]");
        await you.sees("You win!");
        await you.isShown("#table");
        await you.press("Black");
        await you.sees("You win!");

        const won = await you.stones(".drop");
        await you.press("Nobody", "New game");
        assert.equal(await stonesDown(you), 0);
        await you.travel(-1);
        assert.equal(await you.stones(".drop"), won);
      },
      { phone: true },
    ),
  );

  otherPath("opens on 7x6, and keeps a game through a refused size, the arrow keys and the wheel", () =>
    visit("?view=play&moves=4,4,5,3&values=off", async (you) => {
      const game = await you.stones(".drop");
      assert.equal(game.length, 42);
      await you.type("Rows", "20");
      await you.sees("7×20 is too large here. Columns × (rows + 1) may be at most 128.");
      await you.keys("Tab");
      assert.deepEqual(await you.fields(), ["7", "20", "4"]);
      await you.type("Rows", "6");
      await you.keys("ArrowUp");
      await you.page.mouse.wheel({ deltaY: -100 });
      await you.press("Nobody");
      await you.keys("ArrowLeft", "ArrowLeft");
      await you.settle();
      assert.equal(await you.stones(".drop"), game);

      await you.type("Columns", "4");
      await you.keys("Tab", "4", "Tab", "3");
      await you.press("Column 2");
      assert.equal(await you.stones(".drop"), "OOOOOOOOOOOOOBOO");
      assert.equal(await you.inAddress("connect"), "3");
    }),
  );

  otherPath("plays at the chosen level, as its command does", () =>
    visit(`${small}&values=off`, async (you) => {
      await you.press("Beginner", "Black");
      await until(() => stonesDown(you), 1);
      const [{ column }] = outputOf("inarow move --board 4x4 --connect 3 --level beginner --seed 1 ''").rows;
      assert.equal(await you.inAddress("moves"), String(column));
    }),
  );

  otherPath("names the winner of a pasted game by colour", () =>
    visit("?view=play", async (you) => {
      await you.paste("1212121");
      await you.press("Load");
      await you.sees("Black wins");
      assert.equal(await you.inAddress("computer"), "white");
      await you.press("Black");
      await you.sees("Black wins");
    }),
  );

  otherPath("reviews only the moves that were played after a pasted board", () =>
    visit(`${small}&computer=nobody&values=off`, async (you) => {
      await you.paste("....\n....\n.o..\nxx..");
      await you.press("Load");
      await you.sees("the game starts from its 3 stones");
      assert.deepEqual(await you.texts(".moves button, [data-last]"), []);
      assert.deepEqual(await you.texts(".game-card [aria-disabled][aria-pressed]"), ["Review"]);
      await you.press("Column 4", "Review");
      await until(
        () => you.attributes(".moves button", "aria-label"),
        ["Move 4: White, column 4, a blunder"],
      );
      await you.press("To the start");
      assert.equal(await stonesDown(you), 3);
    }),
  );

  otherPath("plays one stone for a double tap, and keeps a puzzle when a lit button is pressed", () =>
    visit(
      `${small}&computer=nobody&values=off`,
      async (you) => {
        await you.doubleTap("Column 2");
        assert.equal(await you.inAddress("moves"), "2");
        await you.press("Column 2");
        await until(() => you.inAddress("moves"), "22");
        await you.open("?view=play&board=5x5&moves=3324&puzzle=2");
        await you.press("Perfect", "White", "Hide", "5×5", "On");
        assert.deepEqual([await you.inAddress("puzzle"), await you.inAddress("moves")], ["2", "3324"]);
      },
      { phone: true },
    ),
  );

  otherPath("reviews the moves that can be solved on a board that is out of reach", () =>
    visit("?view=play&board=9x7&moves=5566778&values=off&computer=nobody&review=on", async (you) => {
      await you.sees("were not solved in the time.", "#review");
      if ((await you.texts("[data-mark]")).length === 0) await you.press("Try for 30 s");
      await until(
        async () => (await you.attributes("[data-mark]", "aria-label")).at(-1),
        "Move 7: Black, column 8, best",
      );
      assert.equal((await you.attributes(".moves button", "data-mark"))[0], null);
    }),
  );

  otherPath("keeps its status within a phone, and marks a draw unlike a stone", () =>
    visit(
      "?view=play&gravity=off",
      async (you) => {
        await until(async () => (await you.texts("[data-value=draw] .worth")).length, 9);
        assert.ok(await you.page.$eval(".worth", (mark) => mark.clientWidth > 1.4 * mark.clientHeight));
        const states = [
          "gravity=off&moves=b2,a2,c2&at=1",
          "gravity=off&moves=b2,a2,c2&at=3&review=on",
          "gravity=off&moves=b2,a2&at=1&study=retry&move=b1",
          "board=4x4&connect=3&moves=221&puzzle=2&from=2&computer=nobody",
          "board=9x7",
        ];
        for (const address of states.flatMap((state) =>
          ["en", "zh"].map((lang) => `${state}&lang=${lang}`),
        )) {
          await you.open(`?view=play&${address}`);
          await you.settle();
          const fits = await you.page.$eval(
            ".status",
            (bar) => bar.scrollHeight <= bar.clientHeight && bar.scrollWidth <= bar.clientWidth,
          );
          assert.ok(fits, address);
        }
      },
      { phone: true },
    ),
  );

  mainPath("reads a game or a board, reviews it and finds the turning point", () =>
    visit(
      small,
      async (you) => {
        await you.paste("....\n....\n.o..\n.x..");
        await you.press("Load");
        await until(() => you.inAddress("moves"), "22");
        await you.paste("BBB\nOOO");
        await you.press("Load");
        await you.isShown("#paste-report");
        await you.paste("b1 b2 a1");
        await you.press("Load");
        await until(() => you.inAddress("moves"), "221");
        await you.isShown("#table");

        await you.press("Review");
        await you.sees(
          "The turning point was move 3: Black’s column 1 turned a win into a loss. Best was 3.",
        );
        await you.isShown("#review");
        await you.press("Show it");
        await you.isShown("#table");
        await you.sees("Move 3, Black’s column 1, was a blunder. Best: 3.", ".remark");
        assert.equal(await stonesDown(you), 3);
        await you.press("Step back");
        await until(() => you.attributes("[data-best]", "aria-label"), ["Column 3, Win in 2, best"]);
      },
      { phone: true },
    ),
  );

  mainPath("sets a puzzle, and tells a miss from a solution", () =>
    visit("?view=play&board=5x4", async (you) => {
      await you.type("Win in", "2");
      await you.press("New puzzle");
      await you.sees("Puzzle: win in 2 moves.");
      await you.settle();
      assert.deepEqual(await you.texts("[data-value]"), []);
      await you.press("Hint");
      await you.sees("Win in 2", "[data-best]");
      await you.press("[data-value]:not([data-best])");
      await you.sees("That let the puzzle’s win go.");
      await you.press("Take back", "Hint", "[data-best]");
      await you.sees("Puzzle: win in 1 move.");
      await you.press("Hint", "[data-best]");
      await you.sees("Puzzle solved.");
    }),
  );

  mainPath("plays tic-tac-toe by pointer and by keyboard, and reviews it", () =>
    visit(
      small,
      async (you) => {
        await you.settle();
        await you.press("Tic-tac-toe");
        await you.sees("With perfect play it is a draw.");
        await you.press("a1");
        // The centre is the only answer to a corner.
        await until(() => you.inAddress("moves"), "a1,b2");
        await you.press("b2", "Nobody");
        await until(() => you.inAddress("computer"), "nobody");
        await you.page.focus("#cells [tabindex='0']");
        await you.keys("ArrowDown", "Enter", "ArrowUp", "ArrowUp", "Enter");
        await until(() => you.inAddress("moves"), "a1,b2,b1,b3");
        await you.page.reload();
        await until(() => you.attributes("[data-best]", "aria-label"), ["c1, Win in 1, best"]);
        assert.equal(await you.stones("#cells"), "OWOOWOBBO");
        await you.press("c1");
        await you.sees("Black wins");
        await you.press("Review");
        await you.sees("The turning point was move 4: White’s b3 turned a draw into a loss. Best was c1.");
        await you.press("中文");
        await you.sees("白方下在 b3 格");
      },
      { phone: true },
    ),
  );

  otherPath("switches gravity on the board that it has, and reads cells without it", () =>
    visit(`${small}&moves=22&computer=nobody&values=off`, async (you) => {
      await you.press("Off");
      await you.paste("B3 d4");
      await you.press("Load");
      await until(() => you.stones("#cells"), "OOOWOBOOOOOOOOOO");
      await you.type("Rows", "17");
      await you.sees("Without gravity, a board has at most 64 cells.");
      await you.open("?view=play&gravity=off&moves=b2,b2&values=off");
      await you.sees("It must be the cells of a legal game on 3×3");
      await you.open("?view=play&board=10x10&values=off");
      await you.press("Off");
      assert.deepEqual(await you.fields(), ["3", "3", "3"]);
    }),
  );

  otherPath("says where perfect play is out of reach, and plays on", () =>
    visit("?view=play&board=9x7", async (you) => {
      await you.sees("Exact values are out of reach here.");
      await you.press("Hide", "Column 5");
      await you.sees("is not proven.", ".remark");
      assert.deepEqual(await you.attributes("[data-mark]", "data-mark"), ["unproven"]);
    }),
  );
}
