// From Rust and TypeScript to the site and the package.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensurePackages, ensureWasmTarget, targetFolder, WASM_TARGET } from "./setup.mjs";
import { EXE, ROOT, run, runPackage, step } from "./shell.mjs";

const GENERATED = join(ROOT, "web", "generated");
/** The page's own module, and the importers, exporters and lab tools that it loads when it needs them. */
const MODULES = [
  { crate: "footfall-wasm", name: "footfall" },
  { crate: "footfall-wasm-extras", name: "footfall_extras" },
];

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
    const filter = (/** @type {string} */ path) =>
      !/\.(schema\.json|stamp)$|footfall_extras[^/\\]*$/.test(path);
    cpSync(GENERATED, join(ROOT, "lib", "generated"), { recursive: true, filter });
  });
}

/** @param {boolean} quick */
async function compile(quick) {
  const profile = quick ? "quick" : "web";
  const packages = MODULES.flatMap(({ crate }) => ["--package", crate]);
  run("cargo", ["build", ...packages, "--target", WASM_TARGET, "--profile", profile]);
  run("cargo", ["build", "--workspace", "--example", "bindings"]);
  const target = targetFolder();
  const built = (/** @type {string} */ crate) =>
    join(target, WASM_TARGET, profile, `${crate.replaceAll("-", "_")}.wasm`);
  const stampOf = (/** @type {string} */ crate) =>
    [built(crate), new URL(import.meta.url), join(ROOT, "package-lock.json")]
      .reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256"))
      .digest("hex");
  const stampFile = (/** @type {string} */ name) => join(GENERATED, `${name}.stamp`);

  // wasm-opt is slow, so what it made is kept until something that it came from changes.
  const changed = MODULES.filter(
    ({ crate, name }) =>
      !existsSync(stampFile(name)) || readFileSync(stampFile(name), "utf8") !== stampOf(crate),
  );
  mkdirSync(GENERATED, { recursive: true });
  for (const { name } of changed) rmSync(stampFile(name), { force: true });
  const bindings = join(target, "debug", "examples", `bindings${EXE}`);
  run(bindings, [GENERATED, ...changed.map(({ crate }) => built(crate))]);
  await Promise.all(["inputs", "outputs"].map(writeTypes));
  for (const { crate, name } of changed) {
    const bound = join(GENERATED, `${name}_bg.wasm`);
    // A browser optimises a function only between its calls, so hot ones must not melt into a long-running caller.
    const options = ["-O3", "--one-caller-inline-max-function-size=100"];
    // Functions with like names are alike, and side by side they compress better.
    options.push("--reorder-functions-by-name");
    if (!quick) runPackage("binaryen", "wasm-opt", [bound, ...options, "--output", bound]);
    writeFileSync(stampFile(name), stampOf(crate));
  }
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
