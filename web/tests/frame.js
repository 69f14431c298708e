// What holds for every view: addresses, tabs, languages, themes and screens.
import assert from "node:assert/strict";
import axe from "axe-core";
import { visit } from "./rig.js";
import { mainPath, otherPath } from "./select.js";
import { line, openPort, withServer } from "./site.js";
import { until } from "./until.js";

const filledViews = [
  "?board=3x3&connect=3&winner=black&cell=1,1",
  "?view=slide&position=BOW/WOB/BWW&connect=3&moves=0-1",
  "?view=play&board=4x4&connect=3&moves=2214&review=on",
  "?board=3x3&connect=3&gravity=off&games=on",
  "?view=play&gravity=off&moves=b2,a2&review=on",
  "?view=play&board=4x4&connect=3&moves=223&computer=black&study=why&move=1",
  "?view=play&gravity=off&moves=b2,a2&at=1&review=on&study=retry",
];

export function frameSuite() {
  mainPath("opens on a game that is ready for a move, whatever a site adds to the link", () =>
    visit(
      "?fbclid=IwAR0&utm_source=x",
      async (you) => {
        await you.sees("Your move", ".message");
        assert.ok(await you.inView("#table"));
        assert.deepEqual(await you.texts(".complaints"), []);
        await you.press("Column 4");
        await until(async () => (await you.inAddress("moves"))?.length, 2);
        await you.press("Slide4");
        await until(() => you.texts(".tallies dd"), ["0", "5"]);
      },
      { phone: true },
    ),
  );

  otherPath("undoes more steps than a browser's history holds, after a reload too", () =>
    visit("?view=play&board=4x4&moves=1&computer=nobody&values=off", async (you) => {
      /** @param {string[]} labels @param {number} times */
      const click = (labels, times) =>
        you.page.evaluate(
          async (names, rounds) => {
            for (let round = 0; round < rounds; round++) {
              for (const name of names) {
                /** @type {HTMLElement} */ (document.querySelector(`[aria-label="${name}"]`)).click();
                await Promise.resolve();
              }
            }
          },
          labels,
          times,
        );
      await you.press("Column 2");
      await click(["Step back", "Step forward"], 35);
      await you.page.reload();
      await click(["Undo"], 70);
      assert.equal(await you.inAddress("moves"), "12");
      await you.press("Undo");
      assert.equal(await you.inAddress("moves"), "1");
      assert.deepEqual(await you.attributes("header [aria-disabled]", "aria-label"), ["Undo"]);
      await you.travel(-1);
      assert.equal(await you.inAddress("moves"), "12");
    }),
  );

  otherPath("says so if one of its files does not load, and tries again", () =>
    visit("?board=2x2", async (you) => {
      line.missing = /status\.js/;
      await you.page.goto(`${await openPort()}?board=3x3&connect=3`);
      await until(
        () => you.page.$eval(".unloaded", (words) => getComputedStyle(words).visibility),
        "visible",
      );
      await you.page.evaluate(() => sessionStorage.removeItem("fault"));
      line.release();
      await Promise.all([you.page.waitForNavigation(), you.press("Try again")]);
      await you.sees("694 positions in all");
      assert.deepEqual(await you.texts(".unloaded"), []);
    }),
  );

  otherPath("takes 3x3 without gravity for tic-tac-toe, and says when no line fits", () =>
    visit("?board=3x3&gravity=off&conect=2", async (you) => {
      await you.sees("5,478 positions in all");
      await you.sees("conect=2 This view has no such setting.");
      await you.open("?view=play&board=3x3");
      await you.sees("No line of 4 fits on 3×3.", ".remark");
      await you.press("Off");
      await until(you.fields, ["3", "3", "3"]);
    }),
  );

  otherPath(
    "opens the released addresses",
    () =>
      visit("count/?board=3X3&connect=3&k=%0D%0A%26%23", async (you) => {
        await you.sees("694 positions in all");
        await you.sees("k=\r\n&# This view has no such setting.");
        await you.open("slide?position=BOW/WOB/BWW&connect=3&moves=0-1");
        await you.sees("White to move");
        await you.open("play?board=4x4&connect=3&moves=22&computer=nobody&values=off&lang=zh");
        await you.sees("轮到黑方");
        assert.deepEqual(await you.texts(".complaints"), []);
      }),
    withServer,
  );

  otherPath("says as text what it leaves out of an address and why, until the next step", () =>
    visit("?board=3x3&k=<b id=intruder>&winner=black&winner=white&connect=0", async (you) => {
      assert.deepEqual(await you.texts(".complaints p"), [
        "connect=0 It must be a whole number from 1 to 20.",
        "winner=black&winner=white It is given more than once.",
        "k=<b id=intruder> This view has no such setting.",
      ]);
      await you.press("Black");
      assert.deepEqual(await you.texts(".complaints, #intruder"), []);
    }),
  );

  otherPath("leads each tab back to where its view was left, after Back and after a reload", () =>
    visit("?view=play&board=3x3&connect=3&computer=nobody", async (you) => {
      await you.press("Column 2", "Count");
      await you.type("Columns", "3");
      await you.press("Play", "Column 1");
      await you.travel(-2);
      await you.page.reload();
      assert.deepEqual(await you.fields(), ["3", "4", "3"]);
      await you.press("Play");
      assert.equal(await you.inAddress("moves"), "21");
    }),
  );

  mainPath("takes the reader's language before a link's, and a link's before the browser's", () =>
    visit(
      "?board=2x2",
      async (you) => {
        await you.sees("对局在哪里结束");
        assert.equal(await you.inAddress("lang"), null);
        await you.open("?board=2x2&lang=en");
        await you.press("Black");
        await you.page.reload();
        await you.press("中文", "English", "Switch between light and dark");
        await you.open("?board=2x2&lang=zh");
        await you.sees("Where games end");
        assert.deepEqual(await you.attributes("html", "data-theme"), ["dark"]);
      },
      { language: "zh-CN" },
    ),
  );

  otherPath("fits wide and tall boards on a phone", () =>
    visit(
      "?view=play&board=10x4&moves=7,7,8,8,9,9,10",
      async (you) => {
        assert.ok(await you.inView("#table"));
        await you.open("?view=play&board=2x12&values=off");
        assert.ok(await you.inView("#table"));
        await you.open(`?view=slide&position=BW${"/OO".repeat(11)}`);
        await you.press("Paint");
        await you.isShown("#puzzle");
      },
      { phone: true },
    ),
  );

  otherPath("passes axe in each view, light and dark", () =>
    visit(filledViews[0] ?? "", async (you) => {
      for (const [index, address] of filledViews.entries()) {
        if (index > 0) await you.open(address);
        await you.settle();
        await you.page.evaluate(axe.source);
        for (const runOnly of [undefined, "color-contrast"]) {
          const options = JSON.stringify({ resultTypes: ["violations"], preload: false, runOnly });
          const found = `axe.run(${options}).then(({ violations }) => violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + html)))`;
          assert.deepEqual(await you.page.evaluate(found), []);
          await you.press("Switch between light and dark");
        }
      }
      await until(() => you.attributes("html", "data-theme"), ["light"]);
    }),
  );
}
