/** The fit of a population to the walks at hand. */
import { signal } from "@preact/signals";
import { studio } from "../engine";
import { Extras } from "../extras/extras";
import { levelText } from "../state/level";
import { describe } from "../state/notices";
import { configure } from "../state/settings";
import type { calibrationJobs } from "./jobs";

/** As in Rust. */
export const FITTED_MIX = "calibrated";

type Fit = Exclude<ReturnType<typeof calibrationJobs.calibrate>, number>;

/** With the level that it holds for. */
export const fit = signal<Fit & { level: string; isAdopted?: boolean }>();
/** From 0 to 1, while it works. */
export const progress = signal<number>();
export const error = signal<string>();
export const shown = signal<"before" | "after">("before");

let worker: Extras | undefined;

export async function startFit() {
  stopFit();
  const [own, level] = [new Extras(), levelText.peek()];
  worker = own;
  [progress.value, error.value] = [0, undefined];
  try {
    await own.call("beginCalibration", level, studio.peopleText());
    let reply = await own.call("calibrate");
    for (; typeof reply === "number"; reply = await own.call("calibrate")) progress.value = reply;
    [fit.value, shown.value] = [{ ...reply, level }, "before"];
  } catch (thrown) {
    if (worker === own) [fit.value, error.value] = [undefined, describe(thrown)];
  } finally {
    if (worker === own) stopFit();
  }
}

export function stopFit() {
  worker?.stop("it was cancelled");
  worker = undefined;
  progress.value = undefined;
}

export function adoptFit() {
  const found = fit.peek();
  if (!found) return;
  configure({ type: "population", name: FITTED_MIX, shares: found.mix, profiles: found.profiles });
  fit.value = { ...found, level: levelText.peek(), isAdopted: true };
  shown.value = "after";
}
