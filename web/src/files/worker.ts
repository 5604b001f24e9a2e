/** A worker that imports and exports. */
import init, { exportLevel } from "../../generated/footfall_files.js";
import type { ExportOptions } from "../../generated/inputs.js";
import { resultJobs } from "../export/jobs";
import { serve } from "../worker/serve";
import { importJobs } from "./importing";
import { tableJobs } from "./tables";

const jobs = {
  ...tableJobs,
  ...resultJobs,
  ...importJobs,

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
