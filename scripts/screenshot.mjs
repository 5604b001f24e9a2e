// `npm run screenshot [-- --quick]`: the README's picture, taken from the real page.
import { join } from "node:path";
import { launchBrowser } from "./lib/browser.mjs";
import { build } from "./lib/build.mjs";
import { SITE, serve } from "./lib/server.mjs";
import { ROOT } from "./lib/shell.mjs";

await build({ quick: process.argv.includes("--quick") });
const site = await serve(SITE);
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, deviceScaleFactor: 1.5 });
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  await page.getByRole("status").getByText("players simulated").waitFor();
  await page.locator("canvas[data-settled=true]").waitFor();
  const path = join(ROOT, "docs", "images", "page.png");
  await page.screenshot({ path });
  console.log(`Wrote ${path}`);
} finally {
  await browser.close();
  site.close();
}
