// Footfall's half of the benchmark. Prints its figures as JSON.
import { readFileSync } from "node:fs";
import { initSync, run, Simulator } from "../../web/generated/footfall.js";

const OPTIONS = { agents: 1000, time: 180, seed: 1 };
/** As many as the baseline takes its median of. */
const BAKES = 5;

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

const bakes = Array.from({ length: BAKES }, () => {
  const start = performance.now();
  const simulator = new Simulator();
  simulator.bake(level);
  simulator.free();
  return performance.now() - start;
});

console.log(
  JSON.stringify({
    ...OPTIONS,
    ...peaks,
    digest,
    simulated_seconds,
    run_ms: runMs,
    agent_seconds_per_second: (simulated_seconds * 1000) / runMs,
    bake_ms: bakes.sort((a, b) => a - b)[Math.floor(BAKES / 2)],
  }),
);
