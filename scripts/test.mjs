// `npm test [-- --quick]`: every check, cheapest first.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ensureBrowser } from "./lib/browser.mjs";
import { build } from "./lib/build.mjs";
import { ensurePackages, ensureRustLinters, ensureWasmTarget, WASM_TARGET } from "./lib/setup.mjs";
import { ROOT, run, runPackage, step } from "./lib/shell.mjs";

await step("Set up", async () => {
  ensurePackages();
  ensureWasmTarget();
  ensureRustLinters();
  process.env.FOOTFALL_BROWSER = await ensureBrowser();
});
await step("rustfmt", () => run("cargo", ["fmt", "--all", "--check"]));
await step("Biome", () => runPackage("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]));
await step("Clippy", () => {
  const strictly = ["--all-targets", "--", "-D", "warnings"];
  run("cargo", ["clippy", "--workspace", ...strictly]);
  run("cargo", ["clippy", "--package", "footfall-wasm", "--target", WASM_TARGET, ...strictly]);
});
await step("Rust tests", () => run("cargo", ["test", "--workspace"]));
const quick = process.argv.includes("--quick");
if (quick) process.env.FOOTFALL_QUICK = "1";
await build({ quick });
await step("TypeScript", () => {
  for (const project of [".", "web/offline"]) runPackage("typescript", "tsc", ["--project", project]);
});
await step("Node and browser tests", () => {
  run("cargo", ["build", "--package", "footfall"]);
  const files = readdirSync(join(ROOT, "e2e")).filter((name) => name.endsWith(".test.mjs"));
  // One at a time: each browser already takes every core.
  const options = ["--test", "--test-concurrency=1", "--test-reporter=spec"];
  run(process.execPath, [...options, ...files.map((name) => join("e2e", name))]);
});
