// Fitting a population to walks, in the page and on the command line.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, footfall, openByButton, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();

const YARD = {
  footfall: 1,
  run: { agents: 60, time: 40 },
  start: { at: [2, 0, 10], yaw: 90 },
  blocks: [{ at: [15, -0.5, 10], size: [30, 0.5, 20] }],
  entities: [
    { id: "wolf", type: "enemy", at: [12, 0, 17] },
    { id: "well", type: "poi", at: [12, 0, 3] },
    { id: "exit", type: "final_goal", at: [28, 0, 10] },
  ],
};

test("the page fits the same mix as the command line, and adopts it in one step", async (t) => {
  const [level, walks, out] = ["yard.footfall.json", "walks.csv", "out.footfall.json"].map((name) =>
    join(scratchFolder(t), name),
  );
  writeFileSync(level, JSON.stringify(YARD));
  footfall("run", level, "--agents", 12, "--seed", 9, "--profile", "aggressor", "--traces", walks);
  const fit = footfall("calibrate", level, walks, "--out", out);
  assert.ok(fit.after.all > fit.before.all);
  assert.deepEqual(JSON.parse(readFileSync(out, "utf8")).mixes.calibrated, fit.mix);

  const page = await openPage(t);
  await openByButton(page, level);
  await statusReads(page, "60 players simulated");
  await openByButton(page, walks);
  await page.getByRole("region", { name: "People" }).waitFor();
  await page.getByRole("tab", { name: "Lab" }).click();
  await button(page, "Match people").click();
  await button(page, "Score and fit").click();
  const fitted = page.getByRole("row").filter({ hasText: "Fitted" }).first().getByRole("cell");
  await fitted.first().waitFor();
  const scores = Object.values(fit.after).map((score) => score.toFixed(2));
  assert.deepEqual(await fitted.allTextContents(), scores);

  await button(page, "Use this mix").click();
  await page.getByRole("tab", { name: "Playtest" }).click();
  const profile = page.getByLabel("Profile");
  assert.equal(await profile.inputValue(), "calibrated");
  await button(page, "Undo").click();
  await profile.getByRole("option", { name: /calibrated/i }).waitFor({ state: "detached" });
  assert.equal(await profile.inputValue(), "typical");
});
