// `npm start [-- --quick --port N]`: builds the page and serves it.
import { build } from "./lib/build.mjs";

await build({ quick: process.argv.includes("--quick") });
await import("./serve.mjs");
