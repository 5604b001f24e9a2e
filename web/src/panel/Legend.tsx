import { heatColor, pathColors } from "../../generated/footfall.js";
import type { HeatKey } from "../../generated/outputs.js";
import * as state from "../crowd/state";
import { HEAT_KINDS, shortTime } from "../crowd/words";
import { exhibited } from "../lab/exhibit";
import { heatKey as peoplesKey } from "../people/state";
import { showWalkable } from "../state/look";
import { results, stale } from "../state/run";
import { sentenceCase } from "../ui/EntityIcon";

const RAMP_STOPS = 9;
/** A mix may have more profiles than a legend has room for. */
const MOST_SWATCHES = 8;

const HEAT_TITLES: Partial<Record<HeatKey["kind"], string>> = {
  time: "Time spent, per player",
  ended: "Players who ended here",
  damage: "Health lost, per player",
  deaths: "Players who died here",
};

const rgb = (color: Iterable<number> = []) => `rgb(${[...color].join(" ")})`;

/** What the floor's colours mean. An icon says what it is under the pointer. */
export function Legend() {
  if (showWalkable.value) {
    return (
      <ul class="island legend" aria-label="Legend">
        <li class="reached">Can be reached</li>
        <li class="cut-off">Cut off from the start</li>
      </ul>
    );
  }
  if (exhibited.value)
    return exhibited.value.legend ? <div class="island legend keys">{exhibited.value.legend}</div> : null;
  // The popover covers it, and has the keys itself.
  if (state.popover.value === "look") return null;
  return (
    <div class="island legend keys" data-stale={stale.value}>
      <Keys />
    </div>
  );
}

/** A key for each of the crowd's layers that shows. */
export function Keys() {
  if (!results.value) return null;
  const storey = state.chosenStorey.value;
  const hasMarks = state.crowd.value && !stale.value;
  return (
    <>
      {storey !== undefined && <p>Storey {storey + 1} only</p>}
      {hasMarks && state.showCircles.value && <p>Full ring: all visited</p>}
      {hasMarks && state.arePathsShown.value && <PathKey />}
      {state.isHeatShown.value && ((!peoplesKey.value && state.legendInstead.value) || <HeatRamp />)}
    </>
  );
}

interface RampProps {
  title: string;
  tooltip?: string;
  /** CSS colours, from left to right. */
  colors: string[];
  /** Spread evenly from one end to the other. */
  labels: string[];
}

export function Ramp({ title, tooltip, colors, labels }: RampProps) {
  return (
    <div title={tooltip}>
      <p class="clipped">{title}</p>
      <div class="ramp" style={{ background: `linear-gradient(to right, ${colors.join()})` }} />
      <p class="scale">
        {labels.map((label, at) => (
          <span key={at}>{label}</span>
        ))}
      </p>
    </div>
  );
}

export function heatColors() {
  return Array.from({ length: RAMP_STOPS }, (_, stop) => rgb(heatColor(stop / (RAMP_STOPS - 1))));
}

function HeatRamp() {
  const key = peoplesKey.value ?? state.heatKey.value;
  const { label, meaning } = HEAT_KINDS[key?.kind ?? "time"];
  const title = (key && HEAT_TITLES[key.kind]) ?? label;
  return (
    <Ramp
      title={peoplesKey.value ? "People's time, per walk" : stale.value ? "Out of date" : title}
      tooltip={key && `${meaning}. A tile is ${key.tile} m across.`}
      colors={heatColors()}
      labels={key ? heatLabels(key) : ["Little", "Most"]}
    />
  );
}

export function heatLabels({ kind, middle, top, is_capped: isCapped }: HeatKey) {
  const number = (value: number) => String(value >= 100 ? Math.round(value) : Number(value.toPrecision(2)));
  const more = isCapped ? "+" : "";
  if (kind === "time") return ["0", number(middle), `${number(top)}${more} s`];
  if (kind === "damage") return ["0", number(middle), `${number(top)}${more}`];
  if (kind === "ended" || kind === "deaths") return ["0", number(middle), String(top)];
  return ["0", `${number(100 * middle)}%`, `${number(100 * top)}%${more}`];
}

function PathKey() {
  const [time, byProfile] = pathColors();
  const { profiles = [], longest = 0 } = state.crowd.value ?? {};
  const { time: range, profiles: chosen } = state.filter.value;
  if (state.pathStyle.value === "flows") return <p>Wider flow: more players</p>;
  if (state.pathStyle.value === "time") {
    const labels = [range?.[0] ?? 0, Math.round(longest)].map(shortTime);
    return <Ramp title="Paths by time" colors={time.map(rgb)} labels={labels} />;
  }
  const swatches = profiles.map((name, at) => ({ name, color: rgb(byProfile[at % byProfile.length]) }));
  return (
    <div>
      {swatches
        .filter(({ name }) => chosen?.includes(name) ?? true)
        .slice(0, MOST_SWATCHES)
        .map(({ name, color }) => (
          <p key={name} class="swatch clipped">
            <span class="dot" style={{ background: color }} /> {sentenceCase(name)}
          </p>
        ))}
    </div>
  );
}
