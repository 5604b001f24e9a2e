import assert from "node:assert/strict";
import { test } from "node:test";
import { drag } from "../scripts/lib/first-level.mjs";
import { openLevel, passesAxe, saved, savedText, YARD } from "./levels.mjs";
import {
  button,
  changesFrom,
  colorShows,
  difference,
  openByButton,
  picture,
  runInPage,
  statusReads,
  usePage,
} from "./support.mjs";

const openPage = usePage();

async function openSample(t, options) {
  const page = await openPage(t, options);
  await runInPage(page, { agents: 100 });
  return page;
}

/** The share of the view that an action changes. */
async function changeFrom(page, action) {
  const before = await picture(page);
  await action();
  return difference(page, before, await picture(page));
}

test("the sample runs by itself, and its players move", async (t) => {
  const page = await openPage(t, { reducedMotion: "no-preference" });
  await statusReads(page, "1000 players simulated");
  assert.equal(await page.getByRole("row").count(), 25);
  assert.match(await page.getByRole("list", { name: "Outcomes" }).textContent(), /Finished \d+/);

  await changesFrom(page, await picture(page), 0);
});

test("each layer shows, and the camera follows the mouse and the keys", async (t) => {
  const page = await openSample(t);
  const home = await picture(page);
  for (const [name, least] of Object.entries({
    Heat: 0.05,
    Paths: 0.005,
    Replay: 0.001,
    "Top view": 0.2,
  })) {
    assert.ok((await changeFrom(page, () => button(page, name).click())) > least, name);
    await button(page, name).click();
  }
  assert.equal(await difference(page, home, await picture(page)), 0);
  assert.ok((await changeFrom(page, () => page.getByLabel("Height slice").fill("2"))) > 0.05);

  const steer = async (mouseButton) => {
    await page.mouse.move(500, 400);
    await page.mouse.down({ button: mouseButton });
    await page.mouse.move(600, 420);
    await page.mouse.up({ button: mouseButton });
    assert.equal(await page.getByRole("menu").count(), 0);
  };
  const zoom = () =>
    page.locator("canvas").dispatchEvent("wheel", { clientX: 500, clientY: 400, deltaY: -200 });
  const moves = {
    orbit: () => steer("right"),
    pan: () => steer("middle"),
    zoom,
    key: () => page.keyboard.press("f"),
    arrow: () => page.keyboard.press("ArrowLeft"),
  };
  for (const [name, move] of Object.entries(moves)) assert.ok((await changeFrom(page, move)) > 0.1, name);
});

test("one finger orbits, and two zoom", async (t) => {
  const page = await openSample(t, { hasTouch: true });
  const session = await page.context().newCDPSession(page);
  const swipe = async (from, to) => {
    const fingers = (places) => places.map((x, id) => ({ x, y: 400, id }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(from) });
    // The first move only tells a drag from a tap.
    for (const places of [to.map((x, id) => (x + from[id]) / 2), to]) {
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(places) });
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  assert.ok((await changeFrom(page, () => swipe([500], [620]))) > 0.1);
  assert.ok((await changeFrom(page, () => swipe([480, 560], [440, 600]))) > 0.1);
});

test("heat lies on an upper floor far from the origin, and not on the floor below it", async (t) => {
  const page = await openPage(t);
  const floor = (y) => ({ at: [5000, y - 0.5, 5000], size: [10, 0.5, 10] });
  const level = {
    footfall: 1,
    name: "Two floors",
    start: { at: [5000, 4, 5000] },
    blocks: [floor(0), floor(4)],
  };
  await openByButton(page, {
    name: "two.json",
    mimeType: "text/plain",
    buffer: Buffer.from(JSON.stringify(level)),
  });
  await page.getByRole("heading", { name: "Two floors" }).waitFor();
  await runInPage(page, { agents: 50 });
  const toggleHeat = () => button(page, "Heat").click();
  assert.ok((await changeFrom(page, toggleHeat)) > 0.002);
  await page.getByLabel("Height slice").fill("2");
  assert.equal(await changeFrom(page, toggleHeat), 0);
});

test("the view returns after a lost context, with the edited level", async (t) => {
  const page = await openSample(t);
  await button(page, "Box").click();
  await drag(page, [0, 0, 0], [3, 0, 3]);
  await page.keyboard.press("v");
  await page.mouse.move(1200, 700);
  await statusReads(page, "100 players simulated");
  const level = await savedText(page);
  const change = await changeFrom(page, async () => {
    const loser = await page
      .locator("canvas")
      .evaluateHandle((canvas) => canvas.getContext("webgl2").getExtension("WEBGL_lose_context"));
    await loser.evaluate((extension) => extension.loseContext());
    await page.getByRole("alert").waitFor();
    await loser.evaluate((extension) => extension.restoreContext());
    await page.getByRole("alert").waitFor({ state: "detached" });
  });
  assert.equal(change, 0);
  assert.equal(await savedText(page), level);
  await button(page, "Undo").click();
  assert.equal((await saved(page)).blocks.length, JSON.parse(level).blocks.length - 1);
});

test("the walkable floor is blue where players can get to, and orange where not", async (t) => {
  const page = await openPage(t);
  await openLevel(page);
  await button(page, "Heat").click();
  await button(page, "Top view").click();
  await button(page, "Walkable").click();
  await colorShows(page, [533, 384], ([red, , blue]) => blue > red + 60);
  await openLevel(page, {
    ...YARD,
    name: "Split",
    blocks: [...YARD.blocks, { at: [3, 0, 5], size: [0.5, 3, 10] }],
  });
  await colorShows(page, [533, 384], ([red, , blue]) => red > blue + 60);
});

test("without WebGL 2 there is a plain message, and runs still work", async (t) => {
  const hideWebGl = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const page = await openSample(t, { prepare: (page) => page.addInitScript(hideWebGl) });
  assert.match(await page.getByRole("alert").textContent(), /needs WebGL 2/);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the ${colorScheme} page fits 1366×768 and passes axe`, async (t) => {
    const page = await openSample(t, { colorScheme });
    await openByButton(page, { name: "empty.json", mimeType: "text/plain", buffer: Buffer.from("") });
    await page.getByRole("alert").waitFor();
    await button(page, "Entity").click();
    await passesAxe(page);
    const bars = await page
      .locator(".bar, .legend, .type-palette, .hint")
      .evaluateAll((all) => all.map((bar) => bar.getBoundingClientRect().toJSON()));
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.deepEqual(
      bars.filter((a) => a.right > 1066 || bars.some((b) => a !== b && overlap(a, b))),
      [],
    );
    for (const name of ["Menu", "More tools", "Find a command", "Play"]) {
      await button(page, name).click();
      await passesAxe(page);
      await page.keyboard.press("Escape");
    }
    const size = await page.locator("html").evaluate((root) => [root.scrollWidth, root.scrollHeight]);
    assert.deepEqual(size, [1366, 768]);
  });
}
