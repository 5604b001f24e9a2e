import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openLevel, saved, showsLevel, YARD } from "./levels.mjs";
import { button, scratchFolder, statusReads, usePage } from "./support.mjs";

const openPage = usePage();

async function dropFolder(t, page, contents) {
  const folder = join(scratchFolder(t), "sent");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(contents)) writeFileSync(join(folder, name), text);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
}

async function share(page, purpose) {
  await button(page, "Share").click();
  await page.getByRole("radio", { name: purpose }).check();
  const url = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  return url;
}

test("a folder's returned walks and traces join the level that comes with them", async (t) => {
  const page = await openPage(t);
  const lane = { ...YARD, entities: [{ id: "gate", type: "final_goal", at: [1, 0, 4], visit_radius: 2 }] };
  await openLevel(page, lane);
  await page.goto(await share(page, "Play this"));
  await page.getByText("Find the exit.").waitFor();
  await page.keyboard.down("w");
  const walk = await page.getByLabel("Send this back").inputValue();
  await page.keyboard.up("w");
  await button(page, "See the whole level").click();
  await button(page, "Edit a copy").click();
  await openLevel(page, { ...YARD, name: "Other" });

  await dropFolder(t, page, {
    "yard.footfall.json": JSON.stringify(lane),
    "ada.walk.txt": walk,
    "bo.csv": "agent,time,x,y,z\nBo,0,1,0,1\nBo,1,2,0,2\n",
  });
  await showsLevel(page, "Yard");
  await page.getByRole("region", { name: "People" }).getByText("2 walks").waitFor();
});

test("a viewer has the lesson, the link's own player, and still no way to edit", async (t) => {
  const page = await openPage(t);
  const steps = [
    { title: "Look", watch: { agent: 0 } },
    { title: "The floor", select: ["floor"], show: ["paths"] },
  ];
  await openLevel(page, { ...YARD, lesson: { title: "Yards", steps } });
  await statusReads(page, "8 players simulated");
  await button(page, "Next player").click();
  await page.getByRole("heading", { name: "Player 1" }).waitFor();

  const viewer = await openPage(t, { url: await share(page, "View only") });
  await statusReads(viewer, "8 players simulated");
  await viewer.getByRole("heading", { name: "Player 1" }).waitFor();
  await button(viewer, "Next").click();
  await viewer.getByRole("heading", { name: "The floor" }).waitFor();
  await viewer.mouse.move(550, 420);
  await viewer.mouse.down();
  await viewer.mouse.move(750, 480, { steps: 3 });
  await viewer.mouse.up();
  await button(viewer, "Edit a copy").click();
  assert.deepEqual((await saved(viewer)).blocks, YARD.blocks);
});
