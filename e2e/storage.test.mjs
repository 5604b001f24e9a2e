import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  blockStorage,
  downloadedBy,
  enter,
  field,
  isStored,
  openLevel,
  passesAxe,
  saved,
  savedText,
  showsLevel,
  YARD,
} from "./levels.mjs";
import { button, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const FIXTURE = JSON.parse(readFileSync(new URL("fixtures/storage-1.json", import.meta.url), "utf8"));

const rows = (page, name = "Your levels") => page.getByRole("list", { name }).getByRole("listitem");
const rowOf = (page, name) => rows(page).filter({ has: page.getByText(name, { exact: true }) });
const seedOf = async (page) => Number(await field(page, "Seed").inputValue());
/** Results come last. A reload before then would cut the loading of the page short. */
const hasLoaded = (page) => page.getByRole("region", { name: "Results" }).waitFor();

async function seedBecomes(page, seed) {
  const input = await field(page, "Seed").elementHandle();
  await page.waitForFunction(([input, seed]) => Number(input.value) === seed, [input, seed]);
}

async function listedNames(page) {
  await button(page, "Levels").click();
  await page.getByRole("dialog").waitFor();
  const names = await rows(page).locator("b").allTextContents();
  await button(page, "Close").click();
  return names;
}

async function openListed(page, row) {
  await button(page, "Levels").click();
  await row.getByRole("button").first().click();
}

async function withYard(t, options) {
  const page = await openPage(t, options);
  await openLevel(page);
  await isStored(page);
  await hasLoaded(page);
  return page;
}

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  return other;
}

/** Opens the page on storage that an earlier visit left. */
async function withStorage(t, contents) {
  const page = await openPage(t);
  await hasLoaded(page);
  await page.evaluate(async ({ levels, texts, localStorage: slots = {} }) => {
    const request = indexedDB.open("footfall");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const transaction = request.result.transaction(["levels", "texts"], "readwrite");
    for (const level of levels) transaction.objectStore("levels").put(level);
    for (const [key, text] of Object.entries(texts)) transaction.objectStore("texts").put(text, key);
    for (const [key, value] of Object.entries(slots)) localStorage.setItem(key, JSON.stringify(value));
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, contents);
  await page.reload();
  return page;
}

const storedKeys = (page, store) =>
  page.evaluate(async (store) => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    return result(
      (await result(indexedDB.open("footfall"))).transaction(store).objectStore(store).getAllKeys(),
    );
  }, store);

test("a first visit runs the sample, and untouched starters are not kept", async (t) => {
  const page = await openPage(t);
  await showsLevel(page, "Abbey");
  await page.locator(".outcomes b").first().waitFor();
  for (const label of ["Two-storey house", "Arena", "Abbey", "Empty floor"]) {
    await button(page, "Levels").click();
    await page.getByRole("button", { name: label }).click();
    await showsLevel(page, label);
  }
  assert.deepEqual(await listedNames(page), []);
  await enter(page, "Level name", "Mine");
  assert.deepEqual(await listedNames(page), ["Mine"]);
});

test("a reload keeps an edit that IndexedDB had no time for, and so does a new tab", async (t) => {
  const page = await withYard(t);
  await page.evaluate(() => {
    // As when the page is gone before the write ends.
    IDBObjectStore.prototype.get = () => new Promise(() => {});
  });
  await enter(page, "Seed", 41);
  const before = await savedText(page);
  await page.reload();
  await isStored(page);
  assert.equal(await savedText(page), before);

  await hasLoaded(page);
  await field(page, "Seed").fill("42");
  await page.reload();
  await isStored(page);
  assert.equal(await seedOf(await secondTab(page)), 42);
  assert.deepEqual(await listedNames(page), ["Yard"]);
});

test("opening a file adds a level and keeps the one at hand", async (t) => {
  const page = await withYard(t);
  await enter(page, "Seed", 5);
  await openLevel(page, { ...YARD, name: "Other" });
  await openLevel(page);
  assert.deepEqual(await listedNames(page), ["Yard", "Other", "Yard"]);
  assert.equal(await seedOf(page), 1);
  await openListed(page, rows(page).nth(2));
  await seedBecomes(page, 5);
});

test("levels are renamed, duplicated, deleted and put back", async (t) => {
  const page = await withYard(t);
  await button(page, "Levels").click();
  await button(rowOf(page, "Yard"), "Duplicate").click();
  await button(rowOf(page, "Yard copy"), "Rename").click();
  await enter(page, "New name", "<b>Court");
  await rowOf(page, "<b>Court").waitFor();
  await button(rowOf(page, "Yard"), "Delete").click();
  await rows(page, "Deleted levels").waitFor();
  await page.reload();
  await showsLevel(page, "<b>Court");
  assert.deepEqual((await saved(page)).blocks, YARD.blocks);

  await button(page, "Levels").click();
  await button(page, "Put back").click();
  await rowOf(page, "Yard").waitFor();
  await button(rowOf(page, "<b>Court"), "Delete").click();
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete for good").click();
  await rows(page, "Deleted levels").waitFor({ state: "detached" });
  assert.equal((await storedKeys(page, "texts")).length, 1);
});

test("versions thin out with age, and restoring one loses nothing", async (t) => {
  const page = await withYard(t);
  const [start, edits] = [Date.now(), 50];
  for (let edit = 1; edit <= edits; edit++) {
    await page.clock.setFixedTime(start + edit * 600_000);
    await enter(page, "Seed", 100 + edit);
    await page.evaluate(() => dispatchEvent(new Event("pagehide")));
    await isStored(page);
  }
  const showVersions = async () => {
    await button(page, "Levels").click();
    await button(page, "Earlier versions").click();
    await rows(page, "Versions").first().waitFor();
  };
  const seedIn = async (row) => JSON.parse(await downloadedBy(button(row, "Download"))).run.seed;
  await showVersions();
  const count = await rows(page, "Versions").count();
  assert.ok(count > 8 && count < 30, `${count} versions`);
  assert.equal((await storedKeys(page, "texts")).length, count);
  assert.equal(await seedIn(rows(page, "Versions").nth(1)), 100 + edits - 1);

  await button(rows(page, "Versions").last(), "Restore").click();
  await seedBecomes(page, 1);
  for (const seed of [2, 3]) {
    await enter(page, "Seed", seed);
    await isStored(page);
  }
  await showVersions();
  assert.equal(await seedIn(rows(page, "Versions").nth(0)), 3);
  const next = [await seedIn(rows(page, "Versions").nth(1)), await seedIn(rows(page, "Versions").nth(2))];
  assert.ok(next.includes(100 + edits), `${next}`);
});

test("a stale tab's edits become a copy, and an idle tab can catch up", async (t) => {
  const stale = await withYard(t);
  const fresh = await secondTab(stale);
  await enter(fresh, "Seed", 2);
  await button(stale, "Show the newer version").click();
  await button(stale, "Show the newer version").waitFor({ state: "detached" });
  assert.equal(await seedOf(stale), 2);

  await enter(fresh, "Seed", 3);
  await isStored(fresh);
  await enter(stale, "Seed", 77);
  await stale.getByText("Your changes went into a copy").waitFor();
  await enter(stale, "Seed", 78);
  await isStored(stale);
  await Promise.all([stale.reload(), fresh.reload()]);
  assert.deepEqual([await seedOf(stale), await seedOf(fresh)], [78, 3]);
  assert.deepEqual(await listedNames(fresh), ["Yard", "Yard"]);
});

test("full storage warns until there is room, offers a download, and drops nothing", async (t) => {
  const page = await withYard(t);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.isFull = true;
    IDBObjectStore.prototype.put = function (...args) {
      if (window.isFull) throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
      return put.apply(this, args);
    };
  });
  await enter(page, "Seed", 9);
  const warning = page.getByRole("alert").filter({ hasText: "storage is full" });
  assert.equal(JSON.parse(await downloadedBy(button(warning, "Download this level"))).run.seed, 9);
  await page.getByRole("img", { name: "Not stored" }).waitFor();
  assert.equal(await button(warning, "Dismiss").count(), 0);
  await passesAxe(page);

  await openLevel(page, { ...YARD, name: "Other" });
  await warning.getByText("Another of your levels").waitFor();
  await page.evaluate(() => delete window.isFull);
  await warning.waitFor({ state: "detached" });
  await page.reload();
  await openListed(page, rowOf(page, "Yard"));
  await showsLevel(page, "Yard");
  assert.equal(await seedOf(page), 9);
});

test("with blocked storage the page works, warns, and asks before it closes on unsaved work", async (t) => {
  const page = await openPage(t, { prepare: blockStorage });
  const warning = page.getByRole("alert").filter({ hasText: "storage is blocked" });
  await warning.waitFor();
  await openLevel(page);
  await statusReads(page, "8 players simulated");
  await enter(page, "Seed", 9);
  const asks = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await asks(), true);
  assert.equal(JSON.parse(await downloadedBy(button(warning, "Download this level"))).run.seed, 9);
  assert.equal(await asks(), false);
});

test("storage of format 1 opens, with its journal; expired levels go and later formats stay", async (t) => {
  const page = await withStorage(t, FIXTURE);
  await showsLevel(page, "Crypt");
  assert.equal(await seedOf(page), 2);
  assert.deepEqual(await listedNames(page), ["Crypt", "Mill"]);
  await openListed(page, rowOf(page, "Mill"));
  await showsLevel(page, "Mill");
  assert.equal(await seedOf(page), 3);
  assert.deepEqual(await storedKeys(page, "levels"), ["crypt", "later", "mill"]);
});

test("a stored level that no longer opens is kept, and can be downloaded or rolled back", async (t) => {
  const text = '{"footfall": 99}';
  const page = await withStorage(t, { ...FIXTURE, texts: { ...FIXTURE.texts, "w1-9": text } });
  const refusal = page.getByRole("alert").filter({ hasText: "Could not open “Crypt”" });
  assert.equal(await downloadedBy(button(refusal, "Download it")), text);
  await button(page, "Levels").click();
  await button(rowOf(page, "Crypt"), "Earlier versions").click();
  await button(page, "Restore").click();
  await showsLevel(page, "Crypt");
});

test("a level that hung the page while it opened is not opened again unasked", async (t) => {
  const page = await withStorage(t, { ...FIXTURE, localStorage: { "footfall.opening": "crypt" } });
  await page.getByRole("alert").getByText("Could not open “Crypt”").waitFor();
  await openListed(page, rowOf(page, "Crypt"));
  await showsLevel(page, "Crypt");
});
