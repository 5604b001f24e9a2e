#!/usr/bin/env node
// `npx footfall-web [--port N]`: serves the page.
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { SITE, serve } from "./lib/server.mjs";

const USUAL_PORT = 4173;

try {
  const { values } = parseArgs({
    options: { port: { type: "string" }, quick: { type: "boolean" }, help: { type: "boolean", short: "h" } },
  });
  const port = values.port ?? process.env.PORT;
  if (values.help) {
    console.log("Usage: footfall-web [--port N]\nServes Footfall's page on this machine.");
  } else {
    if (!existsSync(SITE)) throw new Error("the page is not built yet; run `npm run build`");
    const { url } = await (port
      ? serve(SITE, Number(port))
      : serve(SITE, USUAL_PORT).catch(() => serve(SITE)));
    console.log(`\nFootfall is at ${url} (Ctrl+C stops it)`);
  }
} catch (error) {
  console.error(`footfall-web: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
