// What is handed to others, made from a finished build.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, sep } from "node:path";
import { zipSync } from "fflate";
import { SITE } from "./server.mjs";
import { attempt, fail, ROOT, runPackage } from "./shell.mjs";

const { name, version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/**
 * The site with its page at the top, as itch.io wants it. Gives the file's path, as the others here do.
 * @param {string} folder
 */
export function writeZip(folder) {
  const paths = readdirSync(SITE, { recursive: true, encoding: "utf8" });
  const entries = paths
    .filter((path) => statSync(join(SITE, path)).isFile())
    .map((path) => [path.replaceAll(sep, "/"), readFileSync(join(SITE, path))]);
  const file = join(folder, `footfall-site-${version}.zip`);
  writeFileSync(file, zipSync(Object.fromEntries(entries)));
  return file;
}

/** @param {string} folder */
export function writeSingleFile(folder) {
  const scratch = mkdtempSync(join(tmpdir(), "footfall-"));
  runPackage("vite", "vite", ["build", "--mode", "single", "--outDir", scratch]);
  const beside = readdirSync(scratch).filter((path) => path !== "index.html");
  if (beside.length > 0) fail(`The single page still needs ${beside.join(", ")}.`);
  const file = join(folder, `footfall-${version}.html`);
  writeFileSync(file, readFileSync(join(scratch, "index.html")));
  rmSync(scratch, { recursive: true });
  return file;
}

/** @param {string} folder */
export function writeTarball(folder) {
  // The folder goes by the environment, since only a shell runs npm on Windows and a path may hold spaces.
  const env = { ...process.env, npm_config_pack_destination: folder, FOOTFALL_BUILT: "1" };
  if (!attempt("npm pack --loglevel=error", [], { shell: true, env, stdio: ["ignore", "ignore", "inherit"] }))
    fail("npm pack failed.");
  return join(folder, `${name}-${version}.tgz`);
}
