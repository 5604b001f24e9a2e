import { heatColor } from "../../generated/footfall.js";
import { level } from "../state/level";
import { showHeat } from "../state/look";
import { EntityIcon, START, typeLabel } from "../ui/EntityIcon";

const RAMP_STOPS = 9;

export function Legend() {
  const stops = Array.from(
    { length: RAMP_STOPS },
    (_, stop) => `rgb(${heatColor(stop / (RAMP_STOPS - 1)).join(" ")})`,
  );
  return (
    <details class="island legend" open={innerWidth > 900}>
      <summary>Legend</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, also by keyboard */}
      <ul tabIndex={0} aria-label="Icons">
        {[[START, null] as const, ...level.value.types].map(([type, color]) => (
          <li key={type}>
            <EntityIcon type={type} color={color} size={18} /> {typeLabel(type)}
          </li>
        ))}
      </ul>
      {showHeat.value && (
        <>
          <div class="ramp" style={{ background: `linear-gradient(to right, ${stops.join()})` }} />
          <p class="ramp-ends">
            <span>Less</span> <span>Time spent</span> <span>More</span>
          </p>
        </>
      )}
    </details>
  );
}
