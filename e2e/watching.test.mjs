import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { enter, field, openLevel, passesAxe, saved, showTab } from "./levels.mjs";
import { button, difference, footfall, picture, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();

/** A gem on one side of a wall, and the gate behind it. */
const COURT = {
  footfall: 1,
  name: "Court",
  run: { agents: 6, time: 60, profile: "completionist" },
  start: { at: [3, 0, 3] },
  blocks: [
    { id: "floor", name: "Floor", at: [10, -0.5, 10], size: [20, 0.5, 20] },
    { id: "wall", name: "Wall", at: [10, 0, 7], size: [0.5, 3, 14] },
  ],
  entities: [
    { id: "gem", name: "<b>Gem</b>", type: "collectible", at: [4, 0, 16] },
    { id: "gate", name: "Gate", type: "final_goal", at: [16, 0, 3] },
  ],
};

async function openCourt(t) {
  const page = await openPage(t);
  await openLevel(page, COURT);
  await statusReads(page, "6 players simulated");
  return page;
}

const thinks = (page, text) => page.locator(".thought").getByText(text, { exact: true }).waitFor();
const isWatching = (page, agent) => page.getByRole("heading", { name: `Player ${agent}` }).waitFor();

/** Scrubs, and waits for the player's state at that moment. */
async function scrub(page, seconds) {
  await field(page, "Moment").fill(String(seconds));
  await page.locator(`.mind-marks[data-tick="${Math.round(10 * seconds)}"]`).waitFor();
}

test("a watched player is the run's own, at any moment, and its terms add up", async (t) => {
  const folder = scratchFolder(t);
  const [file, traces] = [join(folder, "court.footfall.json"), join(folder, "traces.csv")];
  writeFileSync(file, JSON.stringify(COURT));
  footfall("run", file, "--traces", traces);
  const rows = readFileSync(traces, "utf8")
    .split("\n")
    .map((row) => row.split(",").map(Number));
  const walk = rows.filter(([agent, time]) => agent === 2 && time >= 0);

  const page = await openCourt(t);
  await showTab(page, "Watch");
  assert.equal(await page.getByRole("row").filter({ hasText: "Completionist" }).count(), 6);
  await passesAxe(page);
  await button(page, "Watch player 2").click();
  await thinks(page, "I'm going to <b>Gem</b>.");
  assert.equal(Number(await field(page, "Moment").getAttribute("max")), walk.at(-1)[1]);

  const stateAt = async ([, seconds, x, , z]) => {
    await scrub(page, seconds);
    await picture(page);
    const arrow = await page.locator(".mental-map [role=img] path").getAttribute("transform");
    const [across, down] = arrow.match(/-?[\d.]+/g).map(Number);
    assert.ok(Math.hypot(across - x, down - z) < 0.002, `${arrow} at ${seconds} s`);
    return [await page.locator(".why").textContent(), await page.locator(".mind-marks").innerHTML()];
  };
  const early = await stateAt(walk[5]);
  const cells = await page.locator(".terms [data-value]").all();
  const values = await Promise.all(cells.map(async (cell) => Number(await cell.getAttribute("data-value"))));
  const score = values.pop();
  assert.ok(score > 0 && Math.abs(values.reduce((sum, value) => sum + value) - score) < 1e-5);
  await passesAxe(page);

  await stateAt(walk.at(-1));
  await thinks(page, "I made it!");
  await button(page, "Memory").click();
  assert.equal(await page.getByRole("region", { name: "Visited" }).getByRole("listitem").count(), 2);
  await passesAxe(page);
  await button(page, "Why").click();
  assert.deepEqual(await stateAt(walk[5]), early);

  await button(page, "Follow").click();
  for (const layer of ["View cone", "Fog", "Memory marks", "Candidates", "Eye view"]) {
    const before = await picture(page);
    await button(page, layer).click();
    assert.ok((await difference(page, before, await picture(page))) > 0.0005, layer);
  }

  await showTab(page, "Playtest");
  await enter(page.getByRole("tabpanel"), "Players", 1_000_000);
  await statusReads(page, "Simulating…");
  await field(page, "Replay rate").selectOption("Infinity");
  await button(page, "Resume").click();
  await thinks(page, "I made it!");
  assert.equal(await page.getByRole("status").textContent(), "Simulating…");
});

test("what-if leaves the level alone, and the watch follows edits", async (t) => {
  const page = await openCourt(t);
  await page.keyboard.press("Shift+V");
  await thinks(page, "I'm going to <b>Gem</b>.");
  const [level, overview] = [await saved(page), await picture(page)];
  await button(page, "Full eye view").click();
  assert.ok((await difference(page, overview, await picture(page))) > 0.3);
  await button(page, "Full eye view").click();

  await button(page, "What if").click();
  await field(page, "View range").fill("3");
  await page
    .locator(".thought")
    .getByText(/Let's see|haven't been/)
    .waitFor();
  const [own, changed] = await page.getByRole("row", { name: "Walked" }).getByRole("cell").allTextContents();
  assert.ok(Number.parseInt(changed, 10) > Number.parseInt(own, 10), `${changed} against ${own}`);
  assert.deepEqual(await saved(page), level);
  await button(page, "Dark theme").click();
  await passesAxe(page);

  await field(page, "Caution").fill("93");
  await page.getByRole("definition").getByText("93").waitFor({ state: "attached" });
  await button(page, "Keep as profile").click();
  assert.deepEqual((await saved(page)).profiles["Like player 0"].caution, [0.93, 0.93]);
  await button(page, "Reset player").click();
  await thinks(page, "I'm going to <b>Gem</b>.");

  await showTab(page, "Things");
  await page.locator(".thing", { hasText: "Gem" }).click();
  await enter(page.locator(".inspector"), "Name", "Ruby");
  await thinks(page, "I'm going to Ruby.");
  await page.locator(".thing", { hasText: "Start" }).click();
  await page.keyboard.press("Delete");
  await showTab(page, "Watch");
  await page.getByText("Nobody can walk this yet").waitFor();
  await button(page, "Undo").click();
  await thinks(page, "I'm going to Ruby.");

  await openLevel(page, { ...COURT, name: "Other court" });
  await page.getByRole("region", { name: "Timeline" }).waitFor({ state: "detached" });
  assert.equal(await page.locator(".thought").count(), 0);
});

test("a click on a player or a path watches it, and one beside them selects", async (t) => {
  const page = await openCourt(t);
  await button(page, "Top view").click();
  /** Passes the pointer over the view until a label offers a player. */
  const find = async () => {
    await picture(page);
    return page.locator(".stage > canvas").evaluate(async (canvas) => {
      for (let y = 200; y < 600; y += 5) {
        for (let x = 300; x < 780; x += 5) {
          canvas.dispatchEvent(
            new PointerEvent("pointermove", { clientX: x, clientY: y, pointerType: "mouse" }),
          );
          if (canvas.style.cursor === "pointer") return [x, y];
        }
      }
    });
  };
  const pick = async () => {
    const at = await find();
    const agent = (await page.locator(".pick-label").textContent()).match(/\d+/)[0];
    await page.mouse.click(...at);
    await isWatching(page, agent);
    assert.equal(await page.locator(".inspector").count(), 0);
    await button(page, "Stop watching").click();
    return at;
  };
  const at = await pick();
  await button(page, "Replay").click();
  await page.mouse.click(...at);
  await page.locator(".inspector").waitFor();
  await page.keyboard.press("Escape");
  await button(page, "Paths").click();
  await pick();
});
