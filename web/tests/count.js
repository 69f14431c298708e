import assert from "node:assert/strict";
import { visit } from "./rig.js";
import { mainPath, otherPath } from "./select.js";
import { outputOf } from "./site.js";
import { until } from "./until.js";

/** The count of row 2, column 3 after a first stone in column 2. */
const sampleCell = "#map-2 [role=row]:nth-child(3) :nth-child(3)";

export function countSuite() {
  mainPath("opens on the Connect3 table, as its commands print it, and a preset restores all of it", () =>
    visit("", async (you) => {
      await you.press("Connect3");
      await you.settle();
      const commands = await you.texts(".heat-card .command code > span");
      assert.equal(commands.length, 4);
      for (const [index, command] of commands.entries()) {
        const counts = outputOf(command).rows.map((/** @type {any} */ row) => row.count);
        const topRowFirst = [12, 8, 4, 0].flatMap((start) => counts.slice(start, start + 4));
        assert.deepEqual(await you.texts(`#map-${index + 1} .cell`), topRowFirst);
      }
      await you.sees("41,750 positions in all", ".total");
      const totals = outputOf("inarow count --board 4x4 --connect 3 --by stones").rows;
      assert.deepEqual(
        (await you.texts(".layers td:nth-child(2)")).map((total) => total.replace(",", "")),
        totals.map((/** @type {any} */ row) => row.count),
      );

      await you.press("Black");
      await until(() => you.texts(sampleCell), ["741"]);
      await you.press("Connect3");
      await until(() => you.texts(sampleCell), ["516"]);
    }),
  );

  mainPath("brings a cell's boards into view on a phone, and keeps the replay in the address", () =>
    visit(
      "?board=4x4&connect=3&first=2",
      async (you) => {
        await you.press("row 2, column 3: 516 boards");
        await you.settle();
        await you.isShown("#examples");
        await you.sees("from the 516 boards ending in row 2, column 3");
        await you.press(".thumbnail:nth-child(2)");
        await until(async () => Number((await you.inAddress("at")) ?? 99) > 0);
        await you.page.focus("[type=range]");
        await you.keys("End");
        assert.equal(await you.stones(".replay"), await you.stones(".thumbnail:nth-child(2)"));
        await you.keys("ArrowLeft");
        const lastButOne = await you.stones(".replay");
        assert.equal(lastButOne[10], "O");
        await you.page.reload();
        await until(() => you.stones(".replay"), lastButOne);

        const first = await you.stones(".thumbnails");
        await you.press("Draw again");
        await you.settle();
        assert.notEqual(await you.stones(".thumbnails"), first);
        await you.travel(-1);
        await until(() => you.stones(".thumbnails"), first);
      },
      { phone: true },
    ),
  );

  otherPath("answers what is typed, takes the first click after it, and shows a lone board once", () =>
    visit("?board=3x3&connect=3&first=3", async (you) => {
      await you.type("Columns", "2");
      await you.press("Black");
      // Black wins only by filling a column, while White has two stones in the other.
      await until(() => you.texts(".heat .cell"), ["1", "1", "0", "0", "0", "0"]);
      await you.type("Rows", "4");
      await you.press("row 3, column 1");
      assert.deepEqual([await you.inAddress("board"), await you.inAddress("cell")], ["2x4", "3,1"]);
      await you.type("Rows", "3");
      await you.press("row 3, column 1");
      await you.sees("The only board ending in row 3, column 1.");
      assert.equal((await you.texts(".thumbnail")).length, 1);
      await you.page.focus("[aria-selected=true]");
      await you.keys("ArrowDown", "Enter");
      await you.sees("No such game ends in row 2, column 1.");
    }),
  );

  otherPath("takes the gravity away, and counts the positions, games and odds of tic-tac-toe", () =>
    visit("?board=3x3&connect=3&first=2", async (you) => {
      await you.press("Off");
      await you.sees("5,478 positions in all");
      assert.deepEqual(await you.texts("select, .games"), []);
      await you.press("Tic-tac-toe");
      await you.sees("Black wins131,18458.49% 737/1260", ".games");
      await you.sees("All255,168", ".games");
      await you.press("row 3, column 1");
      await you.settle();
      await you.page.reload();
      await you.settle();
      assert.equal(await you.stones(".replay"), await you.stones(".thumbnail:first-child"));
      assert.equal((await you.stones(".replay"))[0], "B");
      await you.press("On");
      await you.sees("694 positions in all");
      await you.sees("18851/34992", ".games");
      assert.equal(await you.inAddress("gravity"), null);
    }),
  );

  otherPath("gives long figures room on a phone", () =>
    visit(
      "?board=9x2&connect=3&first=1",
      async (you) => {
        await you.settle();
        await you.press("The exact numbers");
        await you.sees("positions", ".total");
        const cut = await you.page.$$eval(
          ".heat .cell, .card",
          (all) => all.filter((one) => one.scrollWidth > one.clientWidth).length,
        );
        assert.equal(cut, 0);

        for (const board of ["20x1", "12x2"]) {
          await you.open(`?board=${board}&connect=20`);
          await you.settle();
          await you.press("The exact numbers");
          const broken = await you.page.$$eval(".total strong, .layers td", (all) =>
            all.flatMap((holder) => {
              const parts = [...holder.querySelectorAll(".figure")];
              const range = new Range();
              const isWhole = (/** @type {Element} */ part) => {
                range.selectNodeContents(part);
                return (
                  range.getClientRects().length === 1 && range.getBoundingClientRect().right < innerWidth
                );
              };
              return parts.length > 0 && parts.every(isWhole) ? [] : [holder.textContent];
            }),
          );
          assert.deepEqual(broken, []);
        }
      },
      { phone: true },
    ),
  );
}
