/** The extras worker's jobs for attrition fights. */
import { FightSolver, sidesOfLevel } from "../../../generated/footfall_extras.js";
import type { SearchPlan } from "../../../generated/inputs.js";
import type { BattleSides } from "../../../generated/outputs.js";

/** Blows, which take about 50 ms. */
const SLICE = 40_000;

let solver: FightSolver | undefined;

export const fightJobs = {
  sidesOfLevel,

  beginFight(sides: BattleSides, plan: SearchPlan, paths: number) {
    solver = new FightSolver(JSON.stringify(sides), JSON.stringify(plan), paths);
  },

  /** The answer, or how many searches have ended. */
  advanceFight() {
    if (!solver) throw new Error("no fight has begun");
    return solver.advance(SLICE) ? solver.finish() : solver.ended();
  },
};
