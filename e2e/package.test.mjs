import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { run } from "footfall-web";
import { writeTarball } from "../scripts/lib/package.mjs";
import { serve } from "../scripts/lib/server.mjs";
import { attempt, output, packageScript, ROOT } from "../scripts/lib/shell.mjs";
import { footfall, SAMPLE, scratchFolder, usePage } from "./support.mjs";

const openPage = usePage();
const sample = JSON.parse(readFileSync(SAMPLE, "utf8"));
const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** Another project, which has installed the tarball. */
const folder = mkdtempSync(join(tmpdir(), "footfall-"));
before(() => {
  writeFileSync(join(folder, "package.json"), "{}");
  const install = `npm install --offline --no-audit ./${basename(writeTarball(folder))}`;
  assert.ok(attempt(install, [], { cwd: folder, shell: true, stdio: "ignore" }));
});
after(() => rmSync(folder, { recursive: true }));

test("run works in another project, from the tarball", () => {
  const source = `import { run } from "footfall-web";
    console.log(JSON.stringify(await run(${JSON.stringify(sample)}, { agents: 5 })));`;
  writeFileSync(join(folder, "main.mjs"), source);
  const summary = JSON.parse(output(process.execPath, [join(folder, "main.mjs")]));
  assert.deepEqual(summary, footfall("run", SAMPLE, "--agents", 5));
});

test("bad input rejects with its place and cause, and does no harm", async () => {
  const block = (change) => ({ ...sample, blocks: [{ ...sample.blocks[0], ...change }] });
  for (const [level, options, message] of [
    [null, {}, /the level must be an object/],
    [{}, {}, /not a Footfall level/],
    [{ footfall: 99 }, {}, /newer version/],
    [block({ at: [0, Number.NaN, 0] }), {}, /^blocks\[0\]\.at\[1\]: NaN is not a finite number$/],
    [block({ size: [1, -1, 1] }), {}, /blocks\[0\]\.size/],
    [sample, { time: Number.POSITIVE_INFINITY }, /^time: Infinity is not a finite number$/],
    [sample, { agents: Number.NaN }, /^agents: NaN/],
    [sample, { agents: 2_000_000 }, /^agents: .*1,000,000/],
    [sample, { seed: -1 }, /^seed: /],
    [sample, { agents: "many" }, /^agents: /],
    [sample, { agent: 5 }, /^agent: no option/],
    [sample, { profile: "exploder" }, /did you mean "explorer"/],
  ]) {
    await assert.rejects(run(level, options), { name: "Error", message });
  }
  assert.deepEqual(await run(sample, { agents: 5 }), footfall("run", SAMPLE, "--agents", 5));
});

test("a level with no start gets one, as on the command line", async (t) => {
  const level = { ...sample, start: undefined };
  const file = join(scratchFolder(t), "level.footfall.json");
  writeFileSync(file, JSON.stringify(level));
  const summary = await run(level, { agents: 5 });
  assert.match(summary.warnings[0].cause, /no start/);
  assert.deepEqual(summary, footfall("run", file, "--agents", 5));
});

test("the sample is sound: all is in reach, nobody is caught, and nearly all finish", async () => {
  const { outcomes, entities } = await run(sample, { agents: 200 });
  assert.deepEqual(
    entities.filter(({ reachable, seen }) => !reachable || seen === 0),
    [],
  );
  assert.equal(outcomes.stuck + outcomes.died, 0);
  assert.ok(outcomes.finished >= 190, JSON.stringify(outcomes));
});

test("run works in a page, with no bundler", async (t) => {
  const imports = { [manifest.name]: `./node_modules/${manifest.name}/${manifest.exports["."].default}` };
  writeFileSync(
    join(folder, "index.html"),
    `<script type="importmap">${JSON.stringify({ imports })}</script>`,
  );
  const site = await serve(folder);
  t.after(site.close);
  const page = await openPage(t, { url: site.url });
  const summary = await page.evaluate(
    async (level) => (await import("footfall-web")).run(level, { agents: 5 }),
    sample,
  );
  assert.deepEqual(summary, footfall("run", SAMPLE, "--agents", 5));
});

test("the package's types accept a right call and refuse a wrong one", () => {
  const source = `import { run } from "footfall-web";
    const summary = await run({ footfall: 1, blocks: [{ at: [0, 0, 0], size: [1, 1, 1] }] }, { agents: 5 });
    export const finished: number = summary.outcomes.finished;
    // @ts-expect-error
    await run({ footfall: 1 }, { agents: "5" });`;
  writeFileSync(join(folder, "use.mts"), source);
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "use.mts"];
  assert.ok(attempt(process.execPath, [packageScript("typescript", "tsc"), ...flags], { cwd: folder }));
});

test("the package's command serves the page", async (t) => {
  const script = join(folder, "node_modules", manifest.name, manifest.bin["footfall-web"]);
  const server = spawn(process.execPath, [script, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [printed] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  const [url] = String(printed).match(/http:\S+/);
  assert.match(await (await fetch(url)).text(), /<title>Footfall/);
  assert.equal((await fetch(`${url}..%2Fpackage.json`)).status, 404);
});
