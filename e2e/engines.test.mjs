import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { validateBytes } from "gltf-validator";
import { ROOT } from "../scripts/lib/shell.mjs";
import { corpus, footfall, needsCorpus, SAMPLE, scratchFolder } from "./support.mjs";

const STARTERS = readdirSync(join(ROOT, "levels"))
  .filter((name) => name.endsWith(".footfall.json"))
  .map((name) => join(ROOT, "levels", name));
const EVERY_KIND = join(ROOT, "crate/formats/tests/meshes/fixtures/keep.footfall.json");

/**
 * Exports a level as a GLB, which must have no error and no warning, and the level's triangles.
 * @param {string} level
 * @param {string} folder
 * @param {string[]} flags
 */
async function validate(level, folder, ...flags) {
  const { file } = footfall("convert", level, join(folder, "level.glb"), ...flags);
  const { issues, info } = await validateBytes(new Uint8Array(readFileSync(file)));
  const faults = issues.messages.filter(({ severity }) => severity <= 1);
  assert.deepEqual([issues.numErrors, issues.numWarnings], [0, 0], `${level}: ${JSON.stringify(faults)}`);
  assert.equal(info.totalTriangleCount, footfall("info", level).triangles, level);
}

test("the starter levels export as valid glTF", async (t) => {
  const folder = scratchFolder(t);
  for (const level of [...STARTERS, EVERY_KIND]) await validate(level, folder);
  await validate(EVERY_KIND, folder, "--godot-collision");
});

test("imported levels export as valid glTF", needsCorpus, async (t) => {
  for (const file of ["quake/lqdm13.map", "gltf/dive_level.glb", "obj/undulating.obj"])
    await validate(corpus(file), scratchFolder(t));
});

test("a level that has been a GLB gives the same run", (t) => {
  const { file } = footfall("convert", SAMPLE, join(scratchFolder(t), "level.glb"));
  assert.deepEqual(footfall("run", file, "--agents", 5), footfall("run", SAMPLE, "--agents", 5));
});
