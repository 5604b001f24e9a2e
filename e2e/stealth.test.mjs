// The stealth solver in the Lab.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../scripts/lib/shell.mjs";
import { passesAxe } from "./levels.mjs";
import { button, footfall, usePage } from "./support.mjs";

const open = usePage();
const GALLERY = join(ROOT, "levels", "gallery.footfall.json");

test("the page finds the command line's solutions of the sample, and replays any of them", async (t) => {
  const page = await open(t);
  await page.getByRole("tab", { name: "Lab" }).click();
  await button(page, "Stealth").click();
  await button(page, "Try the night gallery").click();
  await button(page, "Stop solving").click();
  await page.getByLabel("Searches").fill("12");
  await button(page, "Solve").click();

  const results = page.getByRole("region", { name: "Stealth results" });
  await results.getByText("12 of 12").waitFor();
  assert.equal(await results.getByRole("cell", { name: "No way" }).count(), 3);

  await results.getByText("All 12 solutions").click();
  const { solutions } = footfall("solve", "stealth", GALLERY, "--paths", 12);
  const risks = results.getByRole("table", { name: "All solutions" }).locator("td:last-child");
  assert.deepEqual(
    await risks.allTextContents(),
    solutions.sort((a, b) => a.seconds - b.seconds).map(({ risk }) => risk.toFixed(1)),
  );
  await button(page, "Solution 7").click();
  await page.locator(".legend").getByText("Solution 7").waitFor();
  await page.getByLabel("The floor shows").selectOption("watch");
  await page.locator(".legend").getByText("Time watched").waitFor();
  await passesAxe(page);
});
