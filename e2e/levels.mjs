// What the tests of storage and of the panels share: a small level, and ways to change and read it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { button, openByButton } from "./support.mjs";

export const YARD = {
  footfall: 1,
  name: "Yard",
  run: { agents: 8, time: 30 },
  start: { at: [1, 0, 1] },
  blocks: [
    { id: "floor", name: "Floor", at: [5, -0.5, 5], size: [10, 0.5, 10] },
    { id: "crate", name: "Crate", at: [5, 0, 2], size: [1, 1, 1] },
  ],
  entities: [{ id: "gate", name: "Gate", type: "final_goal", at: [8, 0, 8] }],
};

export const textFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const showTab = (page, name) => page.getByRole("tab", { name }).click();
export const showsLevel = (page, name) =>
  page.getByRole("heading", { level: 1, name, exact: true }).waitFor();
export const isStored = (page) => page.getByRole("img", { name: "Stored in this browser" }).waitFor();

export async function openLevel(page, level = YARD) {
  await openByButton(page, textFile(`${level.name}.footfall.json`, JSON.stringify(level)));
  await showsLevel(page, level.name);
}

export async function enter(scope, label, text) {
  await field(scope, label).fill(String(text));
  await field(scope, label).press("Enter");
}

/** The text of the file that a click downloads. */
export async function downloadedBy(control) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8");
}

export const savedText = (page) => downloadedBy(button(page, "Save"));
export const saved = async (page) => JSON.parse(await savedText(page));

export async function passesAxe(page) {
  if (!(await page.evaluate(() => "axe" in window)))
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
  const { violations } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]),
    [],
  );
}

export const blockStorage = (page) =>
  page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  });
