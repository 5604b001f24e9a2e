/** Solves the side level at hand on workers. */
import { signal } from "@preact/signals";
import type { JumpReport, JumpWay } from "../../../generated/outputs.js";
import { Extras } from "../../extras/extras";
import { shareOut } from "../../extras/share-out";
import { grouped } from "../../panel/format";
import { levelText } from "../../state/level";
import { type SolveJob, Solver } from "../solver";

export interface Solved {
  /** The level that was solved. */
  text: string;
  report: JumpReport;
  /** Fastest first. */
  ways: JumpWay[];
  /** An `Exhibit` as JSON, with the solutions of these searches. */
  exhibit(shown: number[]): Promise<string>;
}

/** The place among the ways of the one that is shown, from 0. */
export const chosen = signal(0);

/** It surveyed and gathered for the last result, and lives on to replay any of its solutions. */
let keeper: Extras | undefined;

async function solve(job: SolveJob): Promise<Solved> {
  const [text, worker] = [levelText.peek(), new Extras()];
  const stop = () => worker.stop("it was cancelled");
  job.signal.addEventListener("abort", stop);
  try {
    await worker.call("openJump", text, job.plan);
    const [resolution, verdict] = await survey(worker, job);
    const inTurn = oneAtATime();
    if (verdict !== "none_exists") {
      let done = 0;
      job.report("Searching…", job.paths > 1 ? 0 : undefined);
      await shareOut({
        count: job.paths,
        signal: job.signal,
        prepare: (searcher) => searcher.call("openJump", text, job.plan),
        async work(searcher, first, count) {
          const ends = await searcher.call("searchJump", resolution, first, count);
          await inTurn(() => worker.call("gatherJump", ends));
          done += count;
          job.report(`${grouped(done)} of ${grouped(job.paths)} searches`, done / job.paths);
        },
      });
    }
    const [report, ways] = await worker.call("reportJump");
    keeper?.stop("its results were replaced");
    [keeper, chosen.value] = [worker, 0];
    return { text, report, ways, exhibit: (shown) => inTurn(() => worker.call("exhibitJump", shown)) };
  } catch (error) {
    stop();
    throw error;
  } finally {
    job.signal.removeEventListener("abort", stop);
  }
}

async function survey(worker: Extras, { paths, report }: SolveJob) {
  for (;;) {
    const [[reached, platforms], ending] = await worker.call("surveyJump", paths);
    if (ending) return ending;
    report(`Reached ${grouped(reached)} of ${grouped(platforms)} platforms`);
  }
}

/** A worker takes one job at a time. */
function oneAtATime() {
  let last: Promise<unknown> = Promise.resolve();
  return <Result>(job: () => Promise<Result>) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

export const solver = new Solver(
  { method: "rrt", paths: 100, budgets: { astar: 5_000_000, rrt: 1_000_000, mcts: 1_000_000 } },
  solve,
);
