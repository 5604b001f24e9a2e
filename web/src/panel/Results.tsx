import type { Summary } from "../../generated/outputs.js";
import { CombatFigures } from "../crowd/CombatFigures";
import { filter, isFiltered, shownSummary } from "../crowd/state";
import { OUTCOMES, outcomeLabel } from "../crowd/words";
import { isComplete, results, stale } from "../state/run";
import { ActionButton } from "../tools/ActionButton";
import { EntityTable } from "./EntityTable";
import { duration, grouped, percent } from "./format";

export function Results() {
  const [run, summary] = [results.value, shownSummary.value];
  if (!run?.summary.agents || !summary) return null;
  const badge = stale.value
    ? "From before your last change"
    : run.isStored
      ? "As stored in the link"
      : isFiltered.value && `Filtered: ${grouped(summary.agents)} of ${grouped(run.summary.agents)}`;
  return (
    <section class={stale.value ? "results stale" : "results"} aria-label="Results">
      <h2>Results {badge && <span class="badge">{badge}</span>}</h2>
      {summary.agents > 0 ? <Headline {...summary} /> : <p class="no-match">No player matches the filter.</p>}
      {summary.combat && <CombatFigures {...summary.combat} />}
      <div class="results-actions">
        <ActionButton id="filter" />
        <ActionButton id="together" />
        <ActionButton id="figures" />
      </div>
      {summary.agents > 0 && <EntityTable summary={summary} />}
      {isComplete.value && (
        <p
          class="digest"
          title="Of every player. The same level, settings and seed give the same digest everywhere"
        >
          Digest <code>{run.summary.digest}</code>
        </p>
      )}
    </section>
  );
}

function Headline({ agents, outcomes, mean_finish_seconds: meanSeconds }: Summary) {
  const seen = OUTCOMES.filter(([outcome]) => outcomes[outcome] > 0);
  return (
    <>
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
            <span class={`dot ${outcome}`} /> {outcomeLabel(outcome, filter.value)} <b>{outcomes[outcome]}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
