// `npm run screenshot [-- --quick]`: the pictures of the README and the guide, taken from the real page.
import { join } from "node:path";
import { launchBrowser } from "./lib/browser.mjs";
import { build } from "./lib/build.mjs";
import { buildFirstLevel } from "./lib/first-level.mjs";
import { SITE, serve } from "./lib/server.mjs";
import { ROOT } from "./lib/shell.mjs";

await build({ quick: process.argv.includes("--quick") });
const site = await serve(SITE);
const browser = await launchBrowser();
try {
  await take(await openPage(1.5), "page.jpg");
  await takeWatching(await openPage(1));
  await takeComparison(await openPage(1));

  const page = await openPage(1);
  await buildFirstLevel(page, (step) => take(page, `guide-${step}.jpg`));
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.keyboard.press("v");
  await page.keyboard.down("w");
  await page.getByRole("heading", { name: "You reached the exit" }).waitFor();
  await page.keyboard.up("w");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await take(page, "guide-walk.jpg");
} finally {
  await browser.close();
  site.close();
}

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, name: string) => Promise<void>} */
function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** @param {Page} page */
async function takeWatching(page) {
  await page.getByRole("status").getByText("players simulated").waitFor();
  await page.getByRole("tab", { name: "Watch" }).click();
  await press(page, "Watch player 0");
  await page.locator(".mind-marks").waitFor();
  await page.getByLabel("Moment", { exact: true }).fill("31");
  await page.locator('.mind-marks[data-tick="310"]').waitFor();
  await press(page, "Next choice");
  await page.locator('.mind-marks:not([data-tick="310"])').waitFor();
  await take(page, "watching.jpg");
  await page.close();
}

/**
 * Pins the sample's run, deletes a doorway, and shows what that did.
 * @param {Page} page
 */
async function takeComparison(page) {
  await page.getByRole("status").getByText("players simulated").waitFor();
  await press(page, "Pin these results");
  await page.getByRole("tab", { name: "Things" }).click();
  await page
    .getByRole("button", { name: /^Doorway/ })
    .first()
    .click();
  await page.keyboard.press("Delete");
  await page.getByRole("tab", { name: "Playtest" }).click();
  await page.getByText("Real change, over 1").waitFor();
  await take(page, "comparison.jpg");
  await page.close();
}

/** @param {number} deviceScaleFactor */
async function openPage(deviceScaleFactor) {
  // A still replay spares the software renderer.
  const viewport = { width: 1366, height: 768 };
  const page = await browser.newPage({ viewport, deviceScaleFactor, reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  return page;
}

/** @type {(page: Page, name: string) => Promise<void>} */
async function take(page, name) {
  await page.getByRole("status").getByText("players simulated").waitFor();
  await page.locator("canvas[data-settled=true]").waitFor();
  const path = join(ROOT, "docs", "images", name);
  await page.screenshot({ path, quality: 76 });
  console.log(`Wrote ${path}`);
}
