// Finds or installs a Chromium, and starts it with software rendering.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, onPath, packageScript } from "./shell.mjs";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];

function installed() {
  const mac = ["Chromium", "Google Chrome", "Microsoft Edge"].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const windows = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"]
    .flatMap((name) => process.env[name] ?? [])
    .flatMap((folder) => [
      join(folder, "Google/Chrome/Application/chrome.exe"),
      join(folder, "Microsoft/Edge/Application/msedge.exe"),
    ]);
  return COMMANDS.map(onPath).find(Boolean) ?? [...mac, ...windows].find(existsSync);
}

function fromApt() {
  if (process.getuid?.() !== 0 || !onPath("apt-get")) return undefined;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt("apt-get", ["update"], { env });
  attempt("apt-get", ["install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation"], {
    env,
  });
  return installed();
}

/** The browser's path. `FOOTFALL_BROWSER` names one to use. */
export async function ensureBrowser() {
  const chosen = process.env.FOOTFALL_BROWSER;
  if (chosen) return existsSync(chosen) ? chosen : fail(`FOOTFALL_BROWSER names no file: ${chosen}`);

  const own = (await import("playwright-core")).chromium.executablePath();
  const found = installed() ?? [own].find(existsSync) ?? fromApt();
  if (found) return found;
  attempt(process.execPath, [packageScript("playwright-core", "playwright-core"), "install", "chromium"]);
  return existsSync(own)
    ? own
    : fail("No browser could be installed. Set FOOTFALL_BROWSER to a Chrome's path.");
}

export async function launchBrowser() {
  const { chromium } = await import("playwright-core");
  // Putting the page together on an emulated GPU would cost as much as drawing the level.
  const graphics = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"];
  const args = [...graphics, "--disable-quic"];
  return chromium.launch({ executablePath: await ensureBrowser(), args });
}
