// From Rust and TypeScript to the site and the package.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePackages, ensureWasmTarget, targetFolder, WASM_TARGET } from "./setup.mjs";
import { EXE, ROOT, run, runPackage, step } from "./shell.mjs";

const GENERATED = join(ROOT, "web", "generated");

/**
 * `quick` leaves out link-time optimisation and wasm-opt: the same results, built sooner and run slower.
 * @param {{ quick?: boolean }} options
 */
export async function build({ quick = false } = {}) {
  ensurePackages();
  ensureWasmTarget();
  await step("Compile to WebAssembly", () => compile(quick));
  await step("Bundle the page and the package", () => {
    runPackage("vite", "vite", ["build"]);
    rmSync(join(ROOT, "lib"), { recursive: true, force: true });
    runPackage("typescript", "tsc", ["--project", "web/api"]);
    const filter = (/** @type {string} */ path) => !/\.(schema\.json|stamp)$/.test(path);
    cpSync(GENERATED, join(ROOT, "lib", "generated"), { recursive: true, filter });
  });
}

/** @param {boolean} quick */
async function compile(quick) {
  const profile = quick ? "quick" : "release";
  run("cargo", ["build", "--package", "footfall-wasm", "--target", WASM_TARGET, "--profile", profile]);
  run("cargo", ["build", "--package", "footfall-bindings"]);
  const module = join(targetFolder(), WASM_TARGET, profile, "footfall_wasm.wasm");
  const bindings = join(targetFolder(), "debug", `footfall-bindings${EXE}`);

  // wasm-opt is slow, so what it made is kept until something that it came from changes.
  const sources = [module, bindings, new URL(import.meta.url), join(ROOT, "package-lock.json")];
  const stamp = sources
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256"))
    .digest("hex");
  const stampFile = join(GENERATED, "sources.stamp");
  if (existsSync(stampFile) && readFileSync(stampFile, "utf8") === stamp) return;

  rmSync(GENERATED, { recursive: true, force: true });
  run(bindings, [module, GENERATED]);
  await Promise.all(["inputs", "outputs"].map(writeTypes));
  const bound = join(GENERATED, "footfall_bg.wasm");
  // A browser optimises a function only between its calls, so hot ones must not melt into a long-running caller.
  const options = ["-O3", "--one-caller-inline-max-function-size=100"];
  if (!quick) runPackage("binaryen", "wasm-opt", [bound, ...options, "--output", bound]);
  writeFileSync(stampFile, stamp);
}

/**
 * TypeScript types from a JSON Schema of the Rust types.
 * @param {string} name
 */
async function writeTypes(name) {
  const { compileFromFile } = await import("json-schema-to-typescript");
  const options = { additionalProperties: false, ignoreMinAndMaxItems: false, maxItems: 4 };
  writeFileSync(
    join(GENERATED, `${name}.d.ts`),
    await compileFromFile(join(GENERATED, `${name}.schema.json`), options),
  );
}
