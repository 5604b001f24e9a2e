/** The platformer's solver, inside a worker. */
import { JumpSolver } from "../../../generated/footfall_extras.js";
import type { SearchPlan } from "../../../generated/inputs.js";
import type { JumpResolution } from "../../../generated/outputs.js";

let held: JumpSolver | undefined;

function solver() {
  if (!held) throw new Error("no level has been given");
  return held;
}

export const jumpJobs = {
  openJump(level: string, plan: SearchPlan) {
    held = new JumpSolver(level, JSON.stringify(plan));
  },
  surveyJump: (paths: number) => solver().survey(paths),
  searchJump: (resolution: JumpResolution, first: number, count: number) =>
    solver().search(JSON.stringify(resolution), first, count),
  gatherJump: (ends: string) => solver().gather(ends),
  reportJump: () => solver().report(),
  exhibitJump: (shown: number[]) => solver().exhibit(Uint32Array.from(shown)),
};
