// Footfall's half of the benchmark. Prints its figures as JSON.
import { readFileSync } from "node:fs";
import { initSync, run, Simulator } from "../../web/generated/footfall.js";

const OPTIONS = { agents: 1000, time: 180, seed: 1 };
/** As many as the baseline takes its median of. */
const BAKES = 5;
const EDITS = 21;

const level = readFileSync(process.argv[2] ?? "", "utf8");
const { memory } = initSync({
  module: readFileSync(new URL("../../web/generated/footfall_bg.wasm", import.meta.url)),
});

// The run comes first, while the compiler and every cache are cold.
const start = performance.now();
const { simulated_seconds, digest } = run(level, JSON.stringify(OPTIONS));
const runMs = performance.now() - start;
// WebAssembly memory never shrinks, so its size is its peak.
const peaks = { wasm_bytes: memory.buffer.byteLength, process_bytes: process.resourceUsage().maxRSS * 1024 };

/** @param {number} count @param {(round: number) => void} work */
function medianMs(count, work) {
  const times = Array.from({ length: count }, (_, round) => {
    const start = performance.now();
    work(round);
    return performance.now() - start;
  });
  return times.sort((a, b) => a - b)[Math.floor(count / 2)];
}

const bakeMs = medianMs(BAKES, () => {
  const simulator = new Simulator();
  simulator.bake(level);
  simulator.free();
});

// Each edit moves one more block by a metre, chosen evenly from the whole list.
const edited = JSON.parse(level);
const edits = Array.from({ length: EDITS }, (_, round) => {
  edited.blocks[Math.floor(((round + 0.5) / EDITS) * edited.blocks.length)].at[0] += 1;
  return JSON.stringify(edited);
});
const simulator = new Simulator();
simulator.bake(level);
const editBakeMs = medianMs(EDITS, (round) => simulator.bake(edits[round] ?? level));

console.log(
  JSON.stringify({
    ...OPTIONS,
    ...peaks,
    digest,
    simulated_seconds,
    run_ms: runMs,
    agent_seconds_per_second: (simulated_seconds * 1000) / runMs,
    bake_ms: bakeMs,
    edit_bake_ms: editBakeMs,
  }),
);
