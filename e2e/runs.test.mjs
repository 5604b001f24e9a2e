import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { run } from "footfall-web";
import { button, fillSettings, footfall, runInPage, SAMPLE, statusReads, usePage } from "./support.mjs";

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

test("a bad setting is named", async (t) => {
  const page = await openPage(t);
  for (const [settings, message] of [
    [{ agents: 0 }, /players: must be from 1/],
    [{ agents: 2.5 }, /players: 2.5 is not a whole number/],
    [{ agents: 5, time: "" }, /time: needs a number/],
  ]) {
    await fillSettings(page, settings);
    await button(page, "Run").click();
    await page.getByRole("alert").getByText(message).waitFor();
  }
  await runInPage(page, { agents: 5, time: 10 });
  assert.equal(await page.getByRole("alert").count(), 0);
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
  test(`a worker that ${name} is reported, and the next run works`, async (t) => {
    const page = await openPage(t, withCores(1));
    await startLongRun(page);
    await page.workers().at(-1).evaluate(fault);
    assert.match(await page.getByRole("alert").textContent(), /A worker stopped/);
    assert.equal(await runInPage(page, { agents: 30 }), footfall("run", SAMPLE, "--agents", 30).digest);
    assert.equal(await page.getByRole("alert").count(), 0);
  });
}
