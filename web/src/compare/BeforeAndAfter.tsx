import { ArrowDown, ArrowUp } from "lucide-preact";
import type { Comparison, Difference, EntityFacts } from "../../generated/outputs.js";
import { grouped, percent } from "../panel/format";
import { live } from "../state/live";
import { obstacle, phase, results, stale } from "../state/run";
import { ActionButton } from "../tools/ActionButton";
import { pin } from "./pin";
import { comparison, isPinnedAsItStands } from "./state";
import "./compare.css";

/** Rows and names beyond these are only counted. */
const MOST_ROWS = 40;
const MOST_NAMES = 6;

export function BeforeAndAfter() {
  if (!pin.value)
    return results.value ? (
      <div class="pin-offer">
        <ActionButton id="pin" />
      </div>
    ) : null;
  const shown = comparison.value;
  return (
    <section
      class={stale.value && shown ? "results changes stale" : "results changes"}
      aria-label="Before and after"
    >
      <h2>
        <span class="grow">Before and after</span>
        <ActionButton id="pin" look="icon" />
        <ActionButton id="unpin" look="icon" />
      </h2>
      {shown ? <Changes {...shown} /> : <p class="quiet">{waiting()}</p>}
    </section>
  );
}

function waiting() {
  if (isPinnedAsItStands.value)
    return "Pinned. Edit the level, and what changes for the same players shows here.";
  if (obstacle.value) return "The level cannot be run, so there is nothing to compare.";
  return live.value || phase.value === "running" ? "Comparing…" : "Run to compare with the pinned run.";
}

function Changes({ agents, changed, confidence, differences, floor, added, removed, caveats }: Comparison) {
  const isHeadline = ({ figure }: Difference) => figure === "finished" || figure === "finish_seconds";
  // The run's own figures keep their order, and the entities' follow with the largest change first.
  const weight = ({ entity, difference }: Difference) => (entity === null ? 2 : Math.abs(difference ?? 0));
  const listed = differences
    .filter((figure) => figure.changed || isHeadline(figure))
    .sort((a, b) => weight(b) - weight(a));
  const rest = differences.filter((figure) => !listed.includes(figure) && (figure.before || figure.after));
  const basis = `${grouped(agents)} players${phase.value === "running" ? " so far" : ""}`;
  return (
    <>
      <p class="verdict">
        {stale.value
          ? "From before your last change"
          : changed
            ? `Real change, over ${basis}`
            : `No change beyond noise, over ${basis}`}
      </p>
      {caveats.map((caveat) => (
        <p key={caveat} class="caveat">
          {caveat}
        </p>
      ))}
      {floor.most > 0 && (
        <p>
          More players cross {floor.busier} m² of floor, and fewer cross {floor.quieter} m².
        </p>
      )}
      <Named verb="Added" entities={added} />
      <Named verb="Removed" entities={removed} />
      <div class="results-actions">
        <ActionButton id="show_change" />
      </div>
      <Figures figures={listed} />
      <details>
        <summary>{rest.length > 0 ? `${rest.length} more within noise` : "About these figures"}</summary>
        <Figures figures={rest} />
        <p class="note">
          In brackets are intervals for the change, which hold together with {100 * confidence}% confidence. A
          change counts as real when its interval leaves out 0.
        </p>
      </details>
    </>
  );
}

function Figures({ figures }: { figures: Difference[] }) {
  return (
    <ul class="figures-changed">
      {figures.slice(0, MOST_ROWS).map((figure) => (
        <Figure key={`${figure.figure} ${figure.entity}`} {...figure} />
      ))}
      {figures.length > MOST_ROWS && <li class="quiet">and {figures.length - MOST_ROWS} more</li>}
    </ul>
  );
}

function Figure({ label, unit, before, after, difference, interval, changed }: Difference) {
  const [scale, suffix] = ({ share: [100, "points"], seconds: [1, "s"], metres: [1, "m"] } as const)[unit];
  const value = (amount: number | null) => {
    if (amount === null) return "–";
    return unit === "share" ? percent(amount, 1) : `${amount.toFixed(amount < 100 ? 1 : 0)} ${suffix}`;
  };
  const signed = (amount: number) =>
    (scale * amount)
      .toLocaleString("en-GB", { signDisplay: "exceptZero", maximumFractionDigits: 1 })
      .replace("-", "−");
  const Arrow = (difference ?? 0) > 0 ? ArrowUp : ArrowDown;
  const verdict = changed
    ? `${signed(difference ?? 0)} ${suffix}`
    : interval
      ? "Within noise"
      : "Too few to tell";
  return (
    <li data-changed={changed}>
      <span>{label}</span>
      <span>
        {value(before)} → {value(after)}
      </span>
      <span class="change">
        {changed && <Arrow />} {verdict} {interval && `(${interval.map(signed).join(" to ")})`}
      </span>
    </li>
  );
}

function Named({ verb, entities }: { verb: string; entities: EntityFacts[] }) {
  if (entities.length === 0) return null;
  const names = entities.slice(0, MOST_NAMES).map(({ id, name }) => name || id);
  const more = entities.length > MOST_NAMES ? ` and ${entities.length - MOST_NAMES} more` : "";
  return (
    <p>
      {verb}: {names.join(", ")}
      {more}.
    </p>
  );
}
