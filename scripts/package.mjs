// `npm run package [-- --quick]`: writes the site's zip, the single HTML file and the npm tarball to package/.
import { mkdirSync, rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { build } from "./lib/build.mjs";
import { ROOT, step } from "./lib/shell.mjs";

const FOLDER = join(ROOT, "package");

await build({ quick: process.argv.includes("--quick") });
// Only now are the libraries that it needs sure to be installed.
const { writeSingleFile, writeTarball, writeZip } = await import("./lib/package.mjs");
await step("Package", () => {
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  for (const write of [writeZip, writeSingleFile, writeTarball]) {
    const file = write(FOLDER);
    console.log(`  ${relative(ROOT, file)}, ${(statSync(file).size / 1e6).toFixed(1)} MB`);
  }
});
