/** A worker's part in fitting a population. */
import { Calibrator } from "../../generated/footfall_extras.js";

const SLICE_MILLISECONDS = 100;

let calibrator: Calibrator | undefined;
let done = 0;

export const calibrationJobs = {
  beginCalibration(level: string, people: string) {
    calibrator?.free();
    calibrator = undefined;
    calibrator = new Calibrator(level, people);
    done = 0;
  },

  /** Works for a slice of time. The last gives the result, and the differences before and after it. */
  calibrate() {
    if (!calibrator) throw new Error("No fit has begun.");
    for (const end = performance.now() + SLICE_MILLISECONDS; performance.now() < end; done++) {
      const result = calibrator.step();
      if (result)
        return {
          ...result,
          maps: { before: calibrator.difference(false), after: calibrator.difference(true) },
        };
    }
    return done / calibrator.steps();
  },
};
