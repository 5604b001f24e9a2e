import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, field, openLevel, passesAxe, saved, showsLevel, showTab, YARD } from "./levels.mjs";
import { button, footfall, runInPage, scratchFolder, usePage } from "./support.mjs";

const openPage = usePage();
const node = (page, name) => page.getByRole("treeitem", { name });

test("a tree is edited by keyboard and lights up, and a dungeon runs as on the command line", async (t) => {
  const page = await openPage(t);
  await openLevel(page, YARD);
  await showTab(page, "Lab");
  await button(page, "Behaviour tree").click();
  await node(page, /^Combat/).click();
  await page.keyboard.press("Alt+ArrowUp");
  await enter(page, "Label", "Fight");
  await node(page, /^Gems/).click();
  await page.keyboard.press("Delete");
  const branches = async () => (await saved(page)).trees.default.children[1].children.map(({ name }) => name);
  assert.deepEqual(await branches(), ["Fight", "Exit", "Health", "Ammo"]);
  await page.keyboard.press("Control+z");
  assert.equal((await branches()).at(-1), "Gems");

  await button(page, "Watch a player follow it").click();
  await field(page, "Moment").fill("0.5");
  await node(page, /^Exit.*weight 3 under way/).waitFor();
  await node(page, /^Fight.*weight 10/).click();
  await enter(page, "Weight for action", 7);
  await passesAxe(page);
  await showTab(page, "Watch");
  await node(page, /^Fight.*weight 7/).waitFor();

  await showTab(page, "Lab");
  await button(page, "All tools").click();
  await button(page, "Dungeon generator").click();
  await enter(page, "Dungeon seed", 7);
  await button(page, "Generate").click();
  await showsLevel(page, "Dungeon 7, normal");
  await passesAxe(page);
  await showTab(page, "Playtest");
  const file = `${scratchFolder(t)}/dungeon.footfall.json`;
  footfall("generate", "dungeon", "--seed", 7, "--out", file);
  assert.equal(await runInPage(page, { agents: 5 }), footfall("run", file, "--agents", 5).digest);
});
