// Builds the guide's level in the page with the pointer and keys: three rooms, a stair, a key item and an exit.

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {[x: number, y: number, z: number]} Point */

/** The camera over a blank level, in metres and degrees. It looks at the origin. */
const CAMERA = { distance: 35, yaw: 205, pitch: 48, fov: 45 };

/**
 * Where a point of a level that began blank shows in the window, until the camera is moved.
 * @param {Page} page
 * @param {Point} point
 * @returns {Promise<[number, number]>}
 */
export async function pixelOf(page, [x, y, z]) {
  const box = await page.locator(".stage > canvas").boundingBox();
  if (!box) throw new Error("the view is not shown");
  const radians = Math.PI / 180;
  const [yaw, pitch] = [CAMERA.yaw * radians, CAMERA.pitch * radians];
  const ahead = x * Math.sin(yaw) + z * Math.cos(yaw);
  const right = z * Math.sin(yaw) - x * Math.cos(yaw);
  const up = ahead * Math.sin(pitch) + y * Math.cos(pitch);
  const depth = CAMERA.distance + ahead * Math.cos(pitch) - y * Math.sin(pitch);
  const scale = box.height / (2 * depth * Math.tan((CAMERA.fov * radians) / 2));
  return [box.x + box.width / 2 + right * scale, box.y + box.height / 2 - up * scale];
}

/**
 * `midway` is called before the button is let go.
 * @param {Page} page
 * @param {Point} from
 * @param {Point} to
 * @param {() => unknown} [midway]
 */
export async function drag(page, from, to, midway) {
  await page.mouse.move(...(await pixelOf(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, to)), { steps: 3 });
  await midway?.();
  await page.mouse.up();
}

/** @type {(page: Page, point: Point) => Promise<void>} */
export const click = async (page, point) => page.mouse.click(...(await pixelOf(page, point)));

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @param {Page} page */
export async function startBlank(page) {
  await press(page, "Levels");
  await page.getByRole("button", { name: /^Blank/ }).click();
  await page.getByRole("status").getByText("Draw a room").waitFor();
}

/**
 * From the start, the doors, the stair and the exit all lie straight ahead, along +z.
 * @param {Page} page
 * @param {(step: string) => unknown} [onStep] Called at the moments that the guide shows.
 */
export async function buildFirstLevel(page, onStep) {
  await startBlank(page);
  await press(page, "Room");
  await drag(page, [-4, 0, -14], [6, 0, -7]);
  await drag(page, [8, 0, 1], [-4, 0, -7], () => onStep?.("rooms"));
  await page.keyboard.press("d");
  await click(page, [1, 1.5, -6.875]);
  await click(page, [1, 1.5, 1.125]);
  await page.keyboard.press("r");
  await drag(page, [5, 0, 10], [-4, 0, 1]);

  await press(page, "Box");
  await drag(page, [0, 0, 4.5], [3.5, 0, 6]);
  await press(page, "Stairs");
  await drag(page, [1, 0, 1.5], [1, 1.5, 5], () => onStep?.("stairs"));

  await press(page, "Entity");
  await press(page, "Key item");
  await click(page, [1, 1.5, 5.5]);
  await press(page, "Exit");
  await click(page, [1, 0, 7.5]);
  await onStep?.("entities");
}
