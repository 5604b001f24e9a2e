import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { downloadedBy, enter, openLevel, passesAxe, showTab, YARD } from "./levels.mjs";
import { button, footfall, scratchFolder, usePage } from "./support.mjs";

const openPage = usePage();
const LEVEL = {
  ...YARD,
  run: { agents: 5 },
  entities: [
    { id: "vase", name: "<i>Vase</i>", type: "collectible", at: [5, 0, 5], cost: { ms: 40, when: "shoot" } },
    { id: "fog", at: [1, 0, 9], cost: { ms: 20, radius: 2 } },
  ],
};

async function openTool(page, label) {
  await showTab(page, "Lab");
  await button(page, label).click();
}

test("a scout finds in the page what it does on the command line, and retests after a reload", async (t) => {
  const folder = scratchFolder(t);
  const [file, route, times] = ["level.json", "route.json", "times.csv"].map((name) => join(folder, name));
  writeFileSync(file, JSON.stringify(LEVEL));
  assert.deepEqual(
    footfall("scout", file, "--save", route).drops.map(({ entity }) => entity),
    ["vase", "fog"],
  );
  const page = await openPage(t);
  await openLevel(page, LEVEL);
  await openTool(page, "Scout");
  await button(page, "Send the scout").click();
  await page.getByRole("button", { name: "Shooting <i>Vase</i>" }).click();
  await page.getByAltText("The scout's view").waitFor();
  await passesAxe(page);
  assert.equal(await downloadedBy(button(page, "Download the route")), readFileSync(route, "utf8"));
  assert.match(await downloadedBy(button(page, "Report")), /Shooting &lt;i&gt;Vase/);

  await page.reload();
  await openTool(page, "Scout");
  await enter(page, "Budget (ms)", 30);
  await button(page, "Retest mode").click();
  await button(page, "Send the scout").click();
  await page.getByRole("button", { name: /Vase.*Still there/ }).waitFor();
  await page.getByRole("button", { name: /Near fog.*Fixed/ }).waitFor();

  await button(page, "All tools").click();
  await button(page, "Frame cost").click();
  await page.getByText(/^All \d+ places are within budget$/).waitFor();
  writeFileSync(times, "x,y,z,yaw,ms\n2,0,2,0,35\n8,0,3,90,35\n");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Import frame times").click(),
  ]);
  await chooser.setFiles(times);
  await button(page, "Use the fitted prices").click();
  await page.getByText(/^(\d+) of \1 places are over budget$/).waitFor();
  assert.equal(await page.getByLabel("Any frame").inputValue(), "35");
  await passesAxe(page);
});
