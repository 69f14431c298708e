import assert from "node:assert/strict";
import { it } from "node:test";
import { inAddress, outputOf, press, stonesIn, until, visit } from "./rig.js";

/** @param {import("./rig.js").Page} page @param {string} map @param {string} name */
const cellOf = (page, map, name) => page.getByRole("grid", { name: map }).getByRole("gridcell", { name });

export function countSuite() {
  it("opens on the whole Connect3 table, as its commands print it", () =>
    visit("/", async (page) => {
      const commands = page.locator(".heat-card .command code > span");
      await until(() => commands.count(), 4);
      assert.equal(await cellOf(page, "column 2", "row 2, column 3").textContent(), "516");
      assert.equal(await cellOf(page, "column 3", "row 4, column 4").textContent(), "177");
      for (const [index, command] of (await commands.allTextContents()).entries()) {
        const counts = JSON.parse(outputOf(`${command} --format json`)).rows.map(
          (/** @type {any} */ row) => row.count,
        );
        const topRowFirst = [12, 8, 4, 0].flatMap((start) => counts.slice(start, start + 4));
        assert.deepEqual(
          await page.locator(".heat").nth(index).locator(".cell").allTextContents(),
          topRowFirst,
        );
      }
      await page.getByText("41,750 positions in all.").waitFor();
      assert.equal(await page.locator(".stacks > div").count(), 17);
    }));

  it("draws boards for a cell, replays one, and shows the same again from its address", () =>
    visit("/count?board=4x4&connect=3&first=2", async (page) => {
      await cellOf(page, "column 2", "row 2, column 3: 516 boards").click();
      await page.getByText("from the 516 boards ending in row 2, column 3").waitFor();
      const thumbnails = page.locator(".thumbnail");
      // The replay goes by a clock that stands still, or it could end before Pause is pressed.
      await page.clock.pauseAt(Date.now() + 3_600_000);
      await thumbnails.nth(1).click();
      await page.clock.runFor(500);
      await press(page, "Pause");
      await page.clock.runFor(1000);
      assert.equal(await stonesIn(page, ".replay"), "OOOOOOOOOOOOOBOO");
      const slider = page.getByRole("slider");
      await slider.press("End");
      await slider.press("ArrowLeft");
      assert.equal((await stonesIn(page, ".replay"))[10], "O");
      await press(page, "Replay");
      await page.clock.runFor(500);
      assert.equal(await stonesIn(page, ".replay"), await stonesIn(page, ".thumbnail:nth-child(2)"));
      assert.equal((await stonesIn(page, ".replay"))[10], "W");

      const first = await stonesIn(page, ".thumbnails");
      await press(page, "Draw again");
      await until(() => thumbnails.count(), 6);
      const second = await stonesIn(page, ".thumbnails");
      assert.notEqual(second, first);
      await page.reload();
      await until(() => stonesIn(page, ".thumbnails"), second);
    }));

  it("gives long figures room", () =>
    visit(
      "/count?board=9x3&connect=3&first=1",
      async (page) => {
        await page.locator(".heat-card .command").waitFor();
        const clipped = await page
          .locator(".heat .cell")
          .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length);
        assert.equal(clipped, 0);
      },
      { viewport: { width: 320, height: 640 } },
    ));

  it("follows its settings, by keyboard too", () =>
    visit("/count?board=3x3&connect=3&first=3", async (page) => {
      await page.getByText("positions after a first stone in column 3").waitFor();
      await page.getByRole("spinbutton", { name: "Columns" }).press("ArrowDown");
      await page.getByRole("radio", { name: "Black" }).check();
      assert.deepEqual(
        ["board", "first", "winner"].map((name) => inAddress(page, name)),
        ["2x3", "any", "black"],
      );
      // Black wins only by filling a column, while White has two stones in the other.
      await until(() => page.locator(".heat .cell").allTextContents(), ["1", "1", "0", "0", "0", "0"]);
      await cellOf(page, "anywhere", "row 3, column 1").press("ArrowDown");
      await page.keyboard.press("Enter");
      await page.getByText("No such game ends in row 2, column 1.").waitFor();
    }));
}
