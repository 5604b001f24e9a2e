import assert from "node:assert/strict";
import { test } from "node:test";
import { click, drag, pixelOf, startBlank } from "../scripts/lib/first-level.mjs";
import { enter, field, saved, savedText, textFile } from "./levels.mjs";
import { button, changesFrom, colorShows, picture, usePage } from "./support.mjs";

const openPage = usePage();

/** A blank level with one box, which spans x from 0 to 4 and z from 0 to 2, and is selected. */
async function openWithBox(t, options) {
  const page = await openPage(t, options);
  await startBlank(page);
  await button(page, "Box").click();
  await drag(page, [0, 0, 0], [4, 0, 2]);
  await button(page, "Select").click();
  return page;
}

const shapes = async (page) => (await saved(page)).blocks?.map(({ at, size }) => [at, size]) ?? [];
const inHand = (page, tool) => button(page, tool).and(page.locator("[aria-pressed=true]")).waitFor();

test("on the first page, Box and one drag make a block that Save includes and Undo takes back", async (t) => {
  const page = await openPage(t);
  for (const name of ["Open", "Save", "Box", "Room", "Undo", "Run"]) {
    await button(page, name).waitFor();
    assert.equal(await page.getByRole("button", { name }).count(), 1, name);
  }
  const before = await savedText(page);
  await button(page, "Box").click();
  await drag(page, [0, 0, 0], [3, 0, 3]);
  assert.equal((await shapes(page)).length, JSON.parse(before).blocks.length + 1);
  await button(page, "Undo").click();
  assert.equal(await savedText(page), before);
});

test("a block is moved, resized by a handle, and taken by a marquee; sizes show meanwhile", async (t) => {
  const page = await openWithBox(t);
  await drag(page, [1, 2, 1], [3, 2, 5]);
  assert.deepEqual(await shapes(page), [
    [
      [4, 0, 5],
      [4, 2, 2],
    ],
  ]);

  // The handle of the side that faces +x stands a little off it.
  await page.locator("canvas[data-settled=true]").waitFor();
  await drag(page, [6.45, 0, 5], [8.45, 0, 5], () => page.locator(".marks").getByText("6 m").waitFor());
  assert.deepEqual(await shapes(page), [
    [
      [5, 0, 5],
      [6, 2, 2],
    ],
  ]);

  await page.keyboard.press("Escape");
  await drag(page, [-5, 0, 0], [13, 0, 8], () => page.locator(".marquee").waitFor());
  await page.keyboard.press("Delete");
  assert.deepEqual(await shapes(page), []);
});

test("losing the focus drops a drag", async (t) => {
  const page = await openWithBox(t);
  const before = await savedText(page);
  await drag(page, [1, 2, 1], [5, 2, 5], () => page.evaluate(() => dispatchEvent(new Event("blur"))));
  assert.equal(await savedText(page), before);
});

test("the palette, the context menu and the menus run actions, by keyboard too", async (t) => {
  const page = await openWithBox(t);
  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("dupl");
  await page.keyboard.press("Enter");
  assert.equal((await shapes(page)).length, 2);

  await page.mouse.click(...(await pixelOf(page, [2, 2, 1])), { button: "right" });
  await page.getByRole("menuitem", { name: "Delete" }).click();
  const [left, ...others] = await shapes(page);
  assert.deepEqual(others, []);
  assert.notDeepEqual(left[0], [2, 0, 1], "the one under the pointer went, and not the selected one");

  await button(page, "More tools").press("Enter");
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await page.locator(".hint").getByText("cylinder").waitFor();
  await button(page, "Room").focus();
  await page.locator(".tooltip").getByText("R", { exact: true }).waitFor();
});

test("a block is tagged and brushed with a type", async (t) => {
  const page = await openWithBox(t);
  const types = async () => (await saved(page)).entities.map(({ type }) => type);
  await button(page, "Entity").click();
  await button(page, "Collectible").click();
  await button(page, "Tag selection").click();
  assert.deepEqual(await types(), ["collectible"]);
  await button(page, "Brush").click();
  await button(page, "Hazard").click();
  await click(page, [3, 2, 1]);
  assert.deepEqual(await types(), ["environment_hazard"]);
});

test("a note takes the keys at once, and its text stays text", async (t) => {
  const page = await openWithBox(t);
  await page.keyboard.press("n");
  await click(page, [8, 0, 0]);
  await page.locator("textarea:focus").waitFor();
  await page.keyboard.type("<b>Dark</b> here");
  await click(page, [8, 0, 8]);
  await page.locator(".marks").getByText("<b>Dark</b> here").waitFor();
  assert.equal((await saved(page)).notes[0].text, "<b>Dark</b> here");
});

test("a finger draws, and a second one cancels the drawing", async (t) => {
  const page = await openPage(t, { hasTouch: true });
  await startBlank(page);
  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    const pixels = await Promise.all(points.map((point) => pixelOf(page, point)));
    const touchPoints = pixels.map(([x, y], id) => ({ x, y, id }));
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await button(page, "Box").tap();
  await touch("touchStart", [0, 0, 0]);
  await touch("touchMove", [4, 0, 2]);
  await touch("touchEnd");
  await touch("touchStart", [6, 0, 4]);
  await touch("touchMove", [9, 0, 7]);
  await touch("touchStart", [9, 0, 7], [0, 0, 8]);
  await touch("touchEnd");
  assert.deepEqual(await shapes(page), [
    [
      [2, 0, 1],
      [4, 2, 2],
    ],
  ]);
});

test("on AZERTY, letters go by their label, and digits and flying by their place", async (t) => {
  const page = await openWithBox(t);
  const session = await page.context().newCDPSession(page);
  const send = (type, key, code, modifiers = 0) =>
    session.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
  const press = async (...key) => {
    await send("keyDown", ...key);
    await send("keyUp", ...key);
  };
  const [CTRL, SHIFT] = [2, 8];
  await press("é", "Digit2");
  await inHand(page, "Room");
  await press("a", "KeyQ");
  await inHand(page, "Ramp");
  await press("z", "KeyW", CTRL);
  assert.deepEqual(await shapes(page), []);

  await press("F", "KeyF", SHIFT);
  const before = await picture(page);
  await send("keyDown", "q", "KeyA");
  await changesFrom(page, before, 0.002);
});

test("what is copied in one tab is pasted in another", async (t) => {
  const first = await openWithBox(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await first.keyboard.press("ControlOrMeta+c");
  while (!(await first.evaluate(() => navigator.clipboard.readText())).includes("blocks"));
  const second = await first.context().newPage();
  await second.goto(first.url());
  await startBlank(second);
  await click(second, [5, 0, 5]);
  await second.keyboard.press("ControlOrMeta+v");
  await field(second, "Width").waitFor();
  assert.deepEqual(await shapes(second), [
    [
      [5, 0, 5],
      [4, 2, 2],
    ],
  ]);
});

test("a large picture becomes a small sketch that lies the right way round", async (t) => {
  const page = await openPage(t);
  await startBlank(page);
  const pasteQuarters = async () => {
    const canvas = new OffscreenCanvas(4000, 4000);
    const context = canvas.getContext("2d");
    Object.assign(context, { fillStyle: "#00f" }).fillRect(0, 0, 4000, 4000);
    Object.assign(context, { fillStyle: "#f00" }).fillRect(0, 0, 2000, 2000);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], "plan.png", { type: "image/png" }));
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  await page.evaluate(pasteQuarters);
  await colorShows(page, await pixelOf(page, [-4, 0, -4]), ([red, , blue]) => red > blue + 100);
  await colorShows(page, await pixelOf(page, [-4, 0, 4]), ([red, , blue]) => blue > red + 100);
  const width = async (url) => (await createImageBitmap(await (await fetch(url)).blob())).width;
  assert.equal(await page.evaluate(width, (await saved(page)).sketch.image), 1600);

  await button(page, "More tools").click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("menuitem", { name: "Add a sketch" }).click();
  await (await chooser).setFiles({ name: "torn.png", mimeType: "image/png", buffer: Buffer.from("no") });
  await page.getByRole("alert").getByText("Could not read torn.png").waitFor();
});

test("a dropped picture becomes a sketch, which has its own fields", async (t) => {
  const page = await openPage(t);
  await startBlank(page);
  const dataTransfer = await page.evaluateHandle(async () => {
    const canvas = new OffscreenCanvas(200, 100);
    canvas.getContext("2d").fillRect(0, 0, 200, 100);
    const transfer = new DataTransfer();
    transfer.items.add(new File([await canvas.convertToBlob()], "plan.png", { type: "image/png" }));
    return transfer;
  });
  await page.locator(".stage > canvas").dispatchEvent("drop", { dataTransfer });
  await enter(page, "Width", "30");
  assert.equal((await saved(page)).sketch.size[0], 30);
});

test("two fingers on a trackpad pan, and a pinch zooms", async (t) => {
  const page = await openPage(t);
  await startBlank(page);
  await button(page, "Box").click();
  // The same pixels each time, so the box tells where the camera is.
  const drawAndUndo = async () => {
    await drag(page, [-4, 0, -2], [4, 0, 2]);
    const [[at, [width]]] = await shapes(page);
    await page.keyboard.press("Control+z");
    await page.mouse.move(...(await pixelOf(page, [0, 0, 0])));
    return { offset: Math.hypot(at[0], at[2]), width };
  };
  assert.deepEqual(await drawAndUndo(), { offset: 0, width: 8 });
  // A swipe comes in small steps, unlike a wheel's notches.
  for (let step = 0; step < 4; step++) await page.mouse.wheel(33, 2);
  const panned = await drawAndUndo();
  assert.ok(panned.offset > 2 && Math.abs(panned.width - 8) <= 0.5, JSON.stringify(panned));
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -47);
  await page.keyboard.up("Control");
  assert.ok((await drawAndUndo()).width < 6.5);
});

test("a part of an imported mesh is brushed with a type", async (t) => {
  const page = await openPage(t);
  const slab = "o slab\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n";
  await page.locator("input[type=file]").first().setInputFiles(textFile("slab.obj", slab));
  await page.getByRole("note").getByText("largest connected floor").waitFor();
  await button(page, "Entity").click();
  await button(page, "Brush").click();
  await button(page, "Hazard").click();
  await click(page, [3, 0, 3]);
  const { entities, meshes } = await saved(page);
  assert.deepEqual([entities[0].type, entities[0].on], ["environment_hazard", { mesh: meshes[0].id }]);
});
