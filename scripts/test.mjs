// `npm test [-- --quick]`: every check, cheapest first.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ensureBrowser } from "./lib/browser.mjs";
import { ensurePackages, ensureRustLinters, ensureWasmTarget, WASM_TARGET } from "./lib/setup.mjs";
import { ROOT, run, runAside, runPackage, step } from "./lib/shell.mjs";

const isQuick = process.argv.includes("--quick");
if (isQuick) process.env.FOOTFALL_QUICK = "1";

await step("Set up", () => {
  ensurePackages();
  ensureWasmTarget();
  ensureRustLinters();
});
await step("rustfmt", () => run("cargo", ["fmt", "--all", "--check"]));
await step("Biome", () => runPackage("@biomejs/biome", "biome", ["ci", "--error-on-warnings"]));

// Much of the build can use only one core, so it runs beside the next steps.
const built = runAside(process.execPath, [join("scripts", "build.mjs"), ...(isQuick ? ["--quick"] : [])]);
await step("Find a browser", async () => {
  process.env.FOOTFALL_BROWSER = await ensureBrowser();
});
await step("Rust tests", () => run("cargo", ["test", "--workspace"]));
await step("Clippy", () => {
  const strictly = ["--all-targets", "--", "-D", "warnings"];
  run("cargo", ["clippy", "--workspace", ...strictly]);
  // Only the page's module has code that is left out natively.
  run("cargo", ["clippy", "--package", "footfall-wasm", "--target", WASM_TARGET, ...strictly]);
});
await step("Build", built);

await step("TypeScript", () => {
  for (const project of [".", "web/offline"]) runPackage("typescript", "tsc", ["--project", project]);
});
await step("Node and browser tests", () => {
  const files = readdirSync(join(ROOT, "e2e")).filter((name) => name.endsWith(".test.mjs"));
  const options = ["--test", "--test-concurrency=2", "--test-reporter=spec"];
  run(process.execPath, [...options, ...files.map((name) => join("e2e", name))]);
});
