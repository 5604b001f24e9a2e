import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { savedText } from "./levels.mjs";
import { button, changesFrom, footfall, picture, scratchFolder, usePage } from "./support.mjs";

const openPage = usePage();

test("a side level is drawn in, solved as on the command line, and played", async (t) => {
  const page = await openPage(t);
  await page.getByRole("tab", { name: "Lab" }).click();
  await button(page, "Platformer").click();
  await button(page, "Side level").click();
  assert.equal(await button(page, "Side view").getAttribute("aria-pressed"), "true");

  await button(page, "Box").click();
  await page.mouse.move(400, 130);
  await page.mouse.down();
  await page.mouse.move(500, 150, { steps: 3 });
  await page.mouse.up();
  const text = await savedText(page);
  const { at, size } = JSON.parse(text).blocks.at(-1);
  assert.ok(at[1] > 4 && at[2] === 0 && size[2] === 2, text);

  await page.getByRole("tab", { name: "Lab" }).click();
  await page.getByLabel("Searches", { exact: true }).fill("10");
  await page.keyboard.press("Enter");
  const before = await picture(page);
  await button(page, "Solve").click();
  const file = join(scratchFolder(t), "side.footfall.json");
  writeFileSync(file, text);
  const native = footfall("solve", "jump", file, "--search", "rrt", "--paths", 10);
  await page
    .getByRole("heading", { name: `It can be beaten in ${native.best_seconds.toFixed(1)} s` })
    .waitFor();
  await page.getByText("10 of 10 searches found a way").waitFor();
  await page.getByRole("heading", { name: "Out of reach: 1 of 3 platforms" }).waitFor();
  await changesFrom(page, before, 0.02);

  for (const [label, value] of Object.entries({ "Air jumps": "0", "Jump height": "1" })) {
    await page.getByLabel(label, { exact: true }).fill(value);
    await page.keyboard.press("Enter");
  }
  await button(page, "Solve").click();
  await page.getByText("No solution exists at this resolution").waitFor();

  await button(page, "Play").click();
  await page.keyboard.down("ArrowRight");
  await page.getByRole("heading", { name: "You died" }).waitFor();
});
