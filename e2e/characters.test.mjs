// The lab's dialogs for moods, fights and studies, against the command line.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { downloadedBy, enter, passesAxe, savedText } from "./levels.mjs";
import { button, footfall, openByButton, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();

const INN = {
  footfall: 1,
  start: { at: [0, 0, 0] },
  run: { agents: 3, time: 10 },
  blocks: [{ at: [0, -1, 0], size: [12, 1, 12] }],
  entities: [
    { id: "host", type: "npc", at: [3, 0, 3] },
    { id: "rat", type: "enemy", at: [-4, 0, 4], fighter: { health: 45, damage: 2 } },
  ],
};

test("moods, a fight and a study give in the page what the command line gives", async (t) => {
  const folder = scratchFolder(t);
  const [level, file] = [join(folder, "inn.footfall.json"), join(folder, "file")];
  writeFileSync(level, JSON.stringify(INN));
  const page = await openPage(t);
  await openByButton(page, level);
  await statusReads(page, "3 players simulated");
  await page.getByRole("tab", { name: "Lab" }).click();

  await button(page, "Moods").click();
  await page.locator(".prevailing", { hasText: "calm" }).waitFor();
  await page.keyboard.down("4");
  await page.locator(".prevailing", { hasText: "temper" }).waitFor();
  await page.keyboard.up("4");
  await button(page, "Attach these rules").click();
  await button(page, "Rules").click();
  await enter(page, "Name of affect gloom", "<b>woe");
  await page.getByLabel("<b>woe: equilibrium").waitFor();
  await button(page, "Curves").click();
  const curves = await downloadedBy(button(page, "Download SVG"));
  await passesAxe(page);
  await button(page, "Close").click();
  writeFileSync(level, await savedText(page));
  assert.match(readFileSync(level, "utf8"), /<b>woe/);
  footfall("express", level, "--svg", file);
  assert.equal(curves, readFileSync(file, "utf8"));

  await button(page, "Attrition").click();
  const rounds = (count) => page.locator(".attrition dd").first().getByText(count, { exact: true }).waitFor();
  await rounds("3");
  await button(page, "Take the level's enemies").click();
  await rounds("5");
  await button(page, "Close").click();

  await button(page, "Persona study").click();
  await enter(page, "Dungeons", "2");
  await button(page, "Start the study").click();
  const runs = await downloadedBy(button(page, "CSV"));
  footfall("study", "--count", 2, "--csv", file);
  assert.equal(runs, readFileSync(file, "utf8"));
});
