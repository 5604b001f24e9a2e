import { defineConfig } from "vite";

export default defineConfig({
  root: "web",
  // Relative, so that the site works from any folder.
  base: "./",
  publicDir: "../static",
  logLevel: "warn",
  build: { outDir: "../dist", emptyOutDir: true },
});
