// Work that is slow, stopped, refused or lost.
import assert from "node:assert/strict";
import { visit } from "./rig.js";
import { mainPath, otherPath } from "./select.js";
import { line, withServer } from "./site.js";
import { until } from "./until.js";

/** @param {RegExp} pattern */
const timesAsked = (pattern) => line.asked.filter(({ url }) => pattern.test(url)).length;

export function workSuite() {
  otherPath(
    "restarts only what a change affects, and one Cancel stops it all",
    () =>
      visit(
        "?board=3x3&connect=3&first=each",
        async (you) => {
          await you.settle();
          line.slow = /3x4/;
          await you.type("Rows", "4");
          await you.sees("Black starts in column 1", ".dock");
          await you.press("中文", "English", "Count", "Black");
          await until(() => timesAsked(/3x4.*outcome=black/), 1);
          assert.equal(timesAsked(/3x4.*by=stones/), 1);
          await until(() => line.open().length, 2);

          const { x, y } = await you.find("Cancel");
          await you.page.mouse.click(x, y, { count: 2 });
          await you.isShown("#stopped");
          await until(line.open, []);
          assert.equal(timesAsked(/3x4/), 3);
          line.release();
          await you.press("Resume");
          await until(async () => (await you.texts(".heat-card .command code > span")).length, 3);
          assert.equal(await you.page.evaluate(() => document.activeElement?.tagName), "MAIN");
        },
        { phone: true },
      ),
    withServer,
  );

  otherPath(
    "lets the computer move while a field is typed in, and the reader move for it after Cancel",
    () =>
      visit("?view=play&board=4x4&connect=3", async (you) => {
        line.slow = /move/;
        await you.press("Column 1");
        await you.sees("The computer is thinking");
        await you.press("Hide", "Cancel", "Column 4", "Column 1");
        assert.equal(await you.inAddress("moves"), "141");
        await you.type("Rows", "");
        await until(() => timesAsked(/move/), 2);
        line.release();
        await until(async () => (await you.inAddress("moves"))?.length, 4);
        assert.deepEqual(await you.fields(), ["4", "", "3"]);
        await you.keys("4");
        assert.equal((await you.inAddress("moves"))?.length, 4);
      }),
    withServer,
  );

  mainPath(
    "says in view that the server is gone, and goes on when it is back",
    () =>
      visit(
        "?view=slide&position=BOW/WOB/BWW&connect=3",
        async (you) => {
          await you.settle();
          line.lost = true;
          await you.press("row 3, column 1");
          await you.sees("The server does not answer.", ".dock");
          assert.ok(await you.inView(".dock"));
          assert.deepEqual(await you.texts("#puzzle [aria-disabled]"), ["Hint", "Watch"]);
          line.release();
          await you.press("Try again");
          await until(() => you.texts("#puzzle [aria-disabled], .dock"), []);
        },
        { phone: true },
      ),
    withServer,
  );

  otherPath("shows real progress in Chinese, and stops when the view is left", () =>
    visit(
      "?board=7x6",
      async (you) => {
        await you.sees("秒", ".dock");
        assert.doesNotMatch(String(await you.texts(".dock")), /[a-z]{3}/i);
        await you.press("Connect3");
        await you.settle();
        await until(line.open, []);
      },
      { language: "zh-CN" },
    ),
  );

  otherPath("refuses what can never fit once, in view, with its command and no offer to try again", () =>
    visit(
      "?board=12x12&connect=4&first=each",
      async (you) => {
        await you.sees("inarow count --board 12x12", ".refusal .command");
        assert.ok(await you.inView(".refusal p"));
        assert.doesNotMatch(String(await you.texts(".refusal p")), /--|\/|spill/);
        assert.equal((await you.texts(".refusal")).length, 1);
        await you.settle();
        assert.deepEqual(await you.texts(".map, .dock"), []);
        await you.open(`?view=slide&position=BBBBWWWW${"/BWOOOOOO".repeat(7)}`);
        await you.sees("inarow survey", ".family-card .refusal");
        assert.deepEqual(await you.texts(".family-card > div > button"), []);
      },
      { phone: true },
    ),
  );
}
