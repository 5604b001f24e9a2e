/** The stealth solver, and which of its results show. */
import { computed, signal } from "@preact/signals";
import type { Actor, Level } from "../../../generated/inputs.js";
import type { StealthWay } from "../../../generated/outputs.js";
import { Extras } from "../../extras/extras";
import { grouped } from "../../panel/format";
import { seek } from "../../state/clock";
import { levelText } from "../../state/level";
import { describe } from "../../state/notices";
import { type SolveJob, Solver } from "../solver";

export interface Replay {
  label: string;
  way: StealthWay;
  actor: Actor;
}

/** It holds the last study. */
let keeper: Extras | undefined;
/** A worker does one job at a time. */
let asking: Promise<unknown> = Promise.resolve();

export const layer = signal<"heat" | "watch">("heat");
export const replay = signal<Replay>();

export const hasWatchers = computed(() => {
  const { entities = [] } = JSON.parse(levelText.value || "{}") as Level;
  return entities.some((entity) => entity.vision || entity.fighter);
});

async function study({ plan, paths, signal, report: tell }: SolveJob) {
  const [worker, text] = [new Extras(), levelText.peek()];
  const stop = () => worker.stop("it was cancelled");
  signal.addEventListener("abort", stop);
  try {
    tell("Working out what the guards see…");
    await worker.call("beginStealth", text, plan, paths);
    for (let now = await worker.call("advanceStealth"); now; now = await worker.call("advanceStealth")) {
      const [words, ended] = now;
      const isCounting = ended > 0 && ended < paths;
      tell(
        isCounting ? `${grouped(ended)} of ${grouped(paths)} searches` : `${words}…`,
        isCounting ? ended / paths : undefined,
      );
    }
    const results = await worker.call("stealthResults");
    const fetched = async (label: string, way: StealthWay | null) => {
      const actor = way && (await worker.call("stealthTrack", way.number));
      return way && actor ? { label, way, actor } : undefined;
    };
    const fastest = await fetched("Fastest", results.report.fastest);
    const safest = await fetched("Safest", results.report.safest);
    keeper?.stop("it was replaced");
    keeper = worker;
    play(fastest);
    return { ...results, text, fastest, safest };
  } catch (error) {
    stop();
    throw error;
  } finally {
    signal.removeEventListener("abort", stop);
  }
}

export const solver = new Solver(
  { method: "rrt", paths: 1000, budgets: { astar: 40_000_000, rrt: 200_000, mcts: 200_000 } },
  study,
);

export type Result = Awaited<ReturnType<typeof study>>;

/** The result, unless the level has changed since. */
export const fresh = computed(() =>
  solver.result.value?.text === levelText.value ? solver.result.value : undefined,
);

export function play(chosen: Replay | undefined) {
  replay.value = chosen;
  if (chosen) seek(0);
}

export const nameOf = (way: StealthWay) => `Solution ${grouped((way.number ?? 0) + 1)}`;

export function playWay(way: StealthWay) {
  const worker = keeper;
  asking = asking.then(async () => {
    try {
      const actor = await worker?.call("stealthTrack", way.number);
      if (actor && worker === keeper) play({ label: nameOf(way), way, actor });
    } catch (error) {
      if (worker === keeper) solver.error.value = describe(error);
    }
  });
}
