// A finding and a comparison in the page, against the command line's.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { enter, openLevel, passesAxe, savedText, showTab } from "./levels.mjs";
import { button, changesFrom, footfall, picture, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();

/** A yard with a screen in it, a coin on a stage that is just too high, and another in a pit. */
const COURT = {
  footfall: 1,
  name: "Court",
  run: { agents: 150, time: 40 },
  start: { at: [1, 0, 6], yaw: 90 },
  blocks: [
    { id: "floor", name: "Floor", at: [8, -2, 6], size: [16, 2, 12] },
    { id: "screen", name: "Screen", at: [8, 0, 6], size: [0.5, 3, 1] },
    { id: "stage", name: "Stage", at: [3, 0, 14], size: [6, 0.6, 4.5] },
    { id: "pit", name: "Pit", at: [5, -2, -2], size: [4, 0.5, 4] },
  ],
  entities: [
    { id: "gate", name: "Gate", type: "final_goal", at: [15, 0, 6] },
    { id: "crown", name: "Crown", type: "collectible", at: [3, 0.6, 15] },
    { id: "bait", name: "Bait", type: "collectible", at: [5, -1.5, -2.5] },
  ],
};

async function withCourt(t) {
  const page = await openPage(t);
  await openLevel(page, COURT);
  await statusReads(page, "150 players simulated");
  const folder = scratchFolder(t);
  const save = async (name) => {
    writeFileSync(join(folder, name), await savedText(page));
    return join(folder, name);
  };
  return { page, save };
}

async function resize(page, name, label, metres) {
  await showTab(page, "Things");
  await page.getByRole("button", { name: new RegExp(`^${name}`) }).click();
  await enter(page.getByRole("region", { name: "Inspector" }), label, metres);
}

test("a finding flies to its place, offers a player, and goes once it is mended", async (t) => {
  const { page, save } = await withCourt(t);
  const { findings } = footfall("check", await save("court.json"));
  const rows = page.getByRole("region", { name: "Findings" }).locator("[aria-expanded]");
  await showTab(page, `Findings ${findings.length}`);
  assert.deepEqual(
    (await rows.allTextContents()).map((text) => text.toLowerCase()),
    findings.map(({ severity, title }) => `${severity}: ${title}`.toLowerCase()),
  );

  const trap = findings.find(({ kind }) => kind === "trap");
  await rows.filter({ hasText: trap.title }).click();
  await page.getByText(trap.message).waitFor();
  const [ring, view] = [
    await page.locator(".spots .halo").boundingBox(),
    await page.locator("canvas").first().boundingBox(),
  ];
  assert.ok(
    Math.abs(ring.x + ring.width / 2 - view.width / 2) < 20 && ring.width > 100,
    "it is ringed in mid-view",
  );
  await passesAxe(page);
  await button(page, "Watch a player").click();
  await page.getByRole("heading", { name: `Player ${trap.player.agent}` }).waitFor();
  await page.getByText("Stuck at").waitFor();
  await button(page, "Leave the timeline").click();

  await resize(page, "Stage", "Height", 0.4);
  await showTab(page, "Findings");
  await rows.filter({ hasText: "A step is 0.15 m too high" }).waitFor({ state: "detached" });
  await rows.filter({ hasText: trap.title }).waitFor();
});

test("a pinned run shows what an edit changed, outlasts a reload, and owns up to other settings", async (t) => {
  const { page, save } = await withCourt(t);
  const before = await save("before.json");
  const panel = page.getByRole("region", { name: "Before and after" });
  await button(page, "Pin these results").click();
  await panel.getByText("Pinned.").waitFor();

  await resize(page, "Screen", "Depth", 9);
  await showTab(page, "Playtest");
  await panel.getByText("Real change, over 150 players", { exact: true }).waitFor();
  const { differences, floor } = footfall("compare", before, await save("after.json"));
  assert.deepEqual(
    (await panel.locator("[data-changed=true] > :first-child").allTextContents()).sort(),
    differences.flatMap(({ changed, label }) => (changed ? [label] : [])).sort(),
  );
  await panel
    .getByText(`More players cross ${floor.busier} m² of floor, and fewer cross ${floor.quieter} m².`)
    .waitFor();
  await page.getByText("Players, since the pin").waitFor();
  await passesAxe(page);
  const coloured = await picture(page);
  await button(page, "Difference heatmap").click();
  await changesFrom(page, coloured, 0.01);

  await page.reload();
  await panel.getByText("Real change, over 150 players", { exact: true }).waitFor();

  await enter(page, "Time (s)", 3);
  await panel.getByText("The time given went from 40 s to 3 s").waitFor();
  await button(page, "Unpin").click();
  await panel.waitFor({ state: "detached" });
  await page.reload();
  await statusReads(page, "150 players simulated");
  assert.equal(await panel.count(), 0);
});
