/** A worker that bakes and simulates. */
import init, { Observer, run, Simulator, Surveyor } from "../../generated/footfall.js";
import { serve } from "../worker/serve";

let simulator: Simulator | undefined;
let observer: Observer | undefined;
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
  pin: (level: string | undefined, settings: string) => baked().pin(level, settings),
  /** Where a player can stand, for `Studio.setWalkable`. */
  survey(level: string) {
    surveyor ??= new Surveyor();
    return surveyor.survey(level);
  },
  /** A whole run, with the level's own settings. */
  summarise: (level: string) => run(level, "{}"),
  /** Does what is asked of these, in order: bakes a level, follows players, and looks at the last of them. */
  watch(level: string | undefined, players: Parameters<Observer["follow"]>[], seconds: number) {
    const own = observer ?? new Observer();
    observer = own;
    const plan = level === undefined ? undefined : own.bake(level);
    return { plan, tellings: players.map((player) => own.follow(...player)), glimpse: own.glimpse(seconds) };
  },
  /** `again` is for players who have run before. */
  walk(settings: string, order: Uint8Array, first: number, count: number, again: boolean) {
    const start = performance.now();
    const chunk = baked()[again ? "recount" : "walk"](settings, order, first, count);
    return { chunk, milliseconds: performance.now() - start };
  },
};

export type Jobs = typeof jobs;

serve(init, jobs);
