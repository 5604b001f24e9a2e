// Rules, made with the page's own tools and then played.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, openByButton, scratchFolder, statusReads, usePage } from "./support.mjs";

const open = usePage();

/**
 * A corridor along +z with a wall across it, a key behind the start, and the exit beyond the wall.
 * Its near end is shut, so that a key may be held for any time.
 */
const CORRIDOR = {
  footfall: 1,
  name: "Corridor",
  run: { agents: 2, time: 5 },
  player: { speed: 6 },
  start: { at: [0, 0, -2] },
  blocks: [
    { at: [0, -1, 0], size: [12, 1, 14] },
    { at: [0, 0, -6.75], size: [12, 3, 0.5] },
    { at: [0, 0, 0], size: [12, 3, 0.5] },
  ],
  entities: [
    { id: "brass", name: "Brass key", type: "collectible", at: [0, 0, -4.5] },
    { type: "final_goal", at: [0, 0, 3] },
  ],
};

test("a door is drawn and locked, a guard is given a route, and a person needs the key", async (t) => {
  const file = join(scratchFolder(t), "corridor.footfall.json");
  writeFileSync(file, JSON.stringify(CORRIDOR));
  const page = await open(t);
  await openByButton(page, file);
  await statusReads(page, "2 players simulated");
  const view = page.locator("canvas").first();
  await view.focus();
  await page.keyboard.press("t");
  await page.keyboard.press("f");
  const { x, y, width, height } = await view.boundingBox();
  const click = (right, down) => page.mouse.click(x + width / 2 + right, y + height / 2 + down);

  await page.keyboard.press("Shift+C");
  await click(0, 0);
  await page.getByLabel("Key", { exact: true }).selectOption({ label: "Brass key" });
  await view.focus();
  await page.keyboard.press("z");
  await click(120, 80);
  await click(120, 180);
  await page.keyboard.press("Enter");
  await page.getByLabel("Add a rule").selectOption("Sound");
  await page.getByRole("group", { name: "Sound" }).waitFor();

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  const { blocks, entities } = JSON.parse(readFileSync(await download.path(), "utf8"));
  assert.deepEqual(blocks.at(-1).door, { key: "brass" });
  assert.deepEqual([entities.at(-1).patrol.points.length, entities.at(-1).sound], [2, 8]);

  await button(page, "Play").click();
  for (const [key, sign] of [
    ["w", page.getByText("Locked: it needs Brass key")],
    ["s", page.locator(".keys", { hasText: "Brass key" })],
    ["w", page.getByText("You reached the exit")],
  ]) {
    await page.keyboard.down(key);
    await sign.waitFor();
    // As long as a busy machine might hold it.
    await page.waitForTimeout(1500);
    await page.keyboard.up(key);
  }
});
