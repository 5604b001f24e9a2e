/** A worker that imports and exports. */
import init, { checkFileSize, open } from "../../generated/footfall_files.js";
import { serve } from "../worker/serve";
import { tableJobs } from "./tables";

const jobs = {
  ...tableJobs,
  async open(file: File) {
    checkFileSize(file.size);
    return open(file.name, new Uint8Array(await file.arrayBuffer()));
  },
};

export type Jobs = typeof jobs;

serve(init, jobs);
