import type { CrowdReport } from "../../generated/outputs.js";
import { grouped, percent } from "../panel/format";
import { filter } from "./state";
import { OUTCOMES, outcomeLabel, shortTime } from "./words";

/** Labels along the time axis, at most. */
const MOST_LABELS = 6;

interface BarProps {
  label: string;
  note?: string;
  count: number;
  total: number;
  /** A class that gives the colour. */
  paint: string;
}

function Bar({ label, note, count, total, paint }: BarProps) {
  return (
    <li title={`${grouped(count)} of ${grouped(total)} players`}>
      <span class="clipped">
        {label} <span class="quiet">{note}</span>
      </span>{" "}
      <span class="quiet">{grouped(count)}</span> <b>{percent(count, total)}</b>
      <span class="rail">
        {count > 0 && <span class={`fill ${paint}`} style={{ width: `${(100 * count) / total}%` }} />}
      </span>
    </li>
  );
}

export function OutcomePlot({ summary: { outcomes, agents } }: CrowdReport) {
  return (
    <figure aria-label="Outcomes">
      <h3>Outcomes</h3>
      <ul class="share-bars">
        {OUTCOMES.map(([outcome]) => (
          <Bar
            key={outcome}
            label={outcomeLabel(outcome, filter.value)}
            count={outcomes[outcome]}
            total={agents}
            paint={outcome}
          />
        ))}
      </ul>
    </figure>
  );
}

export function FunnelPlot({ funnel, summary: { agents, entities } }: CrowdReport) {
  const goals = funnel.filter(({ goal }) => goal !== null).length;
  return (
    <figure aria-label="Funnel through the goals">
      <h3>Funnel through the goals</h3>
      <ul class="share-bars">
        {funnel.map(({ label, players, goal }) => {
          const entity = entities[goal ?? -1];
          const note = entity && `(${goals > 1 ? "most often " : ""}${entity.name || entity.id})`;
          return <Bar key={label} {...{ label, note }} count={players} total={agents} paint="plain" />;
        })}
      </ul>
      {funnel.length === 1 && <p class="note">This level has no mandatory goal and no exit.</p>}
    </figure>
  );
}

export function FinishPlot({ finish_times: times }: CrowdReport) {
  return (
    <figure aria-label="Time to finish">
      <h3>Time to finish</h3>
      {times ? <Histogram {...times} /> : <p class="note">Nobody finished.</p>}
    </figure>
  );
}

function Histogram({ bars, bar_seconds: width, percentiles }: NonNullable<CrowdReport["finish_times"]>) {
  const [quick, median, slow] = percentiles.map((seconds) => shortTime(Math.ceil(seconds)));
  const most = Math.max(...bars);
  const every = Math.ceil(bars.length / MOST_LABELS);
  return (
    <>
      <p class="quiet axis-top">
        {grouped(most)} player{most === 1 ? "" : "s"}
      </p>
      <ul class="histogram">
        {bars.map((count, at) => {
          const text = `${shortTime(at * width)} to ${shortTime((at + 1) * width)}: ${grouped(count)} finished`;
          return (
            <li key={text} title={text} aria-label={text}>
              {count > 0 && <span class="finished" style={{ height: `${(100 * count) / most}%` }} />}
              {at % every === 0 && at <= bars.length - every && <small>{shortTime(at * width)}</small>}
            </li>
          );
        })}
      </ul>
      <p class="note">
        Half were done by <b>{median}</b>, a tenth by {quick}, and nine tenths by {slow}.
      </p>
    </>
  );
}
