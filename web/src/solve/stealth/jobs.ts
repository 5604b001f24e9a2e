/** A worker's stealth study. It is kept after it ends, to find any solution again. */
import { StealthStudy } from "../../../generated/footfall_extras.js";
import type { SearchPlan } from "../../../generated/inputs.js";

/** Milliseconds between reports of progress. */
const SLICE = 50;
/** Steps between looks at the clock. */
const STEPS = 5000;

let study: StealthStudy | undefined;

function begun() {
  if (!study) throw new TypeError("no stealth study has begun");
  return study;
}

export const stealthJobs = {
  beginStealth(level: string, plan: SearchPlan, paths: number) {
    study?.free();
    study = new StealthStudy(level, JSON.stringify(plan), paths);
  },

  /** What it is doing and how many searches have ended, or nothing once it is over. */
  advanceStealth() {
    for (const pause = performance.now() + SLICE; performance.now() < pause; ) {
      if (begun().advance(STEPS)) return undefined;
    }
    return begun().progress();
  },

  stealthResults: () => ({ report: begun().report(), heat: begun().map(false), watch: begun().map(true) }),

  stealthTrack: (number: number | null) => begun().track(number),
};
