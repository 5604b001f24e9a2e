// npm runs this before it packs the repository, as when another project installs it from a git URL.
import { relative } from "node:path";
import { build } from "./lib/build.mjs";
import { ROOT } from "./lib/shell.mjs";

const { FOOTFALL_BUILT, INIT_CWD = ROOT, npm_command: command = "" } = process.env;
// It also runs after installing the repository's own packages, which should not cost minutes.
const isOwnInstall = ["install", "ci"].includes(command) && relative(ROOT, INIT_CWD) === "";
if (!FOOTFALL_BUILT && !isOwnInstall) await build();
