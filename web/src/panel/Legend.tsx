import { useComputed } from "@preact/signals";
import { heatColor } from "../../generated/footfall.js";
import { showHeat, showWalkable } from "../state/look";
import { results, stale } from "../state/run";
import { isFogged } from "../watch/state";

const RAMP_STOPS = 9;

/** What the floor's colours mean. An icon says what it is under the pointer. */
export function Legend() {
  const hasHeat = useComputed(() => showHeat.value && !isFogged.value && results.value !== undefined).value;
  if (showWalkable.value) {
    return (
      <ul class="island legend" aria-label="Legend">
        <li class="reached">Can be reached</li>
        <li class="cut-off">Cut off from the start</li>
      </ul>
    );
  }
  if (!hasHeat) return null;
  const stops = Array.from(
    { length: RAMP_STOPS },
    (_, stop) => `rgb(${heatColor(stop / (RAMP_STOPS - 1)).join(" ")})`,
  );
  return (
    <div class="island legend" data-stale={stale.value}>
      <div class="ramp" style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
      <p>{stale.value ? "Out of date" : "Time spent"}</p>
    </div>
  );
}
