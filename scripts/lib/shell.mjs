// Runs programs the same way on Linux, macOS and Windows.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const EXE = process.platform === "win32" ? ".exe" : "";

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/**
 * Ends the script with a message.
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/**
 * Runs a program in the repository's root, and says whether it succeeded.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function attempt(program, args, options) {
  return spawnSync(program, args, { cwd: ROOT, stdio: "inherit", ...options }).status === 0;
}

/**
 * Runs a program, and ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  if (!attempt(program, args)) fail(`Failed: ${program} ${args.join(" ")}`);
}

/**
 * What a program prints. Ends the script if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [input]
 */
export function output(program, args, input = "") {
  const result = spawnSync(program, args, { cwd: ROOT, encoding: "utf8", input });
  if (result.status !== 0) fail(`Failed: ${program} ${args.join(" ")}\n${result.error ?? result.stderr}`);
  return result.stdout.trim();
}

/**
 * The script behind an npm package's command. Giving it to Node needs no shell, which Windows would.
 * @param {string} name
 * @param {string} command
 */
export function packageScript(name, command) {
  const folder = join(ROOT, "node_modules", name);
  return join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin[command]);
}

/**
 * Runs an npm package's command.
 * @param {string} name
 * @param {string} command
 * @param {string[]} args
 */
export function runPackage(name, command, args) {
  run(process.execPath, [packageScript(name, command), ...args]);
}

/**
 * Where a program is on the PATH.
 * @param {string} name
 */
export function onPath(name) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name + EXE)).find(existsSync);
}

/**
 * Announces a piece of work, and how long it took.
 * @param {string} title
 * @param {() => unknown} work
 */
export async function step(title, work) {
  console.log(`\n> ${title}`);
  const start = performance.now();
  await work();
  console.log(`  done in ${((performance.now() - start) / 1000).toFixed(1)} s`);
}
