/** A worker that bakes and simulates. */
import init, { run, Simulator, Surveyor } from "../../generated/footfall.js";
import { serve } from "../worker/serve";

let simulator: Simulator | undefined;
let surveyor: Surveyor | undefined;

function baked() {
  if (!simulator) throw new Error("no level is baked");
  return simulator;
}

const jobs = {
  /** The worker keeps the baked level for the other jobs. */
  bake(level: string) {
    simulator ??= new Simulator();
    return simulator.bake(level);
  },
  /** Where a player can stand, for `Studio.setWalkable`. */
  survey(level: string) {
    surveyor ??= new Surveyor();
    return surveyor.survey(level);
  },
  /** A whole run, with the level's own settings. */
  summarise: (level: string) => run(level, "{}"),
  walk(settings: string, first: number, count: number) {
    const start = performance.now();
    return { chunk: baked().walk(settings, first, count), milliseconds: performance.now() - start };
  },
};

export type Jobs = typeof jobs;

serve(init, jobs);
