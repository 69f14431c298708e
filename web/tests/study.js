// "Why?", and trying a blunder again.
import assert from "node:assert/strict";
import { visit } from "./rig.js";
import { mainPath, otherPath } from "./select.js";
import { outputOf } from "./site.js";
import { until } from "./until.js";

/** @typedef {import("./rig.js").Visitor} Visitor */

/** Each threat on the board as "cell player playable". @param {Visitor} you */
const threatsDrawn = (you) =>
  you.page.$$eval("#table .cell", (cells) =>
    cells.flatMap((cell, index) => {
      const { player, playable } =
        /** @type {HTMLElement | null} */ (cell.querySelector(".threat"))?.dataset ?? {};
      const players = player === "both" ? ["black", "white"] : [player].filter(Boolean);
      return players.map((one) => `${index} ${one} ${playable !== undefined}`);
    }),
  );

export function studySuite() {
  mainPath(
    "draws the threats, and steps through a line by pointer and by key without disturbing the game",
    () =>
      visit(
        "?view=play&board=4x4&connect=3&moves=223&computer=black",
        async (you) => {
          const game = await you.stones(".drop");
          await you.press("Why?");
          await until(() => threatsDrawn(you), ["12 black true", "15 black true"]);
          await you.sees("row 1, column 4", ".threats");
          await you.press("Show the line, Column 1");
          await you.settle();
          await you.isShown("#table");
          await you.sees("White plays column 1. Black can make a line in column 4.", ".remark");
          assert.deepEqual(await threatsDrawn(you), ["6 white false", "15 black true"]);
          await you.keys("ArrowRight");
          await you.sees("Black plays column 4. That makes a line.", ".remark");
          assert.deepEqual(await you.attributes("[data-number]", "data-number"), ["1", "2"]);
          await you.press("Back along the line", "Back along the line");
          await until(() => you.stones(".drop"), game);
          await you.keys("ArrowRight", "Escape");
          await you.sees("Your move");
          assert.deepEqual([await you.stones(".drop"), await you.inAddress("moves")], [game, "223"]);
        },
        { phone: true },
      ),
  );

  mainPath("lets each blunder be tried again, and keeps the game", () =>
    visit("?view=play&gravity=off&moves=b2,a2,c2,a1,b1&computer=nobody&review=on", async (you) => {
      await you.press("Try it again, Move 2");
      await you.sees("At move 2, White played a2.", ".remark");
      assert.deepEqual(await you.texts("#table [data-value], .finding"), []);
      await you.press("b1");
      await you.sees("That turns a draw into a loss.", ".remark");
      await you.press("Once more", "a1");
      await you.sees("That keeps the draw.", ".remark");
      assert.equal(await you.stones("#cells"), "OOOOBOWOO");
      await you.press("Next blunder");
      await you.sees("At move 3, Black played c2.", ".remark");
      await you.settle();
      await you.press("The answer");
      await you.sees("The line: 1 of", ".message");
      await you.press("Back to the game", "To the end");
      assert.equal(await you.inAddress("moves"), "b2,a2,c2,a1,b1");
      assert.equal(await you.stones("#cells"), "OOOWBBWBO");
    }),
  );

  otherPath("praises no move in a position that was lost already", () =>
    visit(
      "?view=play&gravity=off&moves=b2,a2,a1,c3&at=3&computer=nobody&study=retry&move=c3",
      async (you) => {
        await you.settle();
        await you.sees("Every move loses here.", ".remark");
        await you.sees("Not that one", ".message");
      },
    ),
  );

  otherPath("shows the program's threats and reasons, in both languages", () =>
    visit("?view=play", async (you) => {
      const games = [
        ["board=5x4&connect=4&moves=33442", 5, 4],
        ["board=5x4&connect=3&moves=12125", 5, 4],
        ["moves=4444443333335556", 7, 6],
        ["gravity=off&moves=b2,a2,a1,c3,c1", 3, 3],
      ];
      for (const [game, width, height] of games) {
        await you.open(`?view=play&${game}&computer=nobody&values=off&study=why&lang=en`);
        await you.settle();
        const [command = ""] = await you.texts(".why-card .command code > span");
        const { threats, rows } = outputOf(command);
        const cellOf = (/** @type {any} */ { row, column }) =>
          (Number(height) - row) * Number(width) + column - 1;
        assert.deepEqual(
          (await threatsDrawn(you)).sort(),
          threats
            .map((/** @type {any} */ threat) => `${cellOf(threat)} ${threat.player} ${threat.playable}`)
            .sort(),
        );
        const english = await you.texts(".reasons .reason");
        assert.equal(english.filter(Boolean).length, rows.length);
        await you.open(`?view=play&${game}&computer=nobody&values=off&study=why&lang=zh`);
        await you.settle();
        const chinese = await you.texts(".reasons .reason");
        assert.equal(
          chinese.filter((words) => /\p{Script=Han}/u.test(words) && !/[a-z]{3}/.test(words)).length,
          rows.length,
        );
      }
    }),
  );

  otherPath("says why of a blunder in a review, and holds the computer back while a line is on show", () =>
    visit("?view=play&board=4x4&connect=3&moves=221&review=on", async (you) => {
      await you.press("Why?, Move 3");
      await you.sees("Black plays column 1.", ".remark");
      await you.settle();
      const [reason = ""] = await you.texts(".caption p");
      assert.ok(reason.length > 0);
      await you.sees(reason, ".blunders");
      await you.press("Review");
      await you.page.reload();
      await you.sees("The line: 1 of", ".message");
      await you.settle();
      assert.equal(await you.inAddress("moves"), "221");
    }),
  );
}
