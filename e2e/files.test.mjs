import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { SITE, serve } from "../scripts/lib/server.mjs";
import { openLevel, textFile } from "./levels.mjs";
import {
  button,
  corpus,
  footfall,
  needsCorpus,
  openByButton,
  runInPage,
  scratchFolder,
  statusReads,
  usePage,
} from "./support.mjs";

const openPage = usePage();

async function openByDrop(page, path) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [basename(path), readFileSync(path, "utf8")],
  );
  await page.locator("canvas").dispatchEvent("dragover", { dataTransfer });
  await page.getByText("Drop a level file").waitFor();
  await page.locator("canvas").dispatchEvent("drop", { dataTransfer });
}

for (const [way, open] of Object.entries({ button: openByButton, drop: openByDrop })) {
  test(`players explore a mesh and a map opened by ${way}`, needsCorpus, async (t) => {
    const page = await openPage(t);
    for (const [name, agents] of [
      ["obj/nav_test.obj", 30],
      ["movingai/room-64-64-8.map", 40],
    ]) {
      await open(page, corpus(name));
      await page
        .getByRole("note")
        .filter({ hasText: basename(name) })
        .getByText(/start/)
        .waitFor();
      const digest = await runInPage(page, { agents, time: 60 });
      const native = footfall("run", corpus(name), "--agents", agents, "--time", 60);
      assert.equal(digest, native.digest);
      assert.ok(native.simulated_seconds > agents * 30);
    }
  });
}

test("a bad file says where and why, and keeps the level", async (t) => {
  const page = await openPage(t);
  const digest = await runInPage(page, { agents: 20 });
  await openByButton(
    page,
    textFile("bad.json", '{"footfall": 1, "blocks": [{"at": [0, 0], "size": [1, 1, 1]}]}'),
  );
  assert.match(await page.getByRole("alert").textContent(), /bad\.json.*blocks\[0\]\.at.*three numbers/);
  await statusReads(page, "20 players simulated");
  await runInPage(page, { agents: 1 });
  assert.equal(await runInPage(page, { agents: 20 }), digest);
});

test("a level with no floor opens, and its run says why it cannot go", async (t) => {
  const page = await openPage(t);
  await openByButton(page, textFile("void.json", '{"footfall": 1, "start": {"at": [0, 0, 0]}}'));
  await page.getByRole("status").getByText("Draw a room or a floor").waitFor();
  await openLevel(page);
  await statusReads(page, "8 players simulated");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a file's text stays text, and a misspelt key gets a warning", async (t) => {
  const page = await openPage(t);
  const name = "<img src=x onerror=alert(1)>";
  const level = {
    footfall: 1,
    name,
    start: { at: [0, 0, 0] },
    blocks: [{ at: [0, -1, 0], size: [9, 1, 9], colour: "#ffffff" }],
    types: { [name]: {} },
    entities: [{ name, type: name, at: [3, 0, 3] }],
  };
  await openByButton(page, textFile("odd.json", JSON.stringify(level)));
  await page.getByRole("rowheader", { name }).waitFor();
  assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), name);
  assert.match(await page.getByRole("note").first().textContent(), /colour.*"color"/);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("Save downloads a level that runs as the page's does", async (t) => {
  const page = await openPage(t);
  const digest = await runInPage(page, { agents: 20 });
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save").click()]);
  assert.equal(download.suggestedFilename(), "abbey.footfall.json");
  const saved = join(scratchFolder(t), download.suggestedFilename());
  await download.saveAs(saved);
  assert.equal(footfall("run", saved, "--agents", 20).digest, digest);
});

test("the site works from a subfolder, and asks for nothing outside it", async (t) => {
  const folder = scratchFolder(t);
  cpSync(SITE, join(folder, "games", "my jam"), { recursive: true });
  const site = await serve(folder);
  t.after(site.close);
  const url = `${site.url}games/my%20jam/`;
  const strays = [];
  const isStray = (response) => !response.ok() || !response.url().startsWith(url);
  const prepare = (page) =>
    page.on("response", (response) => isStray(response) && strays.push(response.url()));
  await runInPage(await openPage(t, { url, prepare }), { agents: 10 });
  assert.deepEqual(strays, []);
});
