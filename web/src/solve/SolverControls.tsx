import { Search } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { SearchMethod } from "../../generated/inputs.js";
import type { SearchVerdict } from "../../generated/outputs.js";
import { grouped } from "../panel/format";
import { SelectField } from "../ui/choices";
import { NumberField } from "../ui/NumberField";
import type { Solver } from "./solver";
import "./solve.css";

const METHODS: { value: SearchMethod; label: string }[] = [
  { value: "astar", label: "A*: the best" },
  { value: "rrt", label: "RRT: many" },
  { value: "mcts", label: "MCTS: playouts" },
];
const MOST_PATHS = 100_000;

function whole(value: number, least: number, most = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${grouped(most)}`;
  throw new Error(`needs a whole number, ${range}`);
}

interface Props {
  solver: Solver<unknown>;
  disabled?: boolean;
  /** The game's own settings, which join the seed and the budget. */
  children?: ComponentChildren;
}

/** The search's settings, the button that starts and cancels it, its progress and its error. */
export function SolverControls({ solver, disabled, children }: Props) {
  const { method, paths, seed, budgets } = solver;
  const [progress, error] = [solver.progress.value, solver.error.value];
  const isSingle = method.value === "astar";
  return (
    <div class="solver">
      <div class="fields two">
        <SelectField
          label="Search"
          tooltip="A* finds the best solution. RRT and MCTS find a different one each time"
          value={method.value}
          choices={METHODS}
          onCommit={(chosen) => (method.value = chosen as SearchMethod)}
        />
        <NumberField
          label="Searches"
          isWhole
          step={100}
          disabled={isSingle}
          value={isSingle ? 1 : paths.value}
          onCommit={(count) => (paths.value = whole(count, 1, MOST_PATHS))}
        />
      </div>
      <details>
        <summary>More settings</summary>
        <div class="fields two">
          <NumberField
            label="Seed"
            tooltip="The same seed gives the same solutions"
            isWhole
            disabled={isSingle}
            value={seed.value}
            onCommit={(number) => (seed.value = whole(number, 0))}
          />
          <NumberField
            label="Budget"
            tooltip="The steps of the game that one search may try"
            isWhole
            step={10_000}
            value={budgets.value[method.value]}
            onCommit={(steps) => (budgets.value = { ...budgets.value, [method.value]: whole(steps, 1) })}
          />
          {children}
        </div>
      </details>
      <button
        type="button"
        class="outlined"
        disabled={disabled && !progress}
        onClick={() => (progress ? solver.cancel() : solver.start())}
      >
        {!progress && <Search />} {progress ? "Stop solving" : "Solve"}
      </button>
      {progress && (
        <div>
          <progress aria-label="Solving" value={progress.share} />
          <p class="quiet">{progress.words}</p>
        </div>
      )}
      {error && (
        <p class="refusal" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

/** Says which kind of no the answer is. */
export function NoSolution({ verdict, children }: { verdict: SearchVerdict; children?: ComponentChildren }) {
  if (verdict === "solved") return null;
  const isProven = verdict === "none_exists";
  return (
    <div class="no-solution">
      <strong>{isProven ? "No solution exists at this resolution" : "None found within the budget"}</strong>
      <p class="quiet">
        {children ??
          (isProven
            ? "The search tried everything that can be reached."
            : "One may still exist. Raise the budget, or try A*.")}
      </p>
    </div>
  );
}
