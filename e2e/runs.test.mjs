import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { run } from "footfall-web";
import { click, drag, startBlank } from "../scripts/lib/first-level.mjs";
import { enter, openLevel, saved, showTab, YARD } from "./levels.mjs";
import {
  button,
  difference,
  fillSettings,
  footfall,
  picture,
  runInPage,
  SAMPLE,
  statusReads,
  usePage,
} from "./support.mjs";

const openPage = usePage();
const withCores = (cores) => ({
  prepare: (page) =>
    page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores),
});

async function startLongRun(page) {
  await runInPage(page, { agents: 2 });
  await fillSettings(page, { agents: 1_000_000 });
  await button(page, "Run").click();
  await statusReads(page, "Simulating…");
}

test("one digest natively, in Node and in Chromium, on one thread or several", async (t) => {
  const settings = { agents: 150, seed: 7, time: 120, profile: "explorer" };
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  const native = footfall("run", SAMPLE, ...flags, "--threads", 1);
  assert.deepEqual(footfall("run", SAMPLE, ...flags, "--threads", 2), native);
  assert.deepEqual(await run(JSON.parse(readFileSync(SAMPLE, "utf8")), settings), native);

  for (const [cores, workers] of [
    [1, 1],
    [4, 3],
  ]) {
    const page = await openPage(t, withCores(cores));
    assert.equal(await runInPage(page, settings), native.digest);
    while (page.workers().length < workers) await page.waitForEvent("worker");
    assert.notEqual(await runInPage(page, { agents: 149 }), native.digest);
  }
});

test("results stream in, Cancel stops them, and the next run is whole", async (t) => {
  const page = await openPage(t);
  await startLongRun(page);
  await page.waitForFunction(() => Number(document.querySelector(".outcomes b")?.textContent) > 20);
  await button(page, "Cancel").click();
  await statusReads(page, "Cancelled");
  assert.equal(await page.locator(".digest").count(), 0);
  assert.equal(await runInPage(page, { agents: 30 }), footfall("run", SAMPLE, "--agents", 30).digest);
});

test("an edit restarts the run, and the old results stay, looking stale, until then", async (t) => {
  const page = await openPage(t);
  await openLevel(page, { ...YARD, run: { agents: 120, time: 30 } });
  await statusReads(page, "120 players simulated");
  const digest = () => page.locator(".digest code").textContent();
  const first = await digest();

  await button(page, "Live").click();
  await showTab(page, "Things");
  await page.getByRole("tabpanel").getByText("Gate").click();
  await showTab(page, "Playtest");
  await enter(page, "X", 2);
  await statusReads(page, "The level has changed since the last run");
  await page.locator(".legend").getByText("Out of date").waitFor();
  await button(page, "Undo").click();
  await statusReads(page, "120 players simulated");

  // A name changes the level but not what is drawn.
  await page.keyboard.press("Escape");
  const fresh = await picture(page);
  await enter(page, "Level name", "Renamed");
  const faded = await picture(page);
  await button(page, "Heat").click();
  assert.ok((await difference(page, fresh, faded)) > 0.005, "the heat fades");
  assert.ok((await difference(page, faded, await picture(page))) > 0.005, "but is still there");

  await button(page, "Live").click();
  await statusReads(page, "120 players simulated");
  const panel = await page.getByRole("region", { name: "Results" }).elementHandle();
  await page.getByRole("row").getByText("Gate").click();
  await enter(page, "X", 2);
  await page.locator(".digest code").filter({ hasNotText: first }).waitFor();
  assert.ok(await panel.evaluate((element) => element.isConnected), "the results never went away");
  assert.equal(await digest(), (await run(await saved(page))).digest);
});

test("the run follows a drag, and goes back when Escape cancels it", async (t) => {
  const page = await openPage(t);
  await startBlank(page);
  await button(page, "Room").click();
  await drag(page, [-6, 0, -6], [6, 0, 6]);
  await statusReads(page, "1000 players simulated");
  const digest = page.locator(".digest code");
  const first = await digest.textContent();
  await button(page, "Wall").click();
  await drag(page, [-4, 0, 2], [4, 0, 2], async () => {
    await digest.filter({ hasNotText: first }).waitFor();
    await page.keyboard.press("Escape");
  });
  await digest.getByText(first).waitFor();
});

test("a level that cannot run yet says what it lacks, without an alarm", async (t) => {
  const page = await openPage(t);
  await startBlank(page);
  await button(page, "Box").click();
  await drag(page, [-4, 0, -4], [4, 0, 4]);
  await page.getByRole("status").getByText("Place a start").waitFor();
  await button(page, "Start").click();
  await click(page, [0, 2, 0]);
  await statusReads(page, "1000 players simulated");
  assert.equal(await page.locator(".notice").count(), 0);
});

const FAULTS = {
  "dies silently": () => setTimeout(() => self.close()),
  traps: () => {
    performance.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  },
};
for (const [name, fault] of Object.entries(FAULTS)) {
  test(`a worker that ${name} is reported, and the edited level runs again`, async (t) => {
    const page = await openPage(t, withCores(1));
    await button(page, "Box").click();
    await drag(page, [0, 0, 0], [2, 0, 2]);
    const { blocks } = await saved(page);
    await startLongRun(page);
    await page.workers().at(-1).evaluate(fault);
    assert.match(await page.getByRole("alert").textContent(), /A worker stopped/);
    const digest = await runInPage(page, { agents: 30 });
    const level = await saved(page);
    assert.deepEqual(level.blocks, blocks);
    assert.equal(digest, (await run(level)).digest);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}
