// `npm run bench [LEVEL]`: Footfall in WebAssembly on one thread, beside Recast's bake and Detour's crowd.
import { existsSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { build } from "./lib/build.mjs";
import { fail, output, ROOT, run } from "./lib/shell.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean" } },
});
const shared = dirname(resolve(process.env.FOOTFALL_CORPUS ?? join(ROOT, "..", "shared", "corpus")));
const level = resolve(
  process.env.INIT_CWD ?? ".",
  positionals[0] ?? join(shared, "levels", "bench.footfall.json"),
);
const baselineScript = join(shared, "tools", "detour-baseline.mjs");
if (!existsSync(level)) fail(`There is no level at ${level}. Name one: npm run bench -- LEVEL`);

await build(values);
// Each has a process of its own, so that neither warms the other or adds to its memory.
const ours = JSON.parse(output(process.execPath, [join(ROOT, "scripts", "lib", "measure.mjs"), level]));
const theirs = existsSync(baselineScript)
  ? JSON.parse(
      output(process.execPath, ["--input-type=module", "-", level], readFileSync(baselineScript, "utf8")),
    )
  : undefined;

const whole = (/** @type {number} */ value) => Math.round(value).toLocaleString("en");
/** @type {(title: string, own: string, other?: string, ratio?: string) => void} */
const row = (title, own, other = "", ratio = "") =>
  console.log((title.padEnd(28) + own.padStart(10) + other.padStart(16) + ratio.padStart(8)).trimEnd());
/** @type {(title: string, key: string, theirKey?: string) => void} */
const compare = (title, key, theirKey = key) => {
  const other = theirs?.[theirKey];
  row(title, whole(ours[key]), other && whole(other), other && (ours[key] / other).toFixed(2));
};

console.log(
  `\n${level}\n${whole(ours.agents)} players for ${ours.time} s on one thread, bake and cold caches included`,
);
console.log(`Node ${process.version}, ${cpus()[0]?.model}${values.quick ? ", a quick build" : ""}\n`);
row("", "Footfall", "Recast/Detour", "ratio");
compare("agent-seconds a second", "agent_seconds_per_second");
compare("bake, median ms", "bake_ms");
compare("bake after an edit, ms", "edit_bake_ms", "bake_ms");
row("whole run, ms", whole(ours.run_ms));
row("agent-seconds simulated", whole(ours.simulated_seconds));
row("peak WebAssembly memory, MB", whole(ours.wasm_bytes / 1e6));
row("peak process memory, MB", whole(ours.process_bytes / 1e6));
console.log(`\ndigest ${ours.digest}`);
if (!theirs) console.log(`Skipped the baseline: there is no ${baselineScript}`);

const alcoves = join(shared, "levels", "alcoves.footfall.json");
if (existsSync(alcoves)) run(process.execPath, [join(ROOT, "scripts", "bench-stealth.mjs"), alcoves]);
else console.log(`\nSkipped stealth: there is no ${alcoves}`);

// Only the benchmark's own layout can be made ten times as large.
if (positionals.length === 0) {
  console.log("\nGrowth, in seconds and one thread's WebAssembly memory\n");
  run(process.execPath, [join(ROOT, "scripts", "bench-scale.mjs"), level]);
}

console.log("\nThe editor, in Chromium with software rendering\n");
run(process.execPath, [join(ROOT, "scripts", "bench-editor.mjs"), level]);
