import type { Summary } from "../../generated/outputs.js";
import { phase, results, stale } from "../state/run";
import { sentenceCase } from "../ui/EntityIcon";
import { EntityTable } from "./EntityTable";
import { duration, percent } from "./format";

const OUTCOMES: [keyof Summary["outcomes"], meaning: string][] = [
  ["finished", "Reached the exit"],
  ["timed_out", "Still playing when the time ran out"],
  ["gave_up", "Had nothing left to do or explore"],
  ["stuck", "Caught where no way leads on"],
  ["died", "Fell out of the level, or was killed"],
];

export function Results() {
  if (!results.value?.summary.agents) return null;
  const { summary } = results.value;
  const { agents, outcomes, mean_finish_seconds: meanSeconds } = summary;
  const seen = OUTCOMES.filter(([outcome]) => outcomes[outcome] > 0);
  return (
    <section class={stale.value ? "results stale" : "results"} aria-label="Results">
      <h2>Results {stale.value && <span class="badge">From before your last change</span>}</h2>
      <dl class="headline">
        <div>
          <dt>Finished</dt>
          <dd>{percent(outcomes.finished, agents)}</dd>
        </div>
        <div>
          <dt>Mean time to finish</dt>
          <dd>{meanSeconds === null ? "–" : duration(meanSeconds)}</dd>
        </div>
      </dl>
      <div class="outcome-bar">
        {seen.map(([outcome]) => (
          <span key={outcome} class={outcome} style={{ flexGrow: outcomes[outcome] }} />
        ))}
      </div>
      <ul class="outcomes" aria-label="Outcomes">
        {seen.map(([outcome, meaning]) => (
          <li key={outcome} title={meaning}>
            <span class={`dot ${outcome}`} /> {sentenceCase(outcome)} <b>{outcomes[outcome]}</b>
          </li>
        ))}
      </ul>
      <EntityTable summary={summary} />
      {phase.value === "done" && !stale.value && (
        <p class="digest" title="The same level, settings and seed give the same digest everywhere">
          Digest <code>{summary.digest}</code>
        </p>
      )}
    </section>
  );
}
