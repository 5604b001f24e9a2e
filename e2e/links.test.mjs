import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import jsQR from "jsqr";
import { ROOT } from "../scripts/lib/shell.mjs";
import {
  blockStorage,
  downloadedBy,
  enter,
  isStored,
  openLevel,
  passesAxe,
  saved,
  showsLevel,
  showTab,
  textFile,
  YARD,
} from "./levels.mjs";
import {
  button,
  difference,
  footfall,
  openByButton,
  picture,
  scratchFolder,
  statusReads,
  usePage,
} from "./support.mjs";

const openPage = usePage();
const linkBox = (page) => page.getByRole("textbox", { name: "Link" });
const digestOf = (page) => page.locator(".digest code").textContent();
const fragmentOf = (url) => new URL(url.trim()).hash;
const FORMAT_1 = fragmentOf(readFileSync(join(ROOT, "crate/link/tests/fixtures/level-1.txt"), "utf8"));

/** A link from the command line. */
function linkTo(t, level, ...flags) {
  const file = join(scratchFolder(t), "level.footfall.json");
  writeFileSync(file, JSON.stringify(level));
  return footfall("link", file, ...flags);
}

/** What a phone's camera would read from a picture. */
async function scan(picture) {
  const png = (await picture.screenshot()).toString("base64");
  const { width, height, grey } = await picture.page().evaluate(async (png) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data, width, height } = context.getImageData(0, 0, image.width, image.height);
    return { width, height, grey: data.filter((_, at) => at % 4 === 0).join() };
  }, png);
  const pixels = grey.split(",").flatMap((value) => [value, value, value, 255]);
  return jsQR(Uint8ClampedArray.from(pixels), width, height)?.data;
}

test("a link gives the same level, view and digest in a fresh profile, and replaces no work", async (t) => {
  const sender = await openPage(t, { suffix: fragmentOf(linkTo(t, YARD).url) });
  await statusReads(sender, "8 players simulated");
  await button(sender, "Replay all").click();
  await sender.getByRole("slider", { name: "Moment" }).fill("1.5");
  await sender.mouse.move(500, 400);
  await sender.mouse.wheel(0, -300);
  await sender.mouse.down({ button: "right" });
  await sender.mouse.move(600, 420);
  await sender.mouse.up({ button: "right" });
  await sender.mouse.move(1200, 5);
  const [digest, view, level] = [await digestOf(sender), await picture(sender), await saved(sender)];
  await button(sender, "Share").click();
  const url = await linkBox(sender).inputValue();
  await sender.getByText(`${url.length} characters`).waitFor();
  await passesAxe(sender);
  await button(sender, "Show it large").click();
  assert.equal(await scan(sender.locator(".large-qr svg.qr")), url);
  assert.equal(footfall("run", url).digest, digest);

  const page = await openPage(t, { url });
  await statusReads(page, "8 players simulated");
  assert.equal(await digestOf(page), digest);
  assert.deepEqual(await saved(page), level);
  assert.equal(await page.getByRole("slider", { name: "Moment" }).inputValue(), "1.5");
  await page.mouse.move(1200, 5);
  const moved = await difference(page, view, await picture(page));
  assert.ok(moved < 0.005, `${moved} of the view differs`);
  assert.equal(await page.locator(".notice").count(), 0);

  await enter(page, "Level name", "Mine");
  await page.reload();
  await showsLevel(page, "Mine");
  await isStored(page);
  await page.goto(url);
  await showsLevel(page, "Yard");
  await page.goto(url.slice(0, -5));
  await page.getByRole("alert").getByText("the link is cut short").waitFor();
  await button(page, "Levels").click();
  assert.match(await page.getByRole("dialog").locator(".rows").first().innerText(), /^Mine\n[^\n]*$/);
});

test("stored results show before any run, and a digest that differs is told of", async (t) => {
  let letGo;
  const isLetGo = new Promise((resolve) => {
    letGo = resolve;
  });
  const prepare = (page) => page.route(/worker[^/]*\.js$/, (route) => isLetGo.then(() => route.continue()));
  const page = await openPage(t, { suffix: FORMAT_1, prepare });
  await page.locator("canvas[data-players='40']").waitFor();
  await statusReads(page, "Preparing the level…");
  await page.getByRole("heading", { name: "Player 3" }).waitFor();
  assert.equal(await page.getByRole("slider", { name: "Moment" }).inputValue(), "4.5");
  await button(page, "Stop watching").click();
  await showTab(page, "Playtest");
  await page.getByText("As stored in the link").waitFor();
  const withHeat = await picture(page);
  await button(page, "Heat").click();
  await page.mouse.move(1200, 5);
  assert.ok((await difference(page, withHeat, await picture(page))) > 0.02);
  letGo();
  await page.getByText("The results differ from the link's").waitFor();
  await page.getByText("with the digest 0123456789abcdef").waitFor();
});

test("a level too big for a link is offered as a file", async (t) => {
  const page = await openPage(t, { suffix: fragmentOf(linkTo(t, YARD).url) });
  const notes = Array.from({ length: 5000 }, (_, at) => ({ at: [Math.sin(at), 0, Math.cos(at)], text: "" }));
  await openLevel(page, { ...YARD, name: "Big", notes });
  await button(page, "Share").click();
  await page.getByText("This level is too big for a link.").waitFor();
  assert.equal(JSON.parse(await downloadedBy(button(page, "Download the file"))).notes.length, 5000);
});

test("a phone looks without editing, with its storage blocked", async (t) => {
  const { url, digest } = linkTo(t, YARD, "--view-only", "--results");
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, prepare: blockStorage };
  const page = await openPage(t, { suffix: fragmentOf(url), ...phone });
  await statusReads(page, "8 players simulated");
  assert.equal(await digestOf(page), digest);
  assert.equal(await page.locator(".notice, .tools, .file-bar").count(), 0);
  assert.deepEqual(
    await page.locator("html").evaluate((all) => [all.scrollWidth, all.scrollHeight]),
    [390, 844],
  );
  await passesAxe(page);

  const before = await page.screenshot();
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 195, y: 260 }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 330, y: 300 }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.locator("canvas[data-settled=true]").waitFor();
  assert.ok((await difference(page, before, await page.screenshot())) > 0.01);
  await page.getByRole("link", { name: "Gate" }).click();
  await page.locator("canvas").first().focus();
  for (const key of ["Delete", "ArrowUp", "Control+z"]) await page.keyboard.press(key);
  await button(page, "Edit a copy").click();
  const { blocks, entities } = await saved(page);
  assert.deepEqual([blocks, entities], [YARD.blocks, YARD.entities]);
});

test("inside a frame, a box takes links, and none begins with the frame's address", async (t) => {
  const { url } = linkTo(t, YARD);
  const body = `<iframe src="./" width="1200" height="700"></iframe>`;
  const prepare = (page) =>
    page.route("**/host", (route) => route.fulfill({ contentType: "text/html", body }));
  const frame = (await openPage(t, { suffix: "host", prepare })).frameLocator("iframe");
  await frame.getByPlaceholder("Paste a link here").fill(`<${url.slice(0, 60)}\n${url.slice(60)}>`);
  await button(frame, "Load").click();
  await showsLevel(frame, "Yard");
  await button(frame, "Share").click();
  assert.match(await linkBox(frame).inputValue(), /^#level=\w+$/);
  await frame.getByText("It has no address").click();
  await enter(frame, "Address", "https://a.example/footfall/");
  await frame.getByRole("radio", { name: "View only" }).check();
  const embedding = await frame.getByLabel("Embed in a page").inputValue();
  assert.match(embedding, /^<iframe src="https:\/\/a\.example\/footfall\/#view=\w+" title="Yard"/);
});

test("a class plays a link, and its walks load together beside the simulated players", async (t) => {
  const lane = { ...YARD, entities: [{ id: "gate", type: "final_goal", at: [1, 0, 6], visit_radius: 2 }] };
  const page = await openPage(t, { suffix: fragmentOf(linkTo(t, lane, "--play").url) });
  await page.getByText("Find the exit.").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".results, .legend, .tools").count(), 0, "nothing gives the level away");
  await page.getByText("0.0 s").waitFor();
  await page.keyboard.down("w");
  await page.getByRole("heading", { name: "You reached the exit" }).waitFor();
  await page.keyboard.up("w");
  await passesAxe(page);
  const sent = {};
  for (const name of ["Ada", "<b>Bo</b>", "Cy"]) {
    await page.getByLabel("Your name").fill(name);
    sent[name] = await page.getByLabel("Send this back").inputValue();
  }
  assert.ok(sent.Ada.length < 200, sent.Ada);
  const file = await downloadedBy(button(page, "Download as a file"));

  const people = page.getByRole("region", { name: "People" });
  await page.goto(page.url().replace(/#.*/, fragmentOf(linkTo(t, lane).url)));
  await button(page, "Share").click();
  await button(page, "Paste a link or walks").click();
  const chat = `Ada: ${sent.Ada}\nBo: done! ${sent["<b>Bo</b>"]}\nCy: ${sent.Cy.slice(0, -9)}\nAda: ${sent.Ada}`;
  await enter(page, "Paste a level or walks", chat);
  await page.getByText("Added 2 walks").waitFor();
  await page.getByRole("alert").getByText("link 3: the link is").waitFor();
  assert.match(await people.getByRole("row", { name: "Finished" }).innerText(), /100%/);
  assert.match(await people.textContent(), /Ada.*<b>Bo<\/b>/);

  await openLevel(page, { ...lane, name: "Other", blocks: lane.blocks.slice(0, 1) });
  await openByButton(page, textFile("cy.walk.txt", file));
  await page.getByText("made on “Yard”").waitFor();
  await button(page, "Add them here anyway").click();
  await page.getByText("Made on another version of the level: 1 walk").waitFor();
  assert.match(await people.textContent(), /Cy \(other version\)/);
});
