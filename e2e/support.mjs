// What the tests share: the corpus, the command line, and the built page in a browser.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before } from "node:test";
import { launchBrowser } from "../scripts/lib/browser.mjs";
import { SITE, serve } from "../scripts/lib/server.mjs";
import { targetFolder } from "../scripts/lib/setup.mjs";
import { EXE, ROOT } from "../scripts/lib/shell.mjs";

export const SAMPLE = join(ROOT, "levels", "abbey.footfall.json");

const CORPUS = process.env.FOOTFALL_CORPUS ?? "";
export const corpus = (name) => join(CORPUS, name);
/** Options for a test that reads the corpus. */
export const needsCorpus = { skip: !existsSync(CORPUS) && "FOOTFALL_CORPUS names no folder" };

const CLI = join(targetFolder(), "debug", `footfall${EXE}`);

/** What the command line prints with `--json`. Exit status 1 is an answer too. */
export function footfall(...args) {
  const { status, stdout, stderr, error } = spawnSync(CLI, [...args.map(String), "--json"], {
    encoding: "utf8",
  });
  assert.ok(status === 0 || status === 1, error ?? stderr);
  return JSON.parse(stdout);
}

export function scratchFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), "footfall-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Starts a browser for a file's tests, and gives the function that opens the page in it. */
export function usePage() {
  let browser;
  let site;
  before(async () => {
    [browser, site] = await Promise.all([launchBrowser(), serve(SITE)]);
  });
  after(async () => {
    await browser?.close();
    site?.close();
  });

  /** `prepare` gets the page before it loads. Any uncaught error or WebGL warning fails the test. */
  return async (test, { suffix = "", url = site.url + suffix, prepare, ...options } = {}) => {
    // The replay stands still unless a test asks, which spares a software renderer.
    const context = await browser.newContext({
      viewport: { width: 1366, height: 768 },
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...options,
    });
    context.setDefaultTimeout(60_000);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /INVALID_|GL ERROR/.test(message.text()) && errors.push(message.text()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    await prepare?.(page);
    await page.goto(url);
    return page;
  };
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

export const statusReads = (page, text) =>
  page.getByRole("status").getByText(text, { exact: true }).waitFor();

export async function fillSettings(page, { agents, time, seed, profile }) {
  for (const [label, value] of Object.entries({ Players: agents, "Time (s)": time, Seed: seed })) {
    if (value !== undefined) await page.getByLabel(label, { exact: true }).fill(String(value));
  }
  if (profile) await page.getByLabel("Profile").selectOption(profile);
}

/** Runs, and gives the digest. `agents` must differ from the last run's, so that its end can be told. */
export async function runInPage(page, settings) {
  await fillSettings(page, settings);
  await button(page, "Run").click();
  await statusReads(page, `${settings.agents} players simulated`);
  return page.locator(".digest code").textContent();
}

export async function openByButton(page, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Open").click()]);
  await chooser.setFiles(file);
}

/** The canvas alone, once it is up to date, as PNG. */
export async function picture(page) {
  await page.locator("canvas[data-settled=true]").waitFor();
  return glimpse(page);
}

/** The same at once, for a view in motion, which is never up to date. */
export const glimpse = (page) => page.screenshot({ clip: { x: 260, y: 70, width: 800, height: 600 } });

/** Waits until more than a share of the view differs from an earlier picture. */
export async function changesFrom(page, before, share) {
  for (let tries = 0; (await difference(page, before, await glimpse(page))) <= share; tries++)
    assert.ok(tries < 100, "the view stays as it was");
}

/** Waits until the red, green and blue at a place of the window pass a test. */
export async function colorShows(page, [x, y], isWanted) {
  const read = async (png) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    context.drawImage(
      await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob()),
      0,
      0,
    );
    return [...context.getImageData(0, 0, 1, 1).data];
  };
  for (const deadline = Date.now() + 120_000; ; ) {
    const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
    const color = await page.evaluate(read, png.toString("base64"));
    if (isWanted(color)) return;
    assert.ok(Date.now() < deadline, `the colour at ${x}, ${y} stays ${color}`);
  }
}

/** The share of pixels that differ clearly between two pictures. */
export function difference(page, first, second) {
  const compare = async (pngs) => {
    const read = async (png) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d", {
        willReadFrequently: true,
      });
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    };
    const [a, b] = await Promise.all(pngs.map(read));
    let count = 0;
    for (let at = 0; at < a.length; at += 4) {
      if ([0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > 16)) count++;
    }
    return count / (a.length / 4);
  };
  return page.evaluate(compare, [first.toString("base64"), second.toString("base64")]);
}
