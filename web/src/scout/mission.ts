/** Sending a scout through the level at hand, and what it brought back. */
import { batch, computed, signal } from "@preact/signals";
import type { ScoutMode } from "../../generated/inputs.js";
import type { ScoutFindings } from "../../generated/outputs.js";
import { fileStem, saveBlob } from "../state/download";
import { level, levelText } from "../state/level";
import { describe, dismiss, notify } from "../state/notices";
import { readSettings } from "../state/settings";
import { recorded } from "./costs";
import { Post } from "./post";
import { adopt, route, showsRoute } from "./route";

const FAILED = "The scout could not be sent";

export const mode = signal<ScoutMode>("test");
/** Seconds. */
export const time = signal(7200);
export const isKnownOnly = signal(false);
/** The share that is done, while a scout is out or its report is being made. */
export const progress = signal<number>();
/** Its worker stays, for pictures and the report. */
export const debrief = signal<{ findings: ScoutFindings; exhibit: string; post: Post }>();
export const isStale = computed(
  () => debrief.value !== undefined && debrief.value.post.level !== levelText.value,
);
/** The drop whose details show, by its place in the list. */
export const chosen = signal<number>();

let out: Post | undefined;
let opened = level.peek().opened;

level.subscribe((now) => {
  if (now.opened === opened) return;
  opened = now.opened;
  callBack();
  debrief.peek()?.post.close();
  debrief.value = undefined;
});

const setProgress = (share?: number) => {
  progress.value = share;
};

export function callBack() {
  out?.close();
  out = undefined;
  setProgress();
}

export async function sendScout() {
  callBack();
  const post = new Post(levelText.peek());
  out = post;
  setProgress(0);
  dismiss(({ title }) => title === FAILED);
  try {
    const orders = {
      mode: mode.peek(),
      seed: readSettings().seed,
      time: time.peek(),
      known_only: isKnownOnly.peek(),
    };
    await post.call("sendScout", orders, orders.mode === "retest" ? route.peek()?.text : undefined);
    await post.work("missionStep", setProgress);
    const { findings, exhibit, route: text } = await post.call("debriefScout");
    const learnt = await post.call("readRoute", new TextEncoder().encode(text));
    out = undefined;
    debrief.peek()?.post.close();
    batch(() => {
      debrief.value = { findings, exhibit, post };
      chosen.value = progress.value = undefined;
      showsRoute.value = false;
    });
    // A playing scout sees too little to replace what a test has found.
    if (orders.mode !== "play" || !route.peek()) adopt(learnt);
  } catch (error) {
    if (post.isClosed) return;
    callBack();
    notify("error", FAILED, [describe(error)]);
  }
}

export async function downloadReport() {
  const post = debrief.peek()?.post;
  if (!post) return;
  try {
    setProgress(0);
    await post.work("mapStep", (share) => out || setProgress(0.8 * share));
    saveBlob(
      await post.call("scoutReport", recorded.peek()?.bytes),
      `${fileStem(level.peek().name)}-scout.html`,
    );
  } catch (error) {
    if (!post.isClosed) notify("error", "Could not make the report", [describe(error)]);
  } finally {
    if (!out) setProgress();
  }
}
