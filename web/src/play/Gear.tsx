/** What shows of the rules while a person plays: health and ammunition, keys, the sights, and wounds. */
import { Crosshair, KeyRound } from "lucide-preact";
import type { PlayHud } from "../../generated/outputs.js";
import { Vitals } from "../watch/Vitals";
import { pullTrigger } from "./controls";

/** More keys than this are only counted. */
const MOST_NAMED = 4;

export function Gear({ walk: { fight, keys, hold, has_sights: hasSights, outcome } }: { walk: PlayHud }) {
  return (
    <>
      <div class="tint" data-tint={fight?.is_stung ? "wound" : hold} />
      {hasSights && !outcome && <div class="sights" />}
      <div class="gear">
        {fight && <Vitals {...fight} />}
        {keys.length > 0 && (
          <p class="island keys">
            <KeyRound role="img" aria-label="Keys" />
            <span class="clipped">{keys.length > MOST_NAMED ? `${keys.length} keys` : keys.join(", ")}</span>
          </p>
        )}
      </div>
      {fight && (
        <button
          type="button"
          class="island jump fire"
          aria-label="Shoot"
          onPointerDown={() => pullTrigger(true)}
          onPointerUp={() => pullTrigger(false)}
          onPointerLeave={() => pullTrigger(false)}
        >
          <Crosshair />
        </button>
      )}
    </>
  );
}
