/** The frame cost of the level at hand: estimated, recorded, and at one chosen place. */
import { batch, signal } from "@preact/signals";
import type { ShownCosts } from "../../generated/footfall_extras.js";
import type { FrameCost, PriceFit } from "../../generated/outputs.js";
import { level, levelText } from "../state/level";
import { describe, dismiss, notify, warn } from "../state/notices";
import type { Place } from "./jobs";
import { Post } from "./post";

/** Milliseconds after an edit, so that a run of them is estimated once. */
const PAUSE = 200;
const MOST_BYTES = 200e6;
const UNREAD = "Could not read the frame times";

export const estimated = signal<ShownCosts>();
/** The share of the map that is done, while it is being made. */
export const progress = signal<number>();
/** Why this level has no map. */
export const obstacle = signal<string>();
export const probe = signal<{ frame: FrameCost; picture: Blob }>();
export const probeRefusal = signal<string>();
export const recorded = signal<{ name: string; bytes: Uint8Array; shown: ShownCosts; fit?: PriceFit }>();
export const showsRecorded = signal(false);

let post: Post | undefined;
let opened = level.peek().opened;

level.subscribe((now) => {
  if (now.opened === opened) return;
  opened = now.opened;
  batch(() => {
    estimated.value = probe.value = probeRefusal.value = recorded.value = undefined;
    showsRecorded.value = false;
  });
});

/** Keeps the map up to date, until the function that this returns is called. */
export function followCosts() {
  let timer = 0;
  const stop = () => {
    clearTimeout(timer);
    post?.close();
    post = undefined;
  };
  const unsubscribe = levelText.subscribe((text) => {
    stop();
    progress.value = 0;
    timer = window.setTimeout(() => void estimate(text), PAUSE);
  });
  return () => {
    unsubscribe();
    stop();
  };
}

async function estimate(text: string) {
  const own = new Post(text);
  post = own;
  try {
    const last = probe.peek()?.frame;
    if (last) await lookFrom(last.at, last.yaw);
    await own.work("mapStep", (share) => {
      progress.value = share;
    });
    estimated.value = await own.call("estimatedCosts");
    obstacle.value = progress.value = undefined;
    const times = recorded.peek();
    if (times) await record(own, times.name, times.bytes);
  } catch (error) {
    if (own.isClosed) return;
    batch(() => {
      estimated.value = progress.value = undefined;
      obstacle.value = describe(error);
    });
  }
}

/** Without a `yaw`, it finds the worst direction. */
export async function lookFrom(at: Place, yaw?: number) {
  const own = post;
  if (!own) return;
  try {
    probe.value = await own.call("estimateFrame", at, yaw);
    probeRefusal.value = undefined;
  } catch (error) {
    if (!own.isClosed) probeRefusal.value = describe(error);
  }
}

export async function importTimes(file: File) {
  if (file.size > MOST_BYTES) return notify("error", UNREAD, [`${file.name} is past the limit of 200 MB`]);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (post) await record(post, file.name, bytes, true);
}

async function record(own: Post, name: string, bytes: Uint8Array, isNew = false) {
  try {
    const shown = await own.call("recordedCosts", bytes);
    recorded.value = { name, bytes, shown };
    if (isNew) {
      dismiss(({ title }) => title === UNREAD);
      warn(`About ${name}`, shown.warnings);
      showsRecorded.value = true;
    }
    await own.work("fitStep", () => {});
    const fit = await own.call("fittedPrices");
    if (recorded.peek()?.bytes === bytes) recorded.value = { name, bytes, shown, fit };
  } catch (error) {
    if (!own.isClosed) notify("error", UNREAD, [`${name}: ${describe(error)}`]);
  }
}
