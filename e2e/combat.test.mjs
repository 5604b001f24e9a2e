import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../scripts/lib/shell.mjs";
import { field, openLevel, passesAxe, showTab } from "./levels.mjs";
import { button, footfall, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const OUTPOST = {
  ...JSON.parse(readFileSync(join(ROOT, "levels", "outpost.footfall.json"), "utf8")),
  run: { agents: 12, time: 60 },
};

test("the page has the command line's fights, and a watched player has the health of its trace", async (t) => {
  const [file, traces] = ["outpost.footfall.json", "traces.csv"].map((name) => join(scratchFolder(t), name));
  writeFileSync(file, JSON.stringify(OUTPOST));
  const { digest, combat } = footfall("run", file, "--traces", traces);
  const rows = readFileSync(traces, "utf8").split("\n");
  const wounded = rows
    .map((row) => row.split(",").map(Number))
    .find((row) => row[6] < combat.full_health / 2);
  const [agent, seconds, , , , , health, ammo] = wounded;

  const page = await openPage(t);
  await openLevel(page, OUTPOST);
  await statusReads(page, "12 players simulated");
  assert.equal(await page.locator(".digest code").textContent(), digest);
  assert.equal(await page.locator(".combat dd").first().textContent(), combat.mean_damage.toFixed(0));
  await button(page, "Damage").click();
  await page.getByText("Health lost, per player").waitFor();
  await button(page, "Plots").click();
  await page.getByRole("figure", { name: "Health over time" }).waitFor();
  await passesAxe(page);
  await page.keyboard.press("Escape");

  await showTab(page, "Watch");
  await button(page, `Watch player ${agent}`).click();
  await page.locator(".vitals").waitFor();
  await field(page, "Moment").fill(String(seconds));
  await page.locator(`.mind-marks[data-tick="${Math.round(10 * seconds)}"]`).waitFor();
  const shown = await page.locator(".vitals b").allTextContents();
  assert.deepEqual(shown.slice(0, 2).map(Number), [Math.ceil(health), ammo]);
  await page.getByRole("rowheader", { name: "Risk" }).waitFor();
});
