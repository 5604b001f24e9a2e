import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openLevel, passesAxe, YARD } from "./levels.mjs";
import { button, footfall, openByButton, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const LEVEL = {
  ...YARD,
  entities: [...YARD.entities, { id: "gem", name: "<i>Gem</i>", type: "collectible", at: [5, 9, 5] }],
};

async function exported(page, label) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page.getByRole("dialog"), label).click(),
  ]);
  await page.getByText(`Downloaded ${download.suggestedFilename()}`).waitFor();
  return readFileSync(await download.path());
}

test("the page exports the results that the command line does, and its logs come back as walks", async (t) => {
  const folder = scratchFolder(t);
  const at = (name) => join(folder, name);
  writeFileSync(at("level.json"), JSON.stringify(LEVEL));
  const flags = {
    Report: "report",
    Plan: "plan",
    Heatmap: "heatmap",
    Traces: "traces",
    "Player table": "player-table",
    "Entity table": "table",
    "Findings table": "findings",
  };
  footfall(
    "run",
    at("level.json"),
    "--logs",
    at("logs"),
    ...Object.values(flags).flatMap((flag) => [`--${flag}`, at(flag)]),
  );

  const page = await openPage(t);
  await openLevel(page, LEVEL);
  await statusReads(page, "8 players simulated");
  await button(page, "Export").click();
  for (const [label, flag] of Object.entries(flags))
    assert.equal(String(await exported(page, label)), readFileSync(at(flag), "utf8"), label);
  const marks = {
    OBJ: /^v /m,
    "Quake map": /worldspawn/,
    "Tiled map": /<map /,
    Weights: /^,ET_NONE,/,
    Profiles: /"heuristicRanges"/,
  };
  for (const [label, mark] of Object.entries(marks)) assert.match(String(await exported(page, label)), mark);
  await page.getByLabel("Collision for Godot").check();
  assert.match(String(await exported(page, "GLB")), /^glTF.*Crate-col/s);
  assert.ok(await button(page, "People's walks").isDisabled());
  await passesAxe(page);

  const logs = await exported(page, "Logs");
  await page.keyboard.press("Escape");
  await openByButton(page, { name: "logs.zip", mimeType: "application/zip", buffer: logs });
  await page.locator("summary", { hasText: `${readdirSync(at("logs")).length} walks` }).waitFor();
  await page.keyboard.press("Control+E");
  footfall("run", at("level.json"), "--walks", at("logs"), "--walk-traces", at("people"));
  const withoutFolder = (text) => String(text).replace(/"(agent-\d+), logs"/g, "$1");
  assert.equal(
    withoutFolder(await exported(page, "People's walks")),
    withoutFolder(readFileSync(at("people"))),
  );
});
