// The one tab that serves every visit, since a new one costs more than most tests.
import { launch } from "puppeteer-core";
import { patienceMs } from "./until.js";
import { launchWebKit } from "./webkit.js";

export const browserName = process.env.INAROW_BROWSER ?? "chromium";

const executablePath = process.env.INAROW_BROWSER_PATH ?? "";
const chromiumFlags = [
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  "--disable-gpu",
  "--disable-features=BackForwardCache,RenderDocument",
  "--disable-quic",
  "--disable-component-update",
  "--force-prefers-reduced-motion",
];

async function launchWithPuppeteer() {
  const isFirefox = browserName === "firefox";
  const browser = await launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath,
    headless: executablePath.endsWith("shell") ? "shell" : true,
    timeout: patienceMs,
    args: isFirefox ? [] : chromiumFlags,
    // Following each request costs more than serving it.
    networkEnabled: isFirefox,
    extraPrefsFirefox: { "ui.prefersReducedMotion": 1 },
  });
  // Firefox's first tab leaves the focus in the address bar, and Enter then presses no button.
  const page = (!isFirefox && (await browser.pages())[0]) || (await browser.newPage());
  page.setDefaultTimeout(patienceMs);
  return { page, close: () => browser.close() };
}

export const { page: tab, close: closeBrowser } = await (browserName === "webkit"
  ? launchWebKit(executablePath, patienceMs)
  : launchWithPuppeteer());
