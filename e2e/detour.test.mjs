// `footfall path` against an independent answer: Recast's navigation mesh and Detour's routes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { init, NavMeshQuery, setRandomSeed } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { corpus, footfall, needsCorpus } from "./support.mjs";

/** Footfall's default player. */
const BODY = { radius: 0.3, height: 1.8, step: 0.45, slope: 45 };
/** Metres. Fine enough to hold the body's sizes exactly. */
const VOXEL = { width: 0.1, height: 0.05 };
const RANDOM_PAIRS = 40;
const MOST_EXCESS = 1.1;

const rows = (name, keyword) =>
  readFileSync(corpus(name), "utf8")
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .filter(([first]) => first === keyword)
    .map((words) => words.slice(1));

function bake(name) {
  const positions = rows(name, "v").flatMap((words) => words.slice(0, 3).map(Number));
  const indices = rows(name, "f").flatMap((words) => {
    const [first, ...others] = words.map((word) => Number.parseInt(word, 10) - 1);
    return others.slice(1).flatMap((corner, index) => [first, others[index], corner]);
  });
  const { success, navMesh, error } = generateSoloNavMesh(positions, indices, {
    cs: VOXEL.width,
    ch: VOXEL.height,
    walkableRadius: Math.round(BODY.radius / VOXEL.width),
    walkableHeight: Math.round(BODY.height / VOXEL.height),
    walkableClimb: Math.round(BODY.step / VOXEL.height),
    walkableSlopeAngle: BODY.slope,
  });
  assert.ok(success, error);
  return new NavMeshQuery(navMesh, { maxNodes: 65_535 });
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** The length of Detour's route, if it has one that gets there. */
function detourLength(query, from, to) {
  const { success, path } = query.computePath(from, to, { maxPathPolys: 4096, maxStraightPathPoints: 4096 });
  if (!success || distance(path.at(-1), to) > 0.2) return undefined;
  return path.slice(1).reduce((length, point, index) => length + distance(point, path[index]), 0);
}

for (const [mesh, queries] of [["nav_test", "nav_mesh_test.txt"], ["undulating"], ["godot_level_mesh"]]) {
  test(`on ${mesh}.obj, path finds Detour's routes, at most 10 % longer`, needsCorpus, async (t) => {
    await init();
    setRandomSeed(1);
    const file = `obj/${mesh}.obj`;
    const query = bake(file);
    const snap = (words) => query.findClosestPoint({ x: +words[0], y: +words[1], z: +words[2] }).point;
    const given = queries
      ? rows(`obj/${queries}`, "pf").map((words) => [snap(words), snap(words.slice(3))])
      : [];
    assert.equal(given.length, queries ? 21 : 0);
    const random = Array.from({ length: 20 * RANDOM_PAIRS }, () =>
      [0, 1].map(() => query.findRandomPoint().randomPoint),
    );
    const routed = (pairs) =>
      pairs
        .map(([from, to]) => ({ from, to, length: detourLength(query, from, to) }))
        .filter(({ length }) => length > 0);
    const routes = [...routed(given), ...routed(random).slice(0, RANDOM_PAIRS)];
    assert.ok(routes.length >= RANDOM_PAIRS);

    const text = ({ x, y, z }) => [x, y, z].map((part) => part.toFixed(3)).join();
    const ratios = routes.map(({ from, to, length }) => {
      const ours = footfall("path", corpus(file), "--from", text(from), "--to", text(to));
      return {
        query: `--from ${text(from)} --to ${text(to)}`,
        length,
        ratio: ours.reachable ? ours.length / length : Infinity,
      };
    });
    t.diagnostic(
      `${routes.length} routes, the worst ${Math.max(...ratios.map(({ ratio }) => ratio)).toFixed(3)} of Detour's`,
    );
    assert.deepEqual(
      ratios.filter(({ ratio }) => ratio > MOST_EXCESS),
      [],
    );
  });
}
