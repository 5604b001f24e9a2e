import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { embed } from "./scripts/vite/embed.mjs";
import { offline } from "./scripts/vite/offline.mjs";

// The mode `single` makes one HTML file that runs from disk.
export default defineConfig(({ mode }) => ({
  root: "web",
  // Relative, so that the site works from any folder.
  base: "./",
  publicDir: false,
  logLevel: "warn",
  plugins: mode === "single" ? [embed(), viteSingleFile()] : [offline()],
  build: { outDir: "../dist", emptyOutDir: true },
}));
