import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../scripts/lib/shell.mjs";
import { field, openLevel, showTab } from "./levels.mjs";
import { button, footfall, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const GATEHOUSE = {
  ...JSON.parse(readFileSync(join(ROOT, "levels", "gatehouse.footfall.json"), "utf8")),
  run: { agents: 12, time: 90 },
};

test("the page has the command line's walks under rules, and a watched player remembers the gate", async (t) => {
  const [file, traces] = ["gatehouse.footfall.json", "traces.csv"].map((name) =>
    join(scratchFolder(t), name),
  );
  writeFileSync(file, JSON.stringify(GATEHOUSE));
  const { digest } = footfall("run", file, "--traces", traces);
  const rows = readFileSync(traces, "utf8")
    .split("\n")
    .map((row) => row.split(",").map(Number));
  // The first to stand at the gate before it has been up the tower.
  const [agent, seconds] = rows.find(
    ([own, time, x, , z]) =>
      Math.abs(x + 4) < 1 && z < 0.52 && !rows.some((row) => row[0] === own && row[1] < time && row[3] > 1),
  );

  const page = await openPage(t);
  await openLevel(page, GATEHOUSE);
  await statusReads(page, "12 players simulated");
  assert.equal(await page.locator(".digest code").textContent(), digest);
  await showTab(page, "Watch");
  await button(page, `Watch player ${agent}`).click();
  await field(page, "Moment").fill((seconds + 0.5).toFixed(1));
  await page.getByText("This door is locked.").first().waitFor();
  await button(page, "Memory").click();
  await page.getByRole("region", { name: "Locked doors" }).getByText("needs Gate key").waitFor();
});
