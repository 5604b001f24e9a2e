// `node scripts/bench-editor.mjs LEVEL`, after a build: how the page keeps up with a designer's hand.
import { readFileSync } from "node:fs";
import { launchBrowser } from "./lib/browser.mjs";
import { SITE, serve } from "./lib/server.mjs";
import { fail } from "./lib/shell.mjs";

/** @typedef {import("playwright-core").Page} Page */

const BLOCKS = 5000;
const MOVES = 40;
const EDITS = 7;
/** The middle of the view, in pixels. */
const [X, Y] = [533, 384];

/** A floor, and a town of turned walls of which every fourth has a doorway. */
function town() {
  const blocks = Array.from({ length: BLOCKS - 1 }, (_, index) => {
    const cut = index % 5 === 4;
    const place = Math.floor(index / 5) * 4 + Math.min(index % 5, 3);
    const at = [(place % 64) * 5, 0, Math.floor(place / 64) * 5];
    return { id: `b${index}`, at, size: cut ? [1, 2, 1] : [4, 3, 0.5], yaw: (place % 7) * 15, cut };
  });
  const floor = { at: [158, -0.5, 158], size: [330, 0.5, 330] };
  const dragged = Object.assign(blocks[2535] ?? {}, { name: "Dragged", size: [2, 3, 2] });
  const start = { at: [2.5, 0, 2.5] };
  const level = { footfall: 1, name: "Town", start, run: { agents: 1, time: 1 }, blocks: [floor, ...blocks] };
  return { text: JSON.stringify(level), name: dragged.name };
}

/** @type {(page: Page) => Promise<void>} */
const runEnded = (page) => page.getByRole("status").getByText("players simulated").waitFor();
/** @type {(page: Page) => Promise<void>} */
const drawn = (page) => page.locator("canvas[data-settled=true]").waitFor();

/** @type {(page: Page, text: string) => Promise<void>} */
async function open(page, text) {
  const file = { name: "level.footfall.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await page.locator("#level-file").setInputFiles(file);
  await page.getByRole("heading", { level: 1, name: JSON.parse(text).name ?? "level" }).waitFor();
  await runEnded(page);
}

/**
 * For each move: the processor time of the page's thread in scripts, and in everything, with styles and layout.
 * Each move changes the level and is drawn before the next. Rasterising is another process's work.
 * @param {Page} page
 */
async function timeDrag(page) {
  const { text, name } = town();
  await open(page, text);
  await page.getByRole("tab", { name: "Things" }).click();
  await page.getByRole("searchbox").fill(name);
  await page.getByRole("tabpanel").getByText(name, { exact: true }).click();
  await page.getByRole("tab", { name: "Playtest" }).click();
  await page.mouse.move(X, Y);
  for (const key of ["f", "-", "-", "-", "-", "-", "-"]) await page.keyboard.press(key);

  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const clocks = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const read = (/** @type {string} */ key) => 1000 * (metrics.find(({ name }) => name === key)?.value ?? 0);
    return { script: read("ScriptDuration"), all: read("TaskDuration") };
  };
  // Playwright's own waits run scripts in the page, which would be counted.
  const nextFrame = () =>
    page.evaluate(`new Promise((done) => {
      const canvas = document.querySelector("canvas");
      const check = () => canvas.dataset.settled === "true" && done(watcher.disconnect());
      const watcher = new MutationObserver(check);
      watcher.observe(canvas, { attributes: true });
      check();
    })`);
  const position = () => page.getByLabel("X", { exact: true }).inputValue();

  const frames = [];
  await page.mouse.down();
  for (let move = 1; move <= MOVES; move++) {
    const [was, before] = [await position(), await clocks()];
    await page.mouse.move(X + 200 * Math.sin(move * 0.4) + 40 * (move % 2), Y + 80 * Math.cos(move * 0.4));
    await nextFrame();
    const after = await clocks();
    if (was !== (await position()))
      frames.push({ script: after.script - before.script, all: after.all - before.all });
  }
  await page.keyboard.press("Escape");
  await page.mouse.up();
  return frames.length > MOVES / 2 ? frames : fail("The drag did not move the block.");
}

/**
 * Milliseconds from the key that moves one block until the page has the results of 100 players.
 * @type {(page: Page, text: string) => Promise<number[]>}
 */
async function timeEdits(page, text) {
  await open(page, text);
  await page.keyboard.press("b");
  await page.mouse.move(X, Y);
  await page.mouse.down();
  await page.mouse.move(X + 12, Y + 12);
  await page.mouse.up();

  const times = [];
  for (let edit = 0; edit < EDITS; edit++) {
    await runEnded(page);
    await drawn(page);
    await page.evaluate(`window.edited = new Promise((done) => {
      const canvas = document.querySelector("canvas");
      addEventListener("keydown", ({ timeStamp }) => {
        const check = () => canvas.dataset.players >= 100 && done(performance.now() - timeStamp);
        new MutationObserver(check).observe(canvas, { attributeFilter: ["data-players"] });
      }, { once: true, capture: true });
    }); 0`);
    await page.keyboard.press(edit % 2 ? "ArrowLeft" : "ArrowRight");
    times.push(Number(await page.evaluate("window.edited")));
  }
  return times;
}

/** @type {(title: string, values: number[]) => void} */
function report(title, values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (/** @type {number} */ share) => sorted[Math.floor(share * sorted.length)]?.toFixed(1);
  console.log(`${title.padEnd(48)} median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms`);
}

const level = readFileSync(process.argv[2] ?? fail("Name a level: bench-editor.mjs LEVEL"), "utf8");
const [site, browser] = await Promise.all([serve(SITE), launchBrowser()]);
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(300_000);
  await page.goto(site.url);
  report("one-block edit to the first 100 players", await timeEdits(page, level));
  const frames = await timeDrag(page);
  report(
    `a frame of a drag among ${BLOCKS} blocks: script`,
    frames.map(({ script }) => script),
  );
  report(
    "  with styles, layout and all else",
    frames.map(({ all }) => all),
  );
} finally {
  await browser.close();
  site.close();
}
