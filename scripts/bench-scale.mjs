// `node scripts/bench-scale.mjs LEVEL`, after a build: how time and memory grow with the level, the batch and threads.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { initSync, run } from "../web/generated/footfall.js";
import { seeded } from "./lib/random.mjs";
import { fail } from "./lib/shell.mjs";

/** @typedef {{ at: number[], size: number[] }} Thing */
/** @typedef {{ blocks: Thing[], entities: Thing[] }} Level */
/** @typedef {{ agents: number, time: number }} Batch */

const USUAL = { agents: 1000, time: 180 };
const ROUNDS = 3;

/**
 * Ten times the area of a level that is a floor and four outer walls, with things scattered on it.
 * The scattered blocks stay as dense, and the entities as many.
 * @param {Level} level
 */
function wider(level) {
  const [random, scale, side] = [seeded(1), Math.sqrt(10), level.blocks[0]?.size[0] ?? 0];
  const stretch = (/** @type {number[]} */ [x = 0, y = 0, z = 0]) => [x * scale, y, z * scale];
  const frame = level.blocks.slice(0, 5).map(({ at, size }) => ({ at: stretch(at), size: stretch(size) }));
  const anywhere = () => Math.round(4 * (5 + random() * (side * scale - 5))) / 4;
  const walls = level.blocks
    .slice(5)
    .flatMap((block) => Array.from({ length: 10 }, () => ({ ...block, at: [anywhere(), 0, anywhere()] })));
  const entities = level.entities.map((entity) => ({ ...entity, at: stretch(entity.at) }));
  return { ...level, blocks: [...frame, ...walls], entities };
}

/** @param {Level} level */
function busier(level) {
  const [random, side] = [seeded(2), level.blocks[0]?.size[0] ?? 0];
  const copy = (/** @type {Thing} */ entity) => ({
    ...entity,
    id: undefined,
    at: [side * random(), 0, side * random()],
  });
  return {
    ...level,
    entities: level.entities.flatMap((entity) => Array.from({ length: 10 }, () => copy(entity))),
  };
}

/**
 * The middle time of a few rounds, each on new threads with cold caches; and one thread's WebAssembly memory.
 * @param {Level} level
 * @param {Batch} batch
 */
async function measure(level, { agents, time }, threads = 1) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const share = async (/** @type {unknown} */ _, /** @type {number} */ seed) => {
      const workerData = { level, options: { agents: agents / threads, time, seed: seed + 1 } };
      const worker = new Worker(new URL(import.meta.url), { workerData });
      const [[result]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
      return result;
    };
    const results = await Promise.all(Array.from({ length: threads }, share));
    rounds.push({ ms: Math.max(...results.map(({ ms }) => ms)), bytes: results[0].bytes });
  }
  return rounds.sort((a, b) => a.ms - b.ms)[Math.floor(ROUNDS / 2)] ?? fail("no round was run");
}

if (isMainThread) {
  /** @type {Level} */
  const level = JSON.parse(
    readFileSync(process.argv[2] ?? fail("Name a level: bench-scale.mjs LEVEL"), "utf8"),
  );
  /** @type {[string, Level, Batch, number?][]} */
  const cases = [
    ["as it is", level, USUAL],
    ["  on two threads", level, USUAL, 2],
    ["ten times the area", wider(level), USUAL],
    ["ten times the entities", busier(level), USUAL],
    ["ten times the players", level, { ...USUAL, agents: 10_000 }],
    ["  on two threads", level, { ...USUAL, agents: 10_000 }, 2],
    ["a thousand runs of 2 s", level, { agents: 1000, time: 2 }],
    ["a million runs of 2 s", level, { agents: 1_000_000, time: 2 }],
  ];
  for (const [title, ...work] of cases) {
    const { ms, bytes } = await measure(...work);
    console.log(
      `${title.padEnd(26)}${(ms / 1000).toFixed(2).padStart(8)} s${(bytes / 1e6).toFixed(0).padStart(6)} MB`,
    );
  }
} else {
  const { memory } = initSync({
    module: readFileSync(new URL("../web/generated/footfall_bg.wasm", import.meta.url)),
  });
  const start = performance.now();
  run(JSON.stringify(workerData.level), JSON.stringify(workerData.options));
  parentPort?.postMessage({ ms: performance.now() - start, bytes: memory.buffer.byteLength });
}
