import assert from "node:assert/strict";
import { it } from "node:test";
import { api, inAddress, press, stonesIn, until, visit } from "./rig.js";

/** @typedef {import("./rig.js").Page} Page */

const threeAway = "/slide?position=OOBB/BWWB/WWBB/BWWW";

/** @param {Page} page @param {number} row @param {number} column */
const cell = (page, row, column) => page.getByRole("gridcell", { name: `row ${row}, column ${column}` });

/** @param {Page} page @param {number} made @param {number | string} needed */
const tallies = (page, made, needed) =>
  until(() => page.locator(".tallies dd").allTextContents(), [`${made}`, `${needed}`]);

/** @param {Page} page @param {number} row @param {number} column */
async function centre(page, row, column) {
  const box = await cell(page, row, column).boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Its own times make it quick enough for a fling, however busy the machine is.
 * @param {Page} page @param {{x: number, y: number}} from @param {{x: number, y: number}} to
 */
async function swipe(page, from, to) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000;
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {(typeof from)[]} touchPoints */
  const touch = (type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += 0.005) });
  await touch("touchStart", from);
  for (const part of [0.25, 0.5, 0.75, 1]) {
    await touch("touchMove", { x: from.x + (to.x - from.x) * part, y: from.y + (to.y - from.y) * part });
  }
  await touch("touchEnd");
}

export function slideSuite() {
  it("is played by clicks, drags and keys, in turn, with undo and a hint", () =>
    visit(threeAway, async (page) => {
      await tallies(page, 0, 3);
      await cell(page, 3, 2).click();
      await tallies(page, 1, 2);
      await cell(page, 3, 3).click();
      await page.getByText("That stone cannot move now.").waitFor();

      await cell(page, 3, 1).click();
      await page.getByText("Now choose an empty cell").waitFor();
      await cell(page, 4, 1).click();
      await tallies(page, 2, 1);
      await page.keyboard.press("u");
      await tallies(page, 1, 2);
      await cell(page, 3, 1).dragTo(cell(page, 4, 1));
      await tallies(page, 2, 1);
      await cell(page, 4, 1).press("Enter");
      await page.getByText("That stone cannot move now.").waitFor();

      await page.reload();
      await press(page, "Hint");
      await page.getByText("Slide row 3, column 3 to row 3, column 2.").waitFor();
      await cell(page, 3, 3).press("Shift+ArrowLeft");
      await page.getByText("A line in 3 moves. That is the fewest possible.").waitFor();
      assert.equal(await page.locator(".stage [data-line]").count(), 4);
    }));

  it("is played by taps and swipes on a phone", () =>
    visit(
      threeAway,
      async (page) => {
        await cell(page, 3, 2).tap();
        await tallies(page, 1, 2);
        await swipe(page, await centre(page, 3, 1), await centre(page, 4, 1));
        await tallies(page, 2, 1);
        await page.getByRole("button", { name: "Undo" }).tap();
        await tallies(page, 1, 2);
        await swipe(page, await centre(page, 3, 1), await centre(page, 4, 1));
        await tallies(page, 2, 1);
        await cell(page, 3, 3).tap();
        await tallies(page, 3, 0);
      },
      { hasTouch: true, viewport: { width: 360, height: 740 } },
    ));

  it("shows the family, and plays a shortest solution to its end", () =>
    visit(
      threeAway,
      async (page) => {
        await until(() => page.locator(".histogram .current").allTextContents(), ["374,512this board"]);
        await press(page, "Watch");
        await page.getByText("A line in 3 moves.").waitFor();
        await page.locator(".thumbnail").first().click();
        await tallies(page, 0, 7);
      },
      { reducedMotion: "no-preference" },
    ));

  it("takes a painted board, a pasted one and a puzzle of a given distance", () =>
    visit("/slide?position=BOO/OOW&connect=2", async (page) => {
      await tallies(page, 0, "None");
      await page.getByRole("radio", { name: "Paint" }).check();
      await cell(page, 1, 2).click();
      assert.equal(inAddress(page, "position"), "BOO/OBW");
      await tallies(page, 0, 0);

      await page.getByRole("spinbutton", { name: "In a row" }).fill("4");
      await page.getByRole("textbox").fill("b w b .\nw b w b\nＢＷＢＷ\nw,b,w,0\n");
      await press(page, "Load");
      await tallies(page, 0, 5);
      assert.equal(await stonesIn(page, ".stage"), "BWBOWBWBBWBWWBWO");

      await press(page, "New puzzle");
      await tallies(page, 0, 6);
      assert.equal((await api(`shortest?position=${inAddress(page, "position")}`)).distance, 6);
      await page.getByRole("spinbutton", { name: "Distance" }).fill("8");
      await press(page, "New puzzle");
      await page.getByText("No board of this family has that distance.").waitFor();
    }));
}
