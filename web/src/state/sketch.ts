/** The picture to trace over: into the level, and from the level into the view. */
import { computed, effect } from "@preact/signals";
import { studio } from "../engine";
import { redraw } from "../view/painter";
import { send } from "./editor";
import { levelText } from "./level";
import { notify } from "./notices";

/** Pixels. The sketch is saved in the level file, so a photograph is scaled down to this. */
const LONGEST_SIDE = 1600;
const QUALITY = 0.8;

export const isPicture = (file: File) => /^image\/(png|jpeg|webp|gif|bmp|avif)$/.test(file.type);

export function chooseSketch() {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
  input.onchange = () => input.files?.[0] && laySketch(input.files[0]);
  input.click();
}

export async function laySketch(file: File) {
  const canvas = await decode(file).catch(() => undefined);
  if (!canvas)
    return notify("error", `Could not read ${file.name}`, ["A sketch is a PNG, JPEG, WebP or GIF picture."]);
  // A browser that cannot write WebP gives PNG.
  const image = canvas.toDataURL("image/webp", QUALITY);
  send({ type: "sketch", image, pixels: [canvas.width, canvas.height] });
}

export function followSketch() {
  const url = computed(() => (levelText.value ? studio.sketchUrl() : undefined));
  effect(() => {
    const wanted = url.value;
    studio.setSketch(0, new Uint8Array());
    if (!wanted) return;
    const show = (canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
      if (!pixels || url.value !== wanted) return;
      studio.setSketch(pixels.width, new Uint8Array(pixels.data.buffer));
      redraw();
    };
    fetch(wanted)
      .then(async (response) => decode(await response.blob()))
      .then(show, () => notify("warning", "The sketch cannot be shown", ["Its picture is damaged."]));
  });
}

async function decode(picture: Blob) {
  const bitmap = await createImageBitmap(picture);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(bitmap.width * scale));
  canvas.height = Math.max(1, Math.round(bitmap.height * scale));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("the browser gave no 2D canvas");
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return canvas;
}
