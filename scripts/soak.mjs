// `node scripts/soak.mjs [MINUTES] [SEED]`, after a build: random edits in the page, with a run after each.
// It stops at the first fault, and prints the page's memory whenever it goes back to the level that it began with.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "./lib/browser.mjs";
import { seeded } from "./lib/random.mjs";
import { SITE, serve } from "./lib/server.mjs";
import { fail, output, ROOT } from "./lib/shell.mjs";

const [minutes = 60, seed = 1] = process.argv.slice(2).map(Number);
const EDITS_A_ROUND = 120;
const TOOLS =
  "r d b w s a l c o Shift+D x p e Shift+S k Shift+C z Shift+E Shift+A Shift+W Shift+Z m j v v v v";
const COMMANDS = [
  "Control+z Control+z Control+y Control+d Shift+R Delete Control+g Control+Shift+G Shift+K Shift+L h Shift+H",
  "q i Shift+I ArrowLeft ArrowUp PageUp PageDown Home t y u Shift+U g Shift+G Control+c Control+x Control+v",
].join(" ");
const random = seeded(seed);
const pick = (/** @type {string} */ words) =>
  words.split(" ").at(Math.floor(-random() * words.split(" ").length)) ?? "";
const spot = () => /** @type {const} */ ([200 + 300 * random(), 140 + 260 * random()]);

/** @param {import("playwright-core").Page} page */
async function edit(page) {
  await page.mouse.move(...spot());
  await page.keyboard.press(pick(TOOLS));
  for (let strokes = 1 + Math.floor(3 * random() ** 3); strokes > 0; strokes--) {
    await page.mouse.down();
    if (random() < 0.6) await page.mouse.move(...spot());
    await page.mouse.up();
    await page.mouse.move(...spot());
  }
  await page.keyboard.press("Enter");
  if (random() < 0.6) await page.keyboard.press(pick(COMMANDS));
  if (random() < 0.3) await page.keyboard.press("Escape");
  await page.waitForTimeout(1500 * random());
}

const level = JSON.parse(readFileSync(join(ROOT, "levels", "gatehouse.footfall.json"), "utf8"));
const [site, browser] = await Promise.all([serve(SITE), launchBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 960, height: 540 }, reducedMotion: "reduce" });
  page.on("pageerror", (error) => fail(error.stack ?? error.message));
  await page.goto(site.url);
  const [inPage, inBrowser] = [
    await page.context().newCDPSession(page),
    await browser.newBrowserCDPSession(),
  ];
  console.log("minute,edits,things,script_heap_mb,page_process_mb");
  for (let round = 0; performance.now() < minutes * 60_000; round++) {
    const name = `Round ${round}`;
    const buffer = Buffer.from(JSON.stringify({ ...level, name, run: { agents: 20, time: 60 } }));
    await page
      .locator("#level-file")
      .setInputFiles({ name: "soak.footfall.json", mimeType: "application/json", buffer });
    await page.getByRole("heading", { level: 1, name }).waitFor();
    for (let count = 0; count < EDITS_A_ROUND; count++) {
      await edit(page);
      const text = await page.locator("body").innerText();
      if (text.includes("fault in Footfall")) fail(`Round ${round}, edit ${count}:\n${text}`);
    }
    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
    const { blocks = [], entities = [] } = JSON.parse(readFileSync(await download.path(), "utf8"));
    await inPage.send("HeapProfiler.collectGarbage");
    const { usedSize } = await inPage.send("Runtime.getHeapUsage");
    const { processInfo } = await inBrowser.send("SystemInfo.getProcessInfo");
    const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
    const kilobytes = output("ps", ["-o", "rss=", "-p", renderers.join(",")])
      .split(/\s+/)
      .map(Number);
    const figures = [
      performance.now() / 60_000,
      (round + 1) * EDITS_A_ROUND,
      blocks.length + entities.length,
    ];
    console.log([...figures, usedSize / 1e6, Math.max(...kilobytes) / 1e3].map(Math.round).join(","));
  }
} finally {
  await browser.close();
  site.close();
}
