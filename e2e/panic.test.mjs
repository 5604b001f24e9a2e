import assert from "node:assert/strict";
import { test } from "node:test";
import {
  blockStorage,
  downloadedBy,
  enter,
  isStored,
  openLevel,
  passesAxe,
  savedText,
  showsLevel,
} from "./levels.mjs";
import { button, statusReads, usePage } from "./support.mjs";

const openPage = usePage();

/** From the first call of an export that matches `window.trapAt`, every call into the page's engine traps. */
function addTraps() {
  const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports");
  let isBroken = false;
  const trapping =
    (name, call) =>
    (...args) => {
      isBroken ||= window.trapAt?.test(name);
      if (isBroken) throw new WebAssembly.RuntimeError("unreachable");
      return call(...args);
    };
  const wrap = ([name, value]) => [name, name.startsWith("studio_") ? trapping(name, value) : value];
  Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
    get() {
      return Object.fromEntries(Object.entries(get.call(this)).map(wrap));
    },
  });
  // The traps are meant, so they must not fail the test.
  for (const name of ["error", "unhandledrejection"])
    addEventListener(name, (event) => event.preventDefault());
}

async function editedYard(t, prepare) {
  const page = await openPage(t, {
    prepare: (page) => Promise.all([page.addInitScript(addTraps), prepare?.(page)]),
  });
  await openLevel(page);
  await enter(page, "Seed", 12);
  return page;
}

const trapAt = (page, pattern) => page.evaluate((trapAt) => void Object.assign(window, { trapAt }), pattern);

for (const [when, pattern] of [
  ["in a command", /apply/],
  ["while results come in", /addChunk/],
]) {
  test(`a panic ${when} restarts the page with the level intact`, async (t) => {
    const page = await editedYard(t);
    await statusReads(page, "8 players simulated");
    const before = await savedText(page);
    await trapAt(page, pattern);
    await button(page, "Run").click();
    await page.mouse.click(600, 400);
    await page.getByText("Footfall restarted after a fault").waitFor();
    assert.equal(await savedText(page), before);
    await statusReads(page, "8 players simulated");
  });
}

test("with blocked storage a panic stops the page and offers the level", async (t) => {
  const page = await editedYard(t, blockStorage);
  await trapAt(page, /apply/);
  await page.mouse.click(600, 400);
  assert.match(
    await page.getByRole("alert").filter({ hasText: "before you reload" }).textContent(),
    /Download/,
  );
  assert.equal(JSON.parse(await downloadedBy(button(page, "Download “Yard”"))).run.seed, 12);
  await passesAxe(page);
});

test("a level that panics whenever it opens causes no loop", async (t) => {
  const page = await editedYard(t);
  await isStored(page);
  await page.addInitScript(() => {
    const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (key) {
      if (this.name === "texts") window.trapAt ??= /openLevel/;
      return get.call(this, key);
    };
  });
  await page.reload({ waitUntil: "commit" });
  await showsLevel(page, "Empty floor");
  assert.equal(JSON.parse(await downloadedBy(button(page, "Download it"))).run.seed, 12);
});

test("an engine that panics on any level ends on a page with the downloads", async (t) => {
  const page = await editedYard(t);
  await page.addInitScript(() => Object.assign(window, { trapAt: /openLevel/ }));
  await page.reload({ waitUntil: "commit" });
  assert.equal(JSON.parse(await downloadedBy(button(page, "Download “Yard”"))).run.seed, 12);
});
