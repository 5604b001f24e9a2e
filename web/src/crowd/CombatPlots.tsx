import type { CombatSummary, HealthSample } from "../../generated/outputs.js";
import { grouped, percent } from "../panel/format";
import { shortTime } from "./words";

const MOST_SOURCES = 4;
/** The plot ends when fewer than this share are left, whose mean would only be noise. */
const FEW = 0.02;

interface Props extends CombatSummary {
  agents: number;
}

export function CombatPlots(props: Props) {
  return (
    <div class="plots">
      <HealthPlot {...props} />
      <SourcePlot {...props} />
      <Means {...props} />
    </div>
  );
}

function HealthPlot({ health, full_health: full, agents }: Props) {
  const isBusy = ({ playing }: HealthSample) => playing >= Math.max(1, FEW * agents);
  const samples = health.slice(
    Math.max(health.findIndex(isBusy), 0),
    health.map(isBusy).lastIndexOf(true) + 2,
  );
  const [first, last] = [samples[0]?.seconds ?? 0, samples.at(-1)?.seconds ?? 0];
  const line = (share: (sample: HealthSample) => number | null) =>
    samples
      .flatMap((sample) => {
        const value = share(sample);
        const x = (100 * (sample.seconds - first)) / (last - first || 1);
        return value === null ? [] : [`${x.toFixed(2)},${(100 - 100 * value).toFixed(2)}`];
      })
      .join(" ");
  const lowest = samples
    .filter(isBusy)
    .reduce<HealthSample | undefined>(
      (low, sample) => (low && (low.mean_health ?? 0) <= (sample.mean_health ?? 0) ? low : sample),
      undefined,
    );
  const gist = `Mean health is lowest at ${shortTime(lowest?.seconds ?? 0)}: ${Math.round(lowest?.mean_health ?? full)} of ${full}.`;
  return (
    <figure aria-label="Health over time" class="health-plot">
      <h3>Health over time</h3>
      <p class="quiet axis-top">100%</p>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={gist}>
        <polygon points={`0,100 ${line(({ playing }) => playing / agents)} 100,100`} />
        <polyline class="dead" points={line(({ dead }) => dead / agents)} />
        <polyline
          class="health"
          points={line(({ mean_health: mean }) => (mean === null ? null : mean / full))}
        />
      </svg>
      <p class="quiet axis-foot">
        {[first, Math.round((first + last) / 2), last].map((seconds, at) => (
          <span key={at}>{shortTime(seconds)}</span>
        ))}
      </p>
      <p class="plot-key">
        <span>
          <span class="dot finished" /> Health of those playing
        </span>
        <span>
          <span class="dot playing" /> Playing
        </span>
        <span>
          <span class="dot died" /> Dead
        </span>
      </p>
      <p class="note">{gist}</p>
    </figure>
  );
}

function SourcePlot({ sources, mean_damage: total }: Props) {
  return (
    <figure aria-label="What hurts">
      <h3>What hurts</h3>
      <ul class="share-bars">
        {sources.slice(0, MOST_SOURCES).map(({ id, name, mean_damage: damage, deaths }) => (
          <li
            key={id}
            title={`${damage.toFixed(1)} of the ${total.toFixed(1)} health that the average player lost`}
          >
            <span class="clipped">{name || id}</span>{" "}
            <span class="quiet">{deaths > 0 && `killed ${grouped(deaths)}`}</span>{" "}
            <b>{percent(damage, total)}</b>
            <span class="rail">
              <span class="fill died" style={{ width: `${(100 * damage) / total}%` }} />
            </span>
          </li>
        ))}
      </ul>
      {sources.length === 0 && <p class="note">Nobody was hurt.</p>}
      {sources.length > MOST_SOURCES && <p class="note">And {sources.length - MOST_SOURCES} more.</p>}
    </figure>
  );
}

function Means(combat: Props) {
  const rows = [
    ["Damage taken", combat.mean_damage],
    ["Hits taken", combat.mean_hits_taken],
    ["Shots", combat.mean_shots],
    ["Hits", combat.mean_hits],
    ["Kills", combat.mean_kills],
    ["Interactions", combat.mean_interactions],
    ["Seconds in combat", combat.mean_combat_seconds],
    ["Health at the end", combat.mean_end_health],
    ["Ammunition at the end", combat.mean_end_ammo],
  ] as const;
  return (
    <figure aria-label="The average player">
      <h3>The average player</h3>
      <dl class="means">
        {rows.map(([label, mean]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{mean.toFixed(1)}</dd>
          </div>
        ))}
      </dl>
    </figure>
  );
}
