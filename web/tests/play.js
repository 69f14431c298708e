import assert from "node:assert/strict";
import { it } from "node:test";
import { api, inAddress, press, stonesIn, until, visit } from "./rig.js";

/** @param {import("./rig.js").Page} page */
const columnLabels = (page) =>
  page.locator(".column").evaluateAll((buttons) => buttons.map((one) => one.getAttribute("aria-label")));

const longJobs = async () => (await api("status")).long_jobs;

export function playSuite() {
  it("opens with the value of every column", () =>
    visit("/play", async (page) => {
      await page.getByText("With perfect play it is a draw.").waitFor();
      assert.equal(await page.locator(".column:not([data-value='unknown'])").count(), 5);
    }));

  it("marks wins and losses, and punishes a mistake", () =>
    visit("/play?board=4x4&connect=3&moves=22", async (page) => {
      const values = [
        "Column 1, Loss in 10",
        "Column 2, Win in 13",
        "Column 3, Win in 3, best",
        "Column 4, Loss in 12",
      ];
      await until(() => columnLabels(page), values);
      await page.getByRole("button", { name: "Column 1" }).click();
      await page.getByText("With perfect play White wins in 8 moves.").waitFor();
      await press(page, "Undo");
      await until(() => columnLabels(page), values);

      await page.getByRole("button", { name: "Column 2" }).press("ArrowRight");
      await page.keyboard.press("Enter");
      await page
        .getByRole("button", { name: /Win in 1, best/ })
        .first()
        .click();
      await page.getByText("Black wins", { exact: true }).waitFor();
      assert.equal(await page.locator(".drop [data-line]").count(), 3);
      assert.equal(inAddress(page, "moves")?.length, 5);
    }));

  it("lets the computer start, and refuses a game that went on after a win", () =>
    visit("/play?board=4x4&connect=3&computer=black&moves=121212", async (page) => {
      await page.getByRole("alert").getByText("moves=121212").waitFor();
      await page.getByText("White to move").waitFor();
      assert.equal((await stonesIn(page, ".drop")).replaceAll("O", ""), "B");
    }));

  it("shows progress, and stops the work on Cancel, on leaving the view and on closing the page", () =>
    visit("/play?board=9x7", async (page) => {
      await page.getByRole("progressbar").waitFor();
      await page.locator(".working .detail", { hasText: /\d+ s/ }).waitFor();
      for (const [stop, restart] of [
        [() => press(page, "Cancel"), () => press(page, "Try again")],
        [() => page.getByRole("link", { name: "Slide" }).click(), () => page.goBack()],
        [() => page.close()],
      ]) {
        await until(longJobs, 1);
        await stop?.();
        await until(longJobs, 0);
        await restart?.();
      }
    }));
}
