// What holds for every view: addresses, tabs, languages, themes and screens.
import assert from "node:assert/strict";
import { it } from "node:test";
import axe from "axe-core";
import { until, visit } from "./rig.js";
import { withServer } from "./site.js";

const filledViews = [
  "?board=3x3&connect=3&winner=black&cell=1,1",
  "?view=slide&position=BOW/WOB/BWW&connect=3&moves=0-1",
  "?view=play&board=4x4&connect=3&moves=2214&review=on",
  "?board=3x3&connect=3&gravity=off&games=on",
  "?view=play&gravity=off&moves=b2,a2&review=on",
];

export function frameSuite() {
  it("opens the released addresses", withServer, () =>
    visit("count/?board=3X3&connect=3&%0D%0A%26=%23", async (you) => {
      await you.sees("694 positions in all");
      await you.sees("\r\n&=# This view has no such setting.");
      await you.open("slide?position=BOW/WOB/BWW&connect=3&moves=0-1");
      await you.sees("White to move");
      await you.open("play?board=4x4&connect=3&moves=22&computer=nobody&values=off&lang=zh");
      await you.sees("轮到黑方");
      assert.deepEqual(await you.texts(".complaints"), []);
    }),
  );

  it("says as text what it leaves out of an address and why, until the next step", () =>
    visit("?board=3x3&k=<b id=intruder>&winner=black&winner=white&connect=0", async (you) => {
      assert.deepEqual(await you.texts(".complaints p"), [
        "connect=0 It must be a whole number from 1 to 20.",
        "winner=black&winner=white It is given more than once.",
        "k=<b id=intruder> This view has no such setting.",
      ]);
      await you.press("Black");
      assert.deepEqual(await you.texts(".complaints, #intruder"), []);
    }));

  it("leads each tab back to where its view was left, after Back and after a reload", () =>
    visit("?view=play&board=3x3&connect=3&computer=nobody", async (you) => {
      await you.press("Column 2", "Count");
      await you.type("Columns", "3");
      await you.press("Play", "Column 1");
      await you.travel(-2);
      await you.page.reload();
      assert.deepEqual(await you.fields(), ["3", "4", "3"]);
      await you.press("Play");
      assert.equal(await you.inAddress("moves"), "21");
    }));

  it("takes the reader's language before a link's, and a link's before the browser's", () =>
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
    ));

  it("fits wide and tall boards on a phone", () =>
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
    ));

  it("passes axe in each view, light and dark", () =>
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
    }));
}
