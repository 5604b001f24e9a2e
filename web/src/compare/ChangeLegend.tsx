import { changeColor } from "../../generated/footfall.js";
import type { FloorChange } from "../../generated/outputs.js";
import { Ramp } from "../panel/Legend";
import { stale } from "../state/run";

/** No change has no colour, so the ramp has a gap in its middle. */
const STOPS = [-1, -0.6, -0.3, -0.04, 0, 0.04, 0.3, 0.6, 1];

export function ChangeLegend({ most }: FloorChange) {
  const end = `${Math.max(1, Math.round(100 * most))}%`;
  return (
    <Ramp
      title={stale.value ? "Out of date" : most > 0 ? "Players, since the pin" : "No floor has changed"}
      tooltip="The change in the share of players who cross each square metre. Only change beyond noise has a colour."
      colors={STOPS.map((change) => (change === 0 ? "transparent" : `rgb(${changeColor(change).join(" ")})`))}
      labels={most > 0 ? [`${end} fewer`, `${end} more`] : ["Fewer", "More"]}
    />
  );
}
