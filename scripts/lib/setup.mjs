// Installs what a machine with only Node and Rust lacks.
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt, fail, onPath, output, ROOT, run } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** conda-forge's Rust, for machines where rustup cannot add the target. */
const CONDA_RUST = "1.96";

export function ensurePackages() {
  const installed = statSync(join(ROOT, "node_modules", ".package-lock.json"), { throwIfNoEntry: false });
  if (installed && installed.mtimeMs >= statSync(join(ROOT, "package-lock.json")).mtimeMs) return;
  // npm is a batch file on Windows, and only a shell runs those.
  if (!attempt("npm ci --include=dev --ignore-scripts", [], { shell: true })) fail("npm ci failed.");
}

export function ensureWasmTarget() {
  if (!onPath("cargo")) fail("Footfall needs Rust. Install it from https://rustup.rs, then try again.");
  const hasTarget = () => existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]));
  if (hasTarget()) return;

  const prefix = join(targetFolder(), "conda-rust");
  if (!existsSync(prefix)) {
    if (attempt("rustup", ["target", "add", WASM_TARGET]) && hasTarget()) return;
    if (!onPath("micromamba")) fail(`Rust has no ${WASM_TARGET} target, and rustup could not add it.`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    run("micromamba", ["create", "--yes", "--prefix", prefix, "--channel", "conda-forge", ...packages]);
  }
  process.env.PATH = [join(prefix, "bin"), join(prefix, "Library", "bin"), process.env.PATH].join(delimiter);
}

export function ensureRustLinters() {
  for (const [command, component] of Object.entries({ fmt: "rustfmt", clippy: "clippy" })) {
    if (!attempt("cargo", [command, "--version"], { stdio: "ignore" }))
      run("rustup", ["component", "add", component]);
  }
}

/**
 * Where cargo builds, which a user's own settings may move.
 * @returns {string}
 */
export function targetFolder() {
  return JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;
}
