import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { CurveOptions, ResponseCurve } from "../../generated/outputs.js";
import { saveBlob } from "../state/download";
import { Chart } from "../ui/Chart";
import { SelectField } from "../ui/choices";
import { NumberField } from "../ui/NumberField";
import {
  chosenOptions,
  failure,
  type Mapped,
  mapCurves,
  mapped,
  options,
  progress,
  startsFrom,
  stopMapping,
} from "./mapping";
import { mood, type Sheet } from "./state";

const choices = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
const STARTS = choices({ each: "Each affect", rest: "At rest", present: "The present mood" });
const COSTS = choices({
  goal: "Goal: subtle moves",
  difference: "Difference: bold moves",
  time: "Time: the quickest",
});
const SEARCHES = choices({ astar: "A*", rrt: "RRT", mcts: "MCTS" });

export function Curves({ moods, atRest, fileName }: Sheet) {
  const [now, result] = [options.value, mapped.value];
  const start = { each: null, rest: atRest, present: mood.value ?? atRest }[startsFrom.value];
  const map = () => now && mapCurves(moods, start, now);
  useEffect(() => {
    void map();
    return stopMapping;
  }, [JSON.stringify([moods, start, now])]);
  return (
    <div class="curves">
      {now && <Options {...now} />}
      <div>
        {progress.value !== undefined && (
          <div class="control">
            <progress class="grow" aria-label="Searching for curves" value={progress.value} />
            <button type="button" class="outlined" onClick={stopMapping}>
              Stop searching
            </button>
          </div>
        )}
        {failure.value && (
          <p class="refusal" role="alert">
            {failure.value}
          </p>
        )}
        {!result && progress.value === undefined && (
          <button type="button" class="outlined" onClick={map}>
            Search again
          </button>
        )}
        {result && <Atlas {...result} stem={fileName.replace(/\.json$/i, "")} />}
      </div>
    </div>
  );
}

function Options(now: CurveOptions) {
  const set = (key: keyof CurveOptions) => (value: string | number) => {
    chosenOptions.value = { ...chosenOptions.value, [key]: value };
  };
  return (
    <div class="fields">
      <SelectField
        label="Start from"
        tooltip="The present mood is the one under “Try it”, or from an affect vector that you loaded"
        value={startsFrom.value}
        choices={STARTS}
        onCommit={(chosen) => (startsFrom.value = chosen as typeof startsFrom.value)}
      />
      <SelectField label="Cost" value={now.cost} choices={COSTS} onCommit={set("cost")} />
      <NumberField
        label="Step multiplier"
        tooltip="The updates in one step of the search"
        isWhole
        step={10}
        value={now.multiplier}
        onCommit={set("multiplier")}
      />
      <NumberField label="Updates a second" step={10} value={now.rate} onCommit={set("rate")} />
      <NumberField label="Sluggish after" unit="s" value={now.sluggish} onCommit={set("sluggish")} />
      <SelectField label="Search" value={now.search} choices={SEARCHES} onCommit={set("search")} />
      <NumberField
        label="Budget"
        tooltip="The steps that one search may try"
        isWhole
        step={10_000}
        value={now.budget}
        onCommit={set("budget")}
      />
      {now.search !== "astar" && <NumberField label="Seed" isWhole value={now.seed} onCommit={set("seed")} />}
    </div>
  );
}

function explain({ moves, found, verdict, may_be_quicker: mayBeQuicker }: ResponseCurve) {
  const lines = moves.map(({ action, modifier, updates }) => `${action}, ${modifier} × ${updates}`);
  if (mayBeQuicker) lines.push("The search for the quickest way ran out of budget");
  if (found) return lines.join("\n");
  return verdict === "none_exists"
    ? "No moves lead there at this step multiplier"
    : "None was found within the budget";
}

function Atlas({ atlas: { affects, starts, curves }, rows, file, stem }: Mapped & { stem: string }) {
  const chosen = useSignal(0);
  const [start, drawn] = [starts[chosen.value], rows[chosen.value]];
  return (
    <>
      <div class="control">
        <h3 class="grow">Response times, from each row to each column</h3>
        <button
          type="button"
          onClick={() => saveBlob(new Blob([file], { type: "image/svg+xml" }), `${stem}-curves.svg`)}
        >
          <Download /> Download SVG
        </button>
      </div>
      <div class="responses">
        <table>
          <thead>
            <tr>
              <th scope="col">From</th>
              {affects.map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {starts.map(({ name }, row) => (
              <tr key={name}>
                <th scope="row">
                  <button
                    type="button"
                    aria-pressed={row === chosen.value}
                    onClick={() => (chosen.value = row)}
                  >
                    {name}
                  </button>
                </th>
                {curves.slice(row * affects.length, (row + 1) * affects.length).map((curve, column) => (
                  <td
                    key={curve.goal}
                    class={curve.sluggish || !curve.found ? "danger" : undefined}
                    title={explain(curve)}
                  >
                    {curve.steps === 0 ? "–" : rows[row]?.responses[column]}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <h3>Paths from {start?.name}. A number counts the paths that pass.</h3>
      <Chart label="Sankey diagram" svg={drawn?.sankey ?? ""} />
      <h3>Timeline from {start?.name}. The colour is the affect that prevails.</h3>
      <Chart label="Timeline" svg={drawn?.timeline ?? ""} />
    </>
  );
}
