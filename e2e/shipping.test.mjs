import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { writeSingleFile, writeZip } from "../scripts/lib/package.mjs";
import { SITE, serve } from "../scripts/lib/server.mjs";
import { isStored, openLevel, showsLevel, textFile, YARD } from "./levels.mjs";
import { button, footfall, openByButton, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const SLAB = textFile("slab.obj", "v 0 0 0\nv 0 0 6\nv 6 0 6\nv 6 0 0\nf 1 2 3 4\n");
const needsRelease = { skip: process.env.FOOTFALL_QUICK && "a quick build is larger than what is shipped" };

async function isKeptForOffline(page) {
  // Coming back online stores the rest at once, which spares the wait.
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => dispatchEvent(new Event("online"))));
  await page.locator("html[data-offline=ready]").waitFor({ state: "attached" });
}

/** Serves a folder until the test ends, and opens it with its service worker. */
async function visit(t, folder) {
  const site = await serve(folder);
  t.after(site.close);
  return { site, page: await openPage(t, { url: site.url, serviceWorkers: "allow" }) };
}

/** Turns a copy of the site into another version, in which every built file has another name. */
function republish(folder) {
  const names = readdirSync(join(folder, "assets"));
  const texts = ["index.html", "service-worker.js", ...names.map((name) => `assets/${name}`)];
  for (const path of texts.filter((name) => !name.endsWith(".wasm"))) {
    const text = readFileSync(join(folder, path), "utf8").replace('"version":"', '"version":"next-');
    writeFileSync(
      join(folder, path),
      names.reduce((changed, name) => changed.replaceAll(name, `next-${name}`), text),
    );
  }
  for (const name of names) renameSync(join(folder, "assets", name), join(folder, "assets", `next-${name}`));
}

test("the first load is under 1.5 MB compressed, and leaves the importers out", needsRelease, async (t) => {
  const asked = new Set();
  const prepare = (page) => page.context().on("request", (request) => asked.add(request.url()));
  const page = await openPage(t, { prepare });
  await page.getByRole("region", { name: "Results" }).waitFor();
  const paths = [...asked].map((url) => new URL(url).pathname.slice(1) || "index.html");
  const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path))).length, 0);
  t.diagnostic(`${bytes} bytes with gzip`);
  assert.equal(paths.filter((path) => path.endsWith(".wasm")).length, 1);
  assert.ok(bytes < 1_500_000, `${bytes} bytes`);
});

test("the site's zip works offline after one short visit, importers included", async (t) => {
  const folder = scratchFolder(t);
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(writeZip(folder))))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  const { site, page } = await visit(t, folder);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  // The visitor leaves at once, for a file from which the origin's caches can still be read.
  await page.goto(`${site.url}service-worker.js`);
  const importers = readdirSync(join(folder, "assets")).find((name) => name.startsWith("footfall_extras"));
  await page.evaluate(async (path) => {
    for (let tries = 0; tries < 600 && !(await caches.match(path)); tries++)
      await new Promise((next) => setTimeout(next, 100));
  }, `assets/${importers}`);
  site.close();
  await page.goto(site.url);
  await openByButton(page, SLAB);
  await showsLevel(page, "slab");
  await statusReads(page, "1000 players simulated");
});

test("an update leaves an open tab working, and a broken one changes nothing", async (t) => {
  const folder = scratchFolder(t);
  cpSync(SITE, folder, { recursive: true });
  const { site, page } = await visit(t, folder);
  await openLevel(page);
  await Promise.all([isStored(page), isKeptForOffline(page)]);
  const script = () => page.locator("script[type=module]").getAttribute("src");
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing.state === "installing") await new Promise((next) => setTimeout(next, 20));
      return installing.state;
    });

  republish(folder);
  const engine = join(
    folder,
    "assets",
    readdirSync(join(folder, "assets")).find((name) => name.includes("footfall_bg")),
  );
  const bytes = readFileSync(engine);
  rmSync(engine);
  assert.equal(await update(), "redundant");
  writeFileSync(engine, bytes);
  assert.notEqual(await update(), "redundant");
  await page.getByText("A newer Footfall is ready").waitFor();

  // The host no longer has this tab's files.
  site.close();
  assert.ok(await page.evaluate(async (path) => (await fetch(path)).ok, await script()));
  assert.doesNotMatch(await script(), /next-/);
  await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
  await showsLevel(page, YARD.name);
  assert.match(await script(), /next-/);
  await isKeptForOffline(page);
  assert.equal(await page.evaluate(async () => (await caches.keys()).length), 1);
});

test("the single HTML file runs from disk with no network, with the command line's digest", async (t) => {
  const folder = scratchFolder(t);
  const url = pathToFileURL(writeSingleFile(folder)).href;
  const asked = [];
  const prepare = (page) => page.context().on("request", (request) => asked.push(request.url()));
  const page = await openPage(t, { url, offline: true, prepare });
  await openLevel(page);
  await statusReads(page, "8 players simulated");
  const file = join(folder, "yard.footfall.json");
  writeFileSync(file, JSON.stringify(YARD));
  assert.equal(await page.locator(".digest code").textContent(), footfall("run", file).digest);
  await openByButton(page, SLAB);
  await showsLevel(page, "slab");
  assert.deepEqual(
    asked.filter((address) => !/^(blob|data):/.test(address)),
    [url],
  );
});
