import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { enter, field, isStored, openLevel, passesAxe, saved, savedText, showTab, YARD } from "./levels.mjs";
import { button, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const inspector = (page) => page.getByRole("region", { name: "Inspector" });
const things = (page) => page.getByRole("list", { name: "Things in the level" });

async function withLevel(t, level = YARD, options = {}) {
  const page = await openPage(t, options);
  await openLevel(page, level);
  return page;
}

async function pick(page, name, options) {
  await showTab(page, "Things");
  await things(page)
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .click(options);
}

async function undo(page) {
  await page.locator("canvas").focus();
  await page.keyboard.press("Control+z");
}

/** Drags a slider's thumb, from and to shares of its width. */
async function slide(slider, from, to) {
  const { x, y, width, height } = await slider.boundingBox();
  const { mouse } = slider.page();
  const at = (share) => [x + 5 + share * (width - 10), y + height / 2];
  await mouse.move(...at(from));
  await mouse.down();
  await mouse.move(...at(to), { steps: 5 });
  await mouse.up();
}

test("the inspector sets a block's numbers and options, and says why it refuses one", async (t) => {
  const page = await withLevel(t);
  await pick(page, "Crate");
  const form = inspector(page);
  await enter(form, "Width", "2,5");
  await enter(form, "X", "−1.25 m");
  await field(form, "Turn").press("ArrowUp");
  await field(form, "Shape").selectOption("stairs");
  await enter(form, "Steps", 4);
  await field(form, "Stops sight").uncheck();
  await field(form, "Colour").fill("#112233");
  await enter(form, "Name", "<i>Steps");
  const changed = { id: "crate", name: "<i>Steps", shape: "stairs", at: [-1.25, 0, 2], size: [2.5, 1, 1] };
  const expected = { ...changed, yaw: 15, steps: 4, blocks_sight: false, color: "#112233" };
  assert.deepEqual((await saved(page)).blocks[1], expected);

  for (const [text, why] of [
    ["-2", "Height: must be above 0, not -2"],
    ["tall", "Height: needs a number"],
    ["1e999", "Height: needs a number"],
  ]) {
    await enter(form, "Height", text);
    await form.getByRole("alert").getByText(why).waitFor();
  }
  await page.keyboard.press("Escape");
  await form.getByRole("alert").waitFor({ state: "detached" });
  assert.equal(await field(form, "Height").inputValue(), "1");
  assert.deepEqual((await saved(page)).blocks[1], expected);
});

test("what is typed goes to the thing that it was typed for", async (t) => {
  const page = await withLevel(t);
  await pick(page, "Crate");
  await field(inspector(page), "Height").fill("3");
  await page.mouse.click(600, 460);
  assert.deepEqual(
    (await saved(page)).blocks.map(({ size }) => size[1]),
    [0.5, 3],
  );
});

test("a row of the results selects its entity, whose slider drag is one step of undo", async (t) => {
  const page = await withLevel(t);
  await page.getByRole("link", { name: "Gate" }).click();
  const form = inspector(page);
  await field(form, "Type").selectOption("enemy");
  await field(form, "Also").selectOption("poi");
  await field(form, "Also").selectOption("npc");
  await button(form, "Remove Point of interest").click();
  await field(form, "Always known").check();
  await enter(form, "Visit radius", "1,5");
  const expected = {
    ...YARD.entities[0],
    type: "enemy",
    also: ["npc"],
    always_known: true,
    visit_radius: 1.5,
  };
  await slide(field(form, "Salience slider"), 0.1, 1);
  assert.deepEqual((await saved(page)).entities, [{ ...expected, salience: 10 }]);
  await undo(page);
  assert.deepEqual((await saved(page)).entities, [expected]);
});

test("a field at rest passes Ctrl+Z to the editor, and Ctrl+S saves what is half typed", async (t) => {
  const page = await withLevel(t);
  await pick(page, "Crate");
  await enter(inspector(page), "Depth", 4);
  await page.keyboard.press("Control+z");
  await field(inspector(page), "Height").fill("2");
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  assert.deepEqual(JSON.parse(readFileSync(await download.path(), "utf8")).blocks[1].size, [1, 2, 1]);
});

test("results look stale from an edit until the next run", async (t) => {
  const page = await withLevel(t);
  await statusReads(page, "8 players simulated");
  await button(page, "Live").click();
  await enter(page, "Seed", 2);
  await page.getByText("From before your last change").waitFor();
  await passesAxe(page);
  await button(page, "Run").click();
  await page.getByText("From before your last change").waitFor({ state: "detached" });
});

test("the start and a note have their own fields", async (t) => {
  const page = await withLevel(t, { ...YARD, notes: [{ id: "n", at: [2, 0, 2], text: "Too dark" }] });
  await pick(page, "Start");
  await enter(inspector(page), "Turn", 90);
  await pick(page, "Too dark");
  await field(inspector(page), "Text").fill("Too dark\nand too long");
  const { start, notes } = await saved(page);
  assert.deepEqual([start.yaw, notes[0].text], [90, "Too dark\nand too long"]);
});

test("the list finds, selects, unhides and unlocks among 5,000 blocks", async (t) => {
  const post = (_, n) => ({
    name: `Post ${n}`,
    at: [20 + (n % 70), 0, Math.floor(n / 70)],
    size: [0.3, 1, 0.3],
  });
  const posts = Array.from({ length: 5000 }, post);
  Object.assign(posts[4999], { hidden: true, locked: true });
  const page = await withLevel(t, { ...YARD, blocks: [...YARD.blocks, ...posts] });
  await showTab(page, "Things");
  await page.getByText("5004 things").waitFor();
  const rows = things(page).getByRole("listitem");
  assert.equal(await rows.count(), 100);
  await rows.last().scrollIntoViewIfNeeded();
  await rows.nth(150).waitFor({ state: "attached" });

  await field(page, "Search things").fill("post 499");
  await page.getByText("15 things").waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await inspector(page).waitFor();
  assert.equal(await field(inspector(page), "Name").inputValue(), "Post 1499");
  await button(page, "Select these").click();
  await inspector(page).getByRole("heading", { name: "15 things" }).waitFor();
  await button(page, "Unhide Post 4999").click();
  await button(page, "Unlock Post 4999").click();
  assert.doesNotMatch(await savedText(page), /hidden|locked/);
});

test("run settings are stored in the level, and Run works from every tab", async (t) => {
  const page = await withLevel(t);
  await enter(page, "Players", "2,5");
  await page.getByRole("alert").getByText("Players: 2.5 is not a whole number").waitFor();
  await enter(page, "Players", "0");
  await page.getByRole("alert").getByText("must be from 1").waitFor();
  await enter(page, "Players", "1,200");
  await field(page, "Profile").selectOption("novice");
  assert.deepEqual((await saved(page)).run, { agents: 1200, time: 30, profile: "novice" });
  for (const [agents, tab] of [
    [5, "Things"],
    [6, "Players"],
  ]) {
    await showTab(page, "Playtest");
    await field(page, "Players").fill(String(agents));
    await showTab(page, tab);
    await button(page, "Run").click();
    await statusReads(page, `${agents} players simulated`);
  }
  assert.equal(await page.getByRole("status").count(), 1);
});

test("profiles, mixes, the body, types and weights reach the level file", async (t) => {
  const page = await withLevel(t);
  await page.getByRole("tab", { name: "Playtest" }).press("End");
  await page.keyboard.press("ArrowLeft");
  await button(page, "New profile").click();
  await enter(page, "Profile name", "timid");
  await slide(field(page, "Caution, lowest"), 0, 1);
  await field(page, "Curiosity, highest").press("ArrowLeft");
  await button(page, "New mix").click();
  await field(page, "Novice share").fill("0.5");

  await button(page, "Body and view").click();
  await field(page, "Preset").selectOption("Top-down");
  await enter(page, "Speed", "5,5");
  assert.equal(await field(page, "Preset").inputValue(), "");

  await button(page, "Entity types").click();
  await field(page, "Add a type").selectOption("poi");
  await enter(page, "Type name", "enemy");
  await page.getByRole("alert").getByText("is taken").waitFor();
  await enter(page, "Type name", "shrine");
  await button(page, "Edit the weights…").click();
  await enter(page, "Shrine, Caution", 2);
  await page
    .getByRole("alert")
    .getByText(/Shrine, Caution: must be/)
    .waitFor();
  await enter(page, "Shrine, Caution", "-0,5");
  await page.keyboard.press("Escape");

  const { profiles, mixes, run, player, types } = await saved(page);
  assert.deepEqual(
    [profiles.timid.caution, profiles.timid.curiosity],
    [
      [1, 1],
      [0, 0.95],
    ],
  );
  assert.deepEqual([mixes, run.profile], [{ "My mix": { timid: 1, novice: 0.5 } }, "My mix"]);
  assert.deepEqual([player.view, player.speed], ["top_down", 5.5]);
  assert.deepEqual(types.shrine.weights, { curiosity: 0.9, completion: 0.1, caution: -0.5 });
});

test("no two commands share a shortcut", async (t) => {
  const page = await withLevel(t);
  await button(page, "Find a command").click();
  const shortcuts = (await page.locator("#commands .shortcut").allTextContents()).filter(Boolean);
  assert.ok(shortcuts.includes("Shift+W"));
  assert.deepEqual(
    shortcuts.filter((keys, at) => shortcuts.indexOf(keys) !== at),
    [],
  );
});

/** Each with words that show once it has loaded. */
const LAB_TOOLS = {
  Stealth: "Nobody keeps watch",
  Platformer: "Lava cliffs",
  Attrition: "Fewest rounds",
  "Frame cost": "Slowest views",
  Scout: "Send the scout",
  "Persona study": "Start the study",
  Moods: "Prevailing affect",
  "Match people": "Add walks",
  "Behaviour tree": "Get unstuck",
  "Dungeon generator": "Surprise me",
};

for (const colorScheme of ["light", "dark"]) {
  test(`every ${colorScheme} panel and dialog fits 1366×768 and passes axe`, async (t) => {
    const page = await withLevel(t, { ...YARD, types: { shrine: {} } }, { colorScheme });
    const check = async (name) => {
      await passesAxe(page);
      const overflowing = await page
        .locator("html, .inspector, .legend, [role=tablist], [role=tabpanel], .sheet-body")
        .evaluateAll((all) =>
          all
            .filter((one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight)
            .map((one) => one.className || one.id),
        );
      // A fight's rounds are a list that may run on.
      assert.deepEqual(
        overflowing.filter((part) => name !== "Attrition" || part !== "sheet-body"),
        [],
        name,
      );
    };
    const steps = [
      () => page.getByRole("link", { name: "Gate" }).click(),
      async () => {
        await pick(page, "Crate");
        await field(inspector(page), "Shape").selectOption("stairs");
        await field(inspector(page), "Hidden").check();
        await enter(inspector(page), "Width", "wide");
      },
      () => showTab(page, "Players"),
      () => button(page, "New profile").click(),
      () => button(page, "Body and view").click(),
      () => button(page, "Entity types").click(),
      () => button(page, "Edit the weights…").click(),
      async () => {
        await button(page, "Close").click();
        await isStored(page);
        await button(page, "Levels").click();
        await button(page.getByRole("dialog"), "Duplicate").click();
        await page.getByText("Yard copy").waitFor();
        await button(page.getByRole("dialog"), "Delete").first().click();
        await button(page, "Put back").waitFor();
      },
      () => button(page, "Earlier versions").click(),
      async () => {
        await button(page, "Close").click();
        await showTab(page, "Lab");
      },
    ];
    for (const step of steps) {
      await step();
      await check();
    }

    const tools = await page.locator(".lab-card button").allTextContents();
    assert.deepEqual(tools, Object.keys(LAB_TOOLS));
    for (const [name, readyText] of Object.entries(LAB_TOOLS)) {
      await button(page, name).click();
      const tool = page.locator(".lab-tool, .lab-wide");
      await tool.getByText(readyText).first().waitFor();
      await check(name);
      await tool.getByRole("button", { name: /^(All tools|Close)$/ }).click();
    }
  });
}
