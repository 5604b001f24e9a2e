/** A worker that imports, exports and runs the lab's tools. */
import init, { exportLevel } from "../../generated/footfall_extras.js";
import type { ExportOptions } from "../../generated/inputs.js";
import { calibrationJobs } from "../calibrate/jobs";
import { dungeonJobs } from "../dungeon/jobs";
import { resultJobs } from "../export/jobs";
import { importJobs } from "../files/importing";
import { tableJobs } from "../files/tables";
import { moodJobs } from "../moods/jobs";
import { scoutJobs } from "../scout/jobs";
import { fightJobs } from "../solve/fight/jobs";
import { jumpJobs } from "../solve/jump/jobs";
import { stealthJobs } from "../solve/stealth/jobs";
import { studyJobs } from "../study/jobs";
import { serve } from "../worker/serve";

const jobs = {
  ...tableJobs,
  ...studyJobs,
  ...moodJobs,
  ...fightJobs,
  ...resultJobs,
  ...importJobs,
  ...jumpJobs,
  ...stealthJobs,
  ...calibrationJobs,
  ...scoutJobs,
  ...dungeonJobs,

  /** `level` is a level file's text. The extension of `fileName` chooses the format. */
  exportLevel(level: string, fileName: string, options: ExportOptions) {
    const exported = exportLevel(level, fileName, JSON.stringify(options));
    const file = { bytes: exported.bytes as Uint8Array<ArrayBuffer>, leftOut: exported.leftOut };
    exported.free();
    return file;
  },
};

export type Jobs = typeof jobs;

serve(init, jobs);
