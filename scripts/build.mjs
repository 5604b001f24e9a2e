// `npm run build [-- --quick]`: writes the site to dist/ and the npm package's code to lib/.
import { build } from "./lib/build.mjs";

await build({ quick: process.argv.includes("--quick") });
