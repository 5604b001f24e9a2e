/** Recorded walks beside the simulated players, in the Playtest tab. */

import { computed, useComputed } from "@preact/signals";
import { Flame, Plus, Route } from "lucide-preact";
import type { PeopleFigures, Summary } from "../../generated/outputs.js";
import { crowd, shownSummary } from "../crowd/state";
import { studio } from "../engine";
import { duration, grouped, percent } from "../panel/format";
import { showHeat } from "../state/look";
import { phase, stale } from "../state/run";
import { IconButton } from "../ui/IconButton";
import { Toggle } from "../ui/Toggle";
import { chooseCompanions } from "./adding";
import "./people.css";
import { figures, showsHeat, showsPaths } from "./state";
import { WalkList } from "./WalkList";

type Row = [label: string, people: string, simulated: string];

const NONE = "–";
const shown = (value: number | null | undefined, format: (value: number) => string) =>
  typeof value === "number" ? format(value) : NONE;
const tenths = (value: number) => value.toFixed(1);
const metres = (value: number) => `${value.toFixed(0)} m`;

/** It reads every kept walk, so it waits for the run's end. */
const simulatedMetres = computed(() =>
  phase.value === "done" && crowd.value?.uncounted === 0 ? studio.simulatedMetres() : undefined,
);

showsHeat.subscribe((isOn) => {
  if (isOn) showHeat.value = true;
});

export function People() {
  const hasWalks = useComputed(() => figures.value.walks.length > 0).value;
  if (!hasWalks) return null;
  const summary = stale.value || !shownSummary.value?.agents ? undefined : shownSummary.value;
  return (
    <section class="results people" aria-label="People">
      <h2>
        <span class="grow">People</span>
        <Toggle state={showsPaths} title="Show people's ways" iconOnly>
          <Route />
        </Toggle>
        <Toggle
          state={showsHeat}
          title="Show where people spent their time, in place of the simulated players"
          iconOnly
        >
          <Flame />
        </Toggle>
        <IconButton icon={Plus} label="Add walks" onClick={chooseCompanions} />
      </h2>
      <Beside label="Figure" rows={totals(figures.value, summary)} />
      {summary && summary.entities.length > 0 && (
        <details>
          <summary>Who visited what</summary>
          <Beside label="Entity" rows={visits(figures.value, summary)} />
        </details>
      )}
      <WalkList />
    </section>
  );
}

function totals(people: PeopleFigures, summary?: Summary): Row[] {
  const each = (total: (summary: Summary) => number) => summary && total(summary) / summary.agents;
  const allVisits = ({ entities }: Summary) => entities.reduce((sum, { visited }) => sum + visited, 0);
  return [
    ["Walks", grouped(people.shown), shown(summary?.agents, grouped)],
    [
      "Finished",
      people.shown ? percent(people.finished, people.shown) : NONE,
      summary ? percent(summary.outcomes.finished, summary.agents) : NONE,
    ],
    [
      "Time to finish",
      shown(people.mean_finish_seconds, duration),
      shown(summary?.mean_finish_seconds, duration),
    ],
    [
      "Time in all",
      shown(people.mean_seconds, duration),
      shown(
        each((all) => all.simulated_seconds),
        duration,
      ),
    ],
    ["Distance", shown(people.mean_metres, metres), shown(summary && simulatedMetres.value, metres)],
    ["Things visited", shown(people.mean_visits, tenths), shown(each(allVisits), tenths)],
  ];
}

/** The greatest differences come first. */
function visits(people: PeopleFigures, { entities, agents }: Summary): Row[] {
  const MOST = 60;
  const theirs = new Map(people.entities.map(({ id, visited }) => [id, visited]));
  const walks = Math.max(1, people.shown);
  return entities
    .map(({ id, name, visited }) => ({ name: name || id, ours: visited, theirs: theirs.get(id) ?? 0 }))
    .map((row) => ({ ...row, gap: Math.abs(row.theirs / walks - row.ours / agents) }))
    .sort((a, b) => b.gap - a.gap)
    .slice(0, MOST)
    .map((row) => [row.name, percent(row.theirs, walks), percent(row.ours, agents)]);
}

function Beside({ label, rows }: { label: string; rows: Row[] }) {
  return (
    <table class="beside">
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">{label}</span>
          </th>
          <th scope="col">
            <span class="dot person" /> People
          </th>
          <th scope="col">
            <span class="dot simulated" /> Simulated
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, people, simulated], place) => (
          <tr key={place}>
            <th scope="row" class="clipped" title={name}>
              {name}
            </th>
            <td>{people}</td>
            <td>{simulated}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
