// Runs programs the same way on Linux, macOS and Windows.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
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
 * Starts a program beside the script. The function that this gives waits for it, shows what it printed, and ends
 * the script if it failed.
 * @param {string} program
 * @param {string[]} args
 */
export function runAside(program, args) {
  // A pipe would fill, since the script reads nothing while it waits for other programs.
  const folder = mkdtempSync(join(tmpdir(), "footfall-"));
  const log = openSync(join(folder, "log"), "w");
  const child = spawn(program, args, { cwd: ROOT, stdio: ["ignore", log, log] });
  const exited = once(child, "exit");
  process.on("exit", () => {
    child.kill();
    rmSync(folder, { recursive: true, force: true });
  });
  return async () => {
    const [status] = await exited;
    console.log(readFileSync(join(folder, "log"), "utf8"));
    if (status !== 0) fail(`Failed: ${program} ${args.join(" ")}`);
  };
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
