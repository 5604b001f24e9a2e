// Times 1,000 RRT searches of a stealth level on one WebAssembly thread, from a cold start.
import { readFileSync } from "node:fs";
import { initSync, StealthStudy } from "../web/generated/footfall_extras.js";

const PATHS = 1000;
const PLAN = { method: "rrt", seed: 1, budget: 200_000 };

const path = process.argv[2] ?? "";
const level = readFileSync(path, "utf8");
initSync({ module: readFileSync(new URL("../web/generated/footfall_extras_bg.wasm", import.meta.url)) });

const start = performance.now();
const study = new StealthStudy(level, JSON.stringify(PLAN), PATHS);
while (!study.advance(5000));
const { found, fastest } = study.report();
const seconds = (performance.now() - start) / 1000;

console.log(`\n${path}\nStealth on one thread, with the bake, A*, each path's risk and the heatmap\n`);
console.log(`${PATHS.toLocaleString("en")} RRT searches in ${seconds.toFixed(2)} s`);
console.log(`${((100 * found) / PATHS).toFixed(1)} % succeeded; the fastest way takes ${fastest?.seconds} s`);
