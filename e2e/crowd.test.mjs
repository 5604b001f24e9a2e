import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { enter, field, openLevel, passesAxe, saved, showTab, textFile, YARD } from "./levels.mjs";
import { button, difference, footfall, picture, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const HEADER = "Experience,Curiosity,Achievement,Completion,Aggression,Adrenaline,Caution,Efficiency";

/** A yard with a wall that hides the gate, and a loft up a ramp. */
const LOFT = {
  ...YARD,
  name: "Loft",
  run: { agents: 60, time: 12 },
  blocks: [
    { at: [8, -0.5, 8], size: [16, 0.5, 16] },
    { at: [5, 0, 5], size: [10, 2.5, 0.5] },
    { at: [8, 2.75, 14], size: [16, 0.25, 4] },
    { shape: "ramp", at: [14.5, 0, 9], size: [3, 3, 6] },
  ],
  entities: [
    { id: "gate", name: "Gate", type: "final_goal", at: [6, 0, 8] },
    { id: "coin", name: "Coin 10", type: "collectible", at: [12, 3, 14] },
    { id: "near", name: "Coin 9", type: "collectible", at: [4, 0, 3] },
  ],
};

/** The command line's summary, and from its traces the second at which each player ended. */
function runNatively(t, level, ...flags) {
  const [file, traces] = ["level.json", "traces.csv"].map((name) => join(scratchFolder(t), name));
  writeFileSync(file, JSON.stringify(level));
  const summary = footfall("run", file, "--traces", traces, ...flags);
  const ends = [];
  for (const row of readFileSync(traces, "utf8").trim().split("\n").slice(1)) {
    const [agent, time] = row.split(",", 2).map(Number);
    ends[agent] = time;
  }
  return { summary, ends };
}

async function withLevel(t, level) {
  const page = await openPage(t);
  await openLevel(page, level);
  await statusReads(page, `${level.run.agents} players simulated`);
  return page;
}

const note = (page) => page.getByRole("region", { name: "Filter in use" });
const counts = (page, some, all) =>
  note(page)
    .getByText(`${some} of ${all} players`.replace(/\B(?=\d{3}\b)/g, ","))
    .waitFor();
const column = (scope, place) => scope.locator(`tbody tr > :nth-child(${place})`);

test("a filter changes the figures, the plots and the picture, and clears in one click", async (t) => {
  const { summary, ends } = runNatively(t, LOFT);
  const { finished } = summary.outcomes;
  const page = await withLevel(t, LOFT);
  const whole = await picture(page);

  await button(page, "Filter").click();
  await button(page, "Finished").click();
  await counts(page, finished, 60);
  assert.ok(finished > 0 && finished < 60);
  assert.equal(await page.locator(".headline dd").first().textContent(), "100%");
  await passesAxe(page);
  await button(page, "Close").click();
  // The note is in the picture too, and must not be what differs.
  await page.addStyleTag({ content: ".dock > .filter-note { opacity: 0 }" });
  assert.ok((await difference(page, whole, await picture(page))) > 0.002, "the heat is the finishers'");
  await button(page, "Clear the filter").click();
  assert.equal(await note(page).count(), 0);
  assert.equal(await difference(page, whole, await picture(page)), 0);

  await button(page, "Plots").click();
  const dialog = page.getByRole("dialog", { name: "Plots" });
  await button(dialog, "Sort by entity").click();
  assert.deepEqual(await column(dialog, 1).allTextContents(), [" Coin 9", " Coin 10", " Gate"]);
  await button(dialog, "Sort by time to first sight").click();
  const sights = summary.entities.map((entity) => entity.mean_sight_seconds).sort((a, b) => a - b);
  assert.deepEqual(
    await column(dialog, 6).allTextContents(),
    sights.map((seconds) => `${seconds.toFixed(1)} s`),
  );

  await enter(dialog, "From", 7);
  await enter(dialog, "To", 10);
  await counts(dialog, ends.filter((end) => end >= 7).length, 60);
  const funnel = dialog.getByRole("figure", { name: "Funnel" }).getByRole("listitem");
  const inTime =
    runNatively(t, LOFT, "--time", 10).summary.outcomes.finished - ends.filter((end) => end < 7).length;
  assert.match(await funnel.last().getAttribute("title"), new RegExp(`^${inTime} of `));
  await passesAxe(page);
  await dialog.getByRole("link", { name: "Coin 10" }).click();
  assert.equal(await field(page, "X").inputValue(), "12");
});

test("each kind of heat and path draws something else, and everyone replays on the timeline", async (t) => {
  const page = await withLevel(t, LOFT);
  await button(page, "Map options").click();
  const view = async () => {
    await page.locator("canvas[data-settled=true]").waitFor();
    return page.screenshot({ clip: { x: 200, y: 70, width: 550, height: 570 } });
  };
  let last = await view();
  const changes = async (what, act) => {
    await act();
    const before = last;
    // The floor's plan comes from a worker.
    for (let tries = 0; (await difference(page, before, last)) < 0.0005; tries++) {
      assert.ok(tries < 30, what);
      last = await view();
    }
  };
  for (const [label, value] of [
    ["Tile size", "2"],
    ["Heatmap", "ended"],
    ["Heatmap", "seen"],
    ["Storey", "0"],
    ["Path style", "profile"],
    ["Path style", "flows"],
  ])
    await changes(`${label}: ${value}`, () => field(page, label).selectOption(value));
  assert.equal(await field(page, "Height slice").inputValue(), "2");
  assert.match(await page.locator(".keys").textContent(), /Floor seen050%100%/);
  await changes("circles", () => field(page, "Circles by share visited").check());

  await button(page, "Replay all").click();
  const timeline = page.getByRole("region", { name: "Timeline" });
  await timeline.getByText("60 players").waitFor();
  await changes("scrubbing", () => field(timeline, "Moment").fill("4"));
  await page.keyboard.press(",");
  await timeline.getByText("0:03.9 / 0:12.0").waitFor();
  await passesAxe(page);
  await field(timeline, "Replay rate").selectOption("Max");
  await button(timeline, "Resume").click();
  await timeline.getByText("0:12.0 / 0:12.0").waitFor();
  await button(page, "Leave the timeline").click();
  assert.equal(await button(page, "Replay all").getAttribute("aria-pressed"), "false");
});

test("a CSV casts the batch, and a filter covers the players who have no record", async (t) => {
  const level = { ...YARD, run: { agents: 2100, time: 3 } };
  const page = await withLevel(t, level);
  await showTab(page, "Players");
  const choose = async (text) => {
    const chosen = page.waitForEvent("filechooser");
    await button(page, "Players from a CSV…").click();
    await (await chosen).setFiles(textFile("class.csv", text));
  };
  await choose(`${HEADER}\n1,7,1,1,1,1,1,1\n`);
  assert.match(await page.getByRole("alert").textContent(), /class\.csv.*line 2/);

  const table = `${HEADER}\n1,1,1,1,1,1,1,1\n0,0.25,0,0,0,0,1,0\n0.4,0.2,1,1,1,1,0.8,1\n`;
  await choose(table);
  await page.getByText("A list of 3.").waitFor();
  assert.equal((await saved(page)).rosters.class[2].caution, 0.8);
  const csv = join(scratchFolder(t), "class.csv");
  writeFileSync(csv, table);
  await showTab(page, "Playtest");
  await page
    .locator(".digest")
    .getByText(runNatively(t, level, "--players", csv).summary.digest)
    .waitFor();

  await button(page, "Filter").click();
  await field(page, "Curiosity, highest").fill("0.25");
  await counts(page, 1400, 2100);
  await field(page, "Experience, lowest").fill("0.1");
  await counts(page, 700, 2100);
  await button(page, "Replay all").click();
  await page.getByRole("region", { name: "Timeline" }).getByText("The first 666").waitFor();
});
