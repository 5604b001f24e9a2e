import assert from "node:assert/strict";
import { test } from "node:test";
import { buildFirstLevel } from "../scripts/lib/first-level.mjs";
import { openLevel, savedText, YARD } from "./levels.mjs";
import { button, changesFrom, difference, glimpse, picture, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const ownWalk = (page) => page.getByRole("region", { name: "Your walk" });
const reachesExit = (page) => page.getByRole("heading", { name: "You reached the exit" }).waitFor();

/** The exit lies straight ahead of the start. */
const LANE = {
  ...YARD,
  start: { at: [2, 0, 2] },
  entities: [{ id: "gate", type: "final_goal", at: [2, 0, 7], visit_radius: 3 }],
};

test("a first level is built by pointer and keys, runs, outlives a reload, and is walked", async (t) => {
  const page = await openPage(t);
  await buildFirstLevel(page);
  await button(page, "Run").click();
  await statusReads(page, "1000 players simulated");
  const finished = await page.getByRole("list", { name: "Outcomes" }).getByText("Finished").textContent();
  assert.ok(Number(finished.match(/\d+/)) >= 950, finished);

  const text = await savedText(page);
  const { blocks, entities } = JSON.parse(text);
  assert.equal(new Set(blocks.map(({ group }) => group).filter(Boolean)).size, 3);
  assert.equal(blocks.filter(({ shape }) => shape === "stairs").length, 1);
  assert.deepEqual(
    entities.map(({ type, at }) => [type, at[1]]),
    [
      ["mandatory_goal", 1.5],
      ["final_goal", 0],
    ],
  );
  await page.reload();
  await statusReads(page, "1000 players simulated");
  assert.equal(await savedText(page), text);

  await button(page, "Play").click();
  await ownWalk(page).getByText("1 key item to find").waitFor();
  await page.keyboard.down("w");
  await reachesExit(page);
  await page.keyboard.up("w");
  await page.keyboard.press("Escape");
  assert.match(await ownWalk(page).textContent(), /You finished in [\d.]+ s.*Players average [\d.]+ s/);
  await button(page, "Replay").click();
  const withPath = await picture(page);
  await button(page, "Forget your walk").click();
  await page.mouse.move(1200, 700);
  assert.ok((await difference(page, withPath, await picture(page))) > 0.001);
  assert.equal(await savedText(page), text, "keys for walking are no shortcuts");
});

test("the mouse looks once it is locked, and freeing it leaves the game", async (t) => {
  const page = await openPage(t);
  await openLevel(page, LANE);
  await page.keyboard.press("Shift+P");
  await page.mouse.click(500, 400);
  await page.getByText("The mouse looks").waitFor();
  const before = await glimpse(page);
  await page.mouse.move(800, 500, { steps: 2 });
  await changesFrom(page, before, 0.05);
  await page.evaluate(() => document.exitPointerLock());
  await button(page, "Room").waitFor();
  assert.equal(await ownWalk(page).count(), 0, "a look around is no walk");
});

test("a thumb walks, in third person too", async (t) => {
  const page = await openPage(t, { hasTouch: true });
  await openLevel(page, LANE);
  await button(page, "Play").tap();
  const firstPerson = await glimpse(page);
  await page.getByRole("button", { name: "Change view" }).tap();
  await changesFrom(page, firstPerson, 0.02);
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 200, y: 600 }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 200, y: 500 }] });
  await reachesExit(page);
});
