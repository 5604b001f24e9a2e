/** The search for every curve, on a pool of workers. */
import { computed, signal } from "@preact/signals";
import type { Moods } from "../../generated/inputs.js";
import type { CurveAtlas, CurveOptions, Mood, ResponseCurve } from "../../generated/outputs.js";
import { shareOut } from "../extras/share-out";
import { describe } from "../state/notices";
import { atDesk } from "./desk";
import type { moodJobs } from "./jobs";
import { sheet } from "./state";

export type Mapped = { atlas: CurveAtlas } & ReturnType<typeof moodJobs.drawAtlas>;

export const chosenOptions = signal<Partial<CurveOptions>>({});
export const options = computed(() => sheet.value && { ...sheet.value.options, ...chosenOptions.value });
export const startsFrom = signal<"each" | "rest" | "present">("each");

export const mapped = signal<Mapped>();
/** From 0 to 1, while the search goes on. */
export const progress = signal<number>();
export const failure = signal<string>();

let running: AbortController | undefined;

export function stopMapping() {
  running?.abort();
  progress.value = undefined;
}

/** From `start`, or if that is null from each affect. */
export async function mapCurves(moods: Moods, start: Mood | null, options: CurveOptions) {
  stopMapping();
  running = new AbortController();
  const { signal } = running;
  [mapped.value, failure.value, progress.value] = [undefined, undefined, 0];
  try {
    const plan = await atDesk((worker) => worker.call("planAtlas", moods, start, options));
    const [count, curves] = [plan.starts.length * plan.affects.length, [] as ResponseCurve[]];
    let done = 0;
    await shareOut({
      count,
      signal,
      async work(worker, first, size) {
        for (const [at, curve] of (await worker.call("findCurves", moods, plan, first, size)).entries())
          curves[first + at] = curve;
        done += size;
        progress.value = done / count;
      },
    });
    const atlas = { ...plan, curves };
    const drawn = await atDesk((worker) => worker.call("drawAtlas", atlas));
    if (!signal.aborted) mapped.value = { atlas, ...drawn };
  } catch (error) {
    if (!signal.aborted) failure.value = describe(error);
  }
  if (!signal.aborted) stopMapping();
}
