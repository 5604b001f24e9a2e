/** The extras worker's jobs for studies of personas. */
import { checkFileSize, levelOfFile, reportStudy, StudyBench } from "../../generated/footfall_extras.js";
import type { StudyPlan, StudyRun } from "../../generated/outputs.js";

export type NamedLevel = [name: string, text: string];

let bench: StudyBench | undefined;

export const studyJobs = {
  async levelOfFile(file: File): Promise<NamedLevel> {
    checkFileSize(file.size);
    return [file.name, levelOfFile(file.name, new Uint8Array(await file.arrayBuffer()))];
  },

  beginStudy(plan: StudyPlan, levels: NamedLevel[], cast: string) {
    bench = new StudyBench(JSON.stringify(plan), JSON.stringify(levels), cast);
  },

  runTrials: (first: number, count: number) =>
    Array.from({ length: count }, (_, at) => bench?.run(first + at) ?? []).flat(),

  reportStudy: (plan: StudyPlan, runs: StudyRun[]) => reportStudy(JSON.stringify(plan), JSON.stringify(runs)),
};
