// Taking a lesson, presenting it, and writing one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { enter, field, isStored, openLevel, passesAxe, saved, showTab, YARD } from "./levels.mjs";
import { button, statusReads, usePage } from "./support.mjs";

const openPage = usePage();
const card = (page) => page.getByRole("region", { name: "Lesson", exact: true });
const inspector = (page) => page.getByRole("region", { name: "Inspector" });
const press = (page, name) => button(card(page), name).click();
const isAt = (page, name) => card(page).getByRole("heading", { name, exact: true }).waitFor();

/** Waits until the card's row for a figure reads as a pattern. */
const figureReads = (page, label, pattern) =>
  card(page)
    .getByRole("row", { name: new RegExp(`^${label} ${pattern}$`) })
    .waitFor();
const [FEW, MOST] = ["1?\\d%", "([89]\\d|>99|100)%"];

test("a student takes a lesson, and a teacher presents it with a clicker", async (t) => {
  const page = await openPage(t);
  await button(page, "Levels").click();
  await page.getByRole("button", { name: "Sight and occlusion" }).click();
  await isAt(page, "Who finds the chest?");
  assert.equal(await card(page).getByText("Hardly any").count(), 0);
  await press(page, "Show the answer");
  await card(page).getByText("Hardly any").waitFor();

  await press(page, "Next");
  await figureReads(page, "Chest seen", FEW);
  await page.getByRole("heading", { name: "Player 0" }).waitFor();
  await page.getByText("Its eyes").waitFor();
  assert.equal(await page.getByText("Its map").count(), 0);
  await press(page, "Next");
  await enter(inspector(page), "Height", 0.8);
  await card(page).getByText("Changed").waitFor();
  await figureReads(page, "Chest visited", `${FEW} ${MOST}`);
  await passesAxe(page);

  await isStored(page);
  await page.reload();
  await isAt(page, "Trim the hedge");
  await figureReads(page, "Chest visited", `${FEW} ${MOST}`);
  await press(page, "Put it back");
  await figureReads(page, "Chest visited", FEW);
  await press(page, "Do it for me");
  await figureReads(page, "Chest visited", `${FEW} ${MOST}`);
  await button(page, "Undo").click();
  await figureReads(page, "Chest visited", FEW);

  const height = async () => (await card(page).getByRole("heading", { level: 3 }).boundingBox()).height;
  const usual = await height();
  await press(page, "Present");
  await button(page, "Box").waitFor({ state: "hidden" });
  assert.ok((await height()) > 1.3 * usual);
  await page.keyboard.press("PageDown");
  await figureReads(page, "Chest visited", `${FEW} ${MOST}`);
  await page.keyboard.press("ArrowRight");
  await isAt(page, "The same player again");
  await passesAxe(page);
  await page.keyboard.press("PageUp");
  await page.keyboard.press("ArrowLeft");
  await isAt(page, "What one player sees");
  await figureReads(page, "Chest visited", FEW);
  await page.keyboard.press("Escape");
  await button(page, "Box").waitFor();

  await press(page, "Fold the lesson away");
  await button(card(page), "Next").waitFor({ state: "hidden" });
});

test("a teacher writes a lesson, and the saved file carries it", async (t) => {
  const page = await openPage(t, { colorScheme: "dark" });
  await openLevel(page);
  await statusReads(page, "8 players simulated");
  await button(page, "Menu").click();
  await page.getByRole("menuitem", { name: "Write a lesson" }).click();
  await enter(card(page), "Lesson title", "<b>Crates</b>");
  await enter(card(page), "Heading", "Raise it");
  await field(card(page), "Figures to observe").selectOption({ label: "Gate visited" });

  await showTab(page, "Things");
  await page.getByRole("list", { name: "Things in the level" }).getByText("Crate").click();
  await press(page, "Capture the view");
  await press(page, "Record a change");
  await enter(inspector(page), "Height", 3);
  await press(page, "Finish recording");
  assert.equal(await field(inspector(page), "Height").inputValue(), "1");
  await passesAxe(page);

  await press(page, "Add a step");
  await field(card(page), "Text").fill("How tall is it?");
  await field(card(page), "Answer").fill("One metre.");
  await showTab(page, "Watch");
  await button(page, "Watch player 1").click();
  await button(page, "Step forward").click();
  await press(page, "Capture the view");
  await press(page, "Move this step earlier");
  await press(page, "Remove this step");
  await button(page, "Undo").click();
  await press(page, "Done");

  const level = await saved(page);
  const [question, { camera, show, ...change }] = level.lesson.steps;
  assert.deepEqual([question.text, question.answer], ["How tall is it?", "One metre."]);
  assert.deepEqual(question.watch, { agent: 1, seconds: 0.1 });
  assert.deepEqual(change, {
    title: "Raise it",
    select: ["crate"],
    change: { blocks: [{ id: "crate", size: [1, 3, 1] }] },
    observe: [{ visited: "gate" }],
  });
  assert.ok(camera.span > 5 && show.includes("heat_time"));
  assert.deepEqual(level.blocks, YARD.blocks);

  await openLevel(page, { ...level, name: "Handed out" });
  await isAt(page, "<b>Crates</b>");
  await page.getByRole("heading", { name: "Player 1" }).waitFor();
  await press(page, "Next");
  await press(page, "Do it for me");
  assert.equal(await field(inspector(page), "Height").inputValue(), "3");
  await figureReads(page, "Gate visited", `${MOST} ${MOST}`);
});

test("on a phone, the card and the inspector leave the level in view", async (t) => {
  const page = await openPage(t, { viewport: { width: 390, height: 844 }, hasTouch: true });
  await button(page, "Levels").tap();
  await page.getByRole("button", { name: "Sight and occlusion" }).tap();
  await isAt(page, "Who finds the chest?");
  await press(page, "Next");
  await press(page, "Next");
  await inspector(page).waitFor();
  const view = await page.locator(".stage").boundingBox();
  for (const panel of [card(page), inspector(page)])
    assert.ok((await panel.boundingBox()).y >= view.y + view.height - 1);
  await passesAxe(page);

  await press(page, "Fold the lesson away");
  await page.keyboard.press("Escape");
  await page.getByText("Tap to select").waitFor();
  const more = await button(page, "More tools").boundingBox();
  assert.ok(more.x + more.width <= 390, "the last tool is off the screen");
});
