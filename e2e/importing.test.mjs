import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { enter, field, openLevel, passesAxe, saved, showsLevel, showTab, textFile } from "./levels.mjs";
import {
  button,
  footfall,
  openByButton,
  runInPage,
  scratchFolder,
  statusReads,
  usePage,
} from "./support.mjs";

const openPage = usePage();

const TILESET = '<tileset><tile id="1" type="Goblin"/></tileset>';
const cave = (goblinX) => `<map width="6" height="3" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="sets/Cave.tsx"/>
  <layer name="Walls" width="6" height="3"><data encoding="csv">1,1,1,1,1,1, 0,0,0,0,0,0, 1,1,1,0,0,0</data></layer>
  <imagelayer name="Sky"/>
  <objectgroup name="Things">
    <object id="1" type="Player" x="8" y="24"/>
    <object id="2" gid="2" x="${goblinX}" y="32" width="16" height="16"/>
    <object id="3" name="Exit" x="88" y="24"/>
  </objectgroup>
</map>`;

const importPanel = (page) => page.getByRole("region", { name: "Import" });
const things = ({ entities }) => entities.map(({ type, at }) => `${type} ${at[0]}`);
const shows = (page, label, value) =>
  field(importPanel(page), label).locator(`option[value=${value}]:checked`).waitFor({ state: "attached" });

async function choose(control, files) {
  const [chooser] = await Promise.all([control.page().waitForEvent("filechooser"), control.click()]);
  await chooser.setFiles(files);
}

test("a map asks for its tileset, runs, takes corrections, and keeps its markup when it changes", async (t) => {
  const page = await openPage(t);
  const panel = importPanel(page);
  await openLevel(page);
  await openByButton(page, textFile("cave.tmx", cave(32)));
  assert.match(await panel.getByRole("alert").textContent(), /cave\.tmx needs.*sets\/Cave\.tsx/);
  await showsLevel(page, "Yard");
  await choose(button(page, "Choose the file"), textFile("cave.TSX", TILESET));
  await showsLevel(page, "cave");
  await page.getByRole("status").getByText("players simulated").waitFor();
  await panel.getByText("image layers (1)").waitFor();
  await passesAxe(page);

  await field(panel, "Goblin").selectOption("npc");
  await shows(page, "Goblin", "npc");
  await button(page, "Undo").click();
  await shows(page, "Goblin", "enemy");
  await enter(panel, "One tile is", 2);
  await field(panel, "Exit").selectOption("collectible");
  await shows(page, "Exit", "collectible");
  assert.deepEqual(things(await saved(page)), ["enemy 5", "collectible 11"]);

  await showTab(page, "Things");
  await page.getByRole("tabpanel").getByText("Goblin").click();
  await field(page.getByRole("region", { name: "Inspector" }), "Type").selectOption("poi");
  await page.locator("canvas").press("Escape");
  await choose(button(page, "Update from file"), textFile("cave.tmx", cave(48)));
  await page.getByRole("status").getByText("players simulated").waitFor();
  assert.deepEqual(things(await saved(page)), ["poi 7", "collectible 11"]);

  await page.reload();
  await openByButton(page, [textFile("cave.tmx", cave(64)), textFile("Cave.tsx", TILESET)]);
  await button(page, "Update the earlier level").click();
  await shows(page, "Exit", "collectible");
  assert.deepEqual(things(await saved(page)), ["poi 9", "collectible 11"]);
  await button(page, "Levels").click();
  await page.getByRole("dialog").getByText("Yard").first().waitFor();
});

test("a grid takes a legend file, and runs as it does on the command line", async (t) => {
  const [page, folder] = [await openPage(t), scratchFolder(t)];
  const [grid, legend] = [join(folder, "den.txt"), join(folder, "legend.json")];
  writeFileSync(grid, "#######\n#S.q.G#\n#..#..#\n#######\n");
  writeFileSync(legend, '{"q": "enemy"}');
  await openByButton(page, grid);
  await shows(page, "q", "poi");
  await openByButton(page, legend);
  await shows(page, "q", "enemy");
  await statusReads(page, "1000 players simulated");
  await showTab(page, "Playtest");
  assert.equal(
    await runInPage(page, { agents: 9 }),
    footfall("run", grid, "--legend", legend, "--agents", 9).digest,
  );
});

test("the command line finds side files, and updates a level", (t) => {
  const folder = scratchFolder(t);
  const [map, level] = [join(folder, "cave.tmx"), join(folder, "cave.footfall.json")];
  writeFileSync(map, cave(32));
  assert.throws(() => footfall("info", map), /sets\/Cave\.tsx/);
  mkdirSync(join(folder, "SETS"));
  writeFileSync(join(folder, "SETS", "cave.tsx"), TILESET);
  footfall("convert", map, level, "--scale", 2, "--type", "exit=collectible");
  writeFileSync(level, readFileSync(level, "utf8").replace('"type": "enemy"', '"type": "npc"'));
  writeFileSync(map, cave(48));
  footfall("convert", map, level, "--update");
  assert.deepEqual(things(JSON.parse(readFileSync(level, "utf8"))), ["npc 7", "collectible 11"]);
  assert.deepEqual(footfall("info", map, "--view", "side", "--layer", "walls=solid").bounds, [
    [0, -3, -1],
    [6, 0, 1],
  ]);
});
