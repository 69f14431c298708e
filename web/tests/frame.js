// What holds for every view: text stays text, and it works in each language, theme and width.
import assert from "node:assert/strict";
import { it } from "node:test";
import axe from "axe-core";
import { inAddress, origin, press, until, visit } from "./rig.js";

/** Each view, with what it shows last. */
const filledViews = {
  "/count?cell=2,3,2": ".replay",
  "/slide?moves=2-3": ".histogram .current",
  "/play?board=4x4&connect=3&moves=22": "[data-best]",
};

export function frameSuite() {
  it("keeps text from the address and from the user as text", () =>
    visit("/slide", async (page) => {
      const markup = "<b id=intruder>bold</b>";
      await page.getByRole("textbox").fill(markup);
      await press(page, "Load");
      await page.getByRole("alert").getByText("line 1, column 1").waitFor();
      const views = {
        count: ["board", "connect", "first", "winner", "cell", "seed"],
        slide: ["position", "connect", "moves"],
        play: ["board", "moves", "computer"],
      };
      for (const [view, names] of Object.entries(views)) {
        await page.goto(`${origin}/${view}?${new URLSearchParams(names.map((name) => [name, markup]))}`);
        const shown = await page.locator("[role=alert] code").allTextContents();
        assert.deepEqual(shown.sort(), names.map((name) => `${name}=${markup}`).sort());
        assert.equal(await page.locator("#intruder").count(), 0);
      }
    }));

  it("reports the parts of an address that it does not use", () =>
    visit("/count?board=3x3&k=3&winner=black&winner=white&cell=1,1,2&lang=en", async (page) => {
      const shown = await page.locator("[role=alert] code").allTextContents();
      assert.deepEqual(shown, ["k=3", "winner=black", "winner=white", "cell=1,1,2"]);
    }));

  it("leaves the address alone when a view is left in the middle of typing", () =>
    visit("/play?board=3x3", async (page) => {
      await page.getByRole("link", { name: "Count" }).click();
      await page.getByRole("spinbutton", { name: "Columns" }).fill("5");
      await page.goBack();
      await page.getByRole("heading", { name: "Against perfect play" }).waitFor();
      assert.equal(await page.evaluate(() => location.pathname), "/play");
    }));

  it("follows the browser's language and theme, and remembers a change", () =>
    visit(
      "/slide?moves=2-3",
      async (page) => {
        const settings = () =>
          page.evaluate(() => [document.documentElement.lang, document.documentElement.dataset.theme]);
        assert.deepEqual(await settings(), ["zh-Hans", "dark"]);
        await page.getByText("轮到白方").waitFor();
        assert.equal(inAddress(page, "lang"), "zh");
        await press(page, "English");
        await press(page, "Switch between light and dark");
        await page.reload();
        await page.getByText("White to move").waitFor();
        assert.deepEqual(await settings(), ["en", "light"]);
      },
      { locale: "zh-CN", colorScheme: "dark" },
    ));

  it("says so when the server does not answer, and tries again", () =>
    visit("/play?board=4x4", async (page) => {
      await page.getByText("it is a draw").waitFor();
      await page.context().setOffline(true);
      await page.getByRole("button", { name: "Column 1" }).click();
      await page.getByText("The server does not answer.").waitFor();
      await page.context().setOffline(false);
      await press(page, "Try again");
      await until(() => inAddress(page, "moves")?.length, 2);
    }));

  for (const [colorScheme, locale, width] of /** @type {const} */ ([
    ["light", "en", 1280],
    ["dark", "zh", 320],
  ])) {
    it(`passes axe and fits ${width} pixels, ${colorScheme}, in ${locale}`, () =>
      visit(
        "/slide",
        async (page) => {
          for (const [path, last] of Object.entries(filledViews)) {
            await page.goto(origin + path);
            await page.locator(last).waitFor();
            await page.evaluate(axe.source);
            /** @type {import("axe-core").AxeResults} */
            const { violations } = await page.evaluate(
              "axe.run({ resultTypes: ['violations'], preload: false })",
            );
            assert.deepEqual(
              violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
              [],
            );
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, path);
          }
        },
        { colorScheme, locale, viewport: { width, height: 800 } },
      ));
  }
}
