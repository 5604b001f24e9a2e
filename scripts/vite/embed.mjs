// Puts the workers and the WebAssembly inside the script, for a page that can fetch nothing.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** @returns {import("vite").Plugin} */
export function embed() {
  return {
    name: "footfall-embed",
    enforce: "pre",
    resolveId(source, importer) {
      return source.endsWith("?worker") ? this.resolve(`${source}&inline`, importer) : null;
    },
    load(id) {
      if (!id.endsWith(".wasm?url")) return null;
      const packed = gzipSync(readFileSync(id.slice(0, -"?url".length)));
      return `export default "data:application/gzip;base64,${packed.toString("base64")}";`;
    },
  };
}
