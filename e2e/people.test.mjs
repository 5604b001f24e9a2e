import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { enter, isStored, openLevel, passesAxe, saved, showTab, textFile, YARD } from "./levels.mjs";
import {
  button,
  corpus,
  difference,
  needsCorpus,
  openByButton,
  picture,
  statusReads,
  usePage,
} from "./support.mjs";

const openPage = usePage();
const people = (page) => page.getByRole("region", { name: "People", exact: true });
const figure = (page, name) => people(page).getByRole("row", { name }).first().getByRole("cell").first();
const walksRead = (page, count) => figure(page, "Walks").getByText(String(count), { exact: true }).waitFor();

/** As a spreadsheet saves it in much of Europe. Ann reaches the gate; Bo strays off the level. */
const TRACES =
  "\ufeffPlayer;Time (s);X;Z\r\nAnn;0;1;1\r\nAnn;2,5;1;8\r\nAnn;6;8;8\r\n\r\nBo;0;1;1\r\nBo;9;30;1\r\n";

async function addByButton(page, name, files) {
  await showTab(page, "Players");
  const part = button(page, "Walks and PathOS files");
  if ((await part.getAttribute("aria-expanded")) === "false") await part.click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(files);
}

test("a playtest shows beside the simulated players and outlives a reload; weights are one edit", async (t) => {
  const page = await openPage(t);
  await openLevel(page);
  await statusReads(page, "8 players simulated");
  const before = await picture(page);
  await openByButton(page, textFile("playtest.txt", TRACES));
  await page.getByText("1 walk lie outside the level").waitFor();
  await button(page, "Dismiss").click();
  assert.equal(await figure(page, "Finished").textContent(), "50%");
  assert.equal(await figure(page, "Time to finish").textContent(), "6.0 s");
  assert.ok((await difference(page, before, await picture(page))) > 0.002);
  await passesAxe(page);

  await people(page).getByRole("checkbox", { name: "Bo" }).uncheck();
  assert.equal(await figure(page, "Distance").textContent(), "14 m");
  await button(page, "Remove Ann").click();
  await walksRead(page, 0);
  await button(page, "Put back").click();
  await button(page, "Rename Ann").click();
  await enter(people(page), "Name", "<b>Annie</b>");
  await isStored(page);
  await page.reload();
  await walksRead(page, 1);
  assert.ok(await people(page).getByRole("checkbox", { name: "<b>Annie</b>" }).isChecked());

  await addByButton(page, "Import weights or profiles…", [
    textFile("a.csv", ",ET_POI\nCAUTION,-0.5\n"),
    textFile("b.profiles", '{"name":"Shy","heuristicRanges":[],"expRange":{"min":0,"max":0.5}}'),
    textFile("c.csv", "agent,x,z\nCy,1,here\n"),
  ]);
  await page.getByText("Poi: caution from 0 to -0.5").waitFor();
  await page.getByRole("alert").getByText('c.csv: line 2, column 3 (z): "here" is not a number').waitFor();
  const { types, profiles } = await saved(page);
  assert.deepEqual([types.poi.weights, profiles.Shy.experience], [{ caution: -0.5 }, [0, 0.5]]);
  await button(page, "Undo").click();
  const undone = await saved(page);
  assert.deepEqual([undone.types, undone.profiles], [undefined, undefined]);

  await openLevel(page, { ...YARD, name: "Another" });
  await showTab(page, "Playtest");
  assert.equal(await people(page).count(), 0);
});

test("the logs of PathOS, dropped together, show on its demo", needsCorpus, async (t) => {
  const page = await openPage(t);
  const demo = JSON.parse(readFileSync(corpus("pathos/demo.footfall.json"), "utf8"));
  await openLevel(page, { ...demo, run: { agents: 4, time: 20 } });
  const logs = readdirSync(corpus("pathos/logs"), { recursive: true }).filter((path) =>
    path.endsWith(".csv"),
  );
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) transfer.items.add(new File([text], name));
      return transfer;
    },
    logs.map((path) => [basename(path), readFileSync(join(corpus("pathos/logs"), path), "utf8")]),
  );
  await page.locator(".stage > canvas").dispatchEvent("drop", { dataTransfer });
  await walksRead(page, 35);
});
