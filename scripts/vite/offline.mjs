// Writes the service worker, with the list of the files that were built.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { transformWithOxc } from "vite";
import { ROOT } from "../lib/shell.mjs";

const SOURCE = join(ROOT, "web", "offline", "service-worker.ts");
/** The page's own module. Nothing names it but the script that fetches it. */
const ENGINE = /\/footfall_bg-[^/]*\.wasm$/;

/** @returns {import("vite").Plugin} */
export function offline() {
  return {
    name: "footfall-offline",
    enforce: "post",
    async generateBundle(_, bundle) {
      const html = bundle["index.html"];
      if (html?.type !== "asset") throw new Error("the page was not built");
      const page = String(html.source);
      const paths = Object.keys(bundle).filter((path) => path !== "index.html");
      // Small files are all stored at once. Only the large modules are worth putting off.
      const later = paths.filter((path) => path.endsWith(".wasm") && !ENGINE.test(path));
      const first = paths.filter((path) => !later.includes(path));
      const version = createHash("sha256").update(page).update(paths.join()).digest("hex").slice(0, 16);
      const { code } = await transformWithOxc(readFileSync(SOURCE, "utf8"), SOURCE);
      const source = `const SITE = ${JSON.stringify({ version, page, first, later })};\n${code}`;
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}
