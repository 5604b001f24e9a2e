/** The two sides of a fight, and its solver. */
import { signal } from "@preact/signals";
import type { BattleSides } from "../../../generated/outputs.js";
import { shareOut, withExtras } from "../../extras/share-out";
import { grouped } from "../../panel/format";
import { levelText, listThings } from "../../state/editor";
import { describe } from "../../state/notices";
import { Solver } from "../solver";
import type { fightJobs } from "./jobs";

export type Answer = Exclude<ReturnType<typeof fightJobs.advanceFight>, number>;

const fighters = (...pairs: [number, number][]) =>
  pairs.map(([health, attack]) => ({ name: "", health, attack }));

/** At first, the paper's fight. */
export const sides = signal<BattleSides>({
  party: fighters([30, 10], [25, 8]),
  enemies: fighters([25, 5], [20, 5]),
});

export const solver = new Solver<Answer | undefined>(
  { method: "astar", paths: 200, budgets: { astar: 2_000_000, rrt: 10_000, mcts: 10_000 } },
  async ({ plan, paths, signal, report }) => {
    let answer: Answer | undefined;
    await shareOut({
      count: 1,
      signal,
      async work(worker) {
        await worker.call("beginFight", sides.peek(), plan, paths);
        while (!answer) {
          const reply = await worker.call("advanceFight");
          if (typeof reply !== "number") answer = reply;
          else if (reply === 0) report("Looking for the fewest rounds…");
          else report(`${grouped(reply)} of ${grouped(paths)} searches`, reply / paths);
        }
      },
    });
    return answer;
  },
);

export function setSides(changed: Partial<BattleSides>) {
  sides.value = { ...sides.value, ...changed };
  void solver.start();
}

/** The ids of the selected entities. A component that calls this follows the selection. */
export function selectedEntities() {
  const { rows } = listThings("", Number.MAX_SAFE_INTEGER >>> 1);
  return rows.flatMap(({ thing, selected }) => (selected && thing.kind === "entity" ? thing.id : []));
}

/** The level's player against these enemies, or with none against them all. */
export async function takeFromLevel(ids: string[]) {
  try {
    setSides(await withExtras((worker) => worker.call("sidesOfLevel", levelText.peek(), ids)));
  } catch (error) {
    solver.error.value = `Nothing was taken: ${describe(error)}.`;
  }
}
