import { FileUp, RotateCcw } from "lucide-preact";
import type { PriceFit } from "../../generated/outputs.js";
import { pick } from "../import/picking";
import { grouped } from "../panel/format";
import { setup } from "../state/editor";
import { Checkbox } from "../ui/choices";
import { IconButton } from "../ui/IconButton";
import { NumberField } from "../ui/NumberField";
import { reportRefusal } from "../ui/useEntry";
import { importTimes, progress, recorded, showsRecorded } from "./costs";
import { setPrices } from "./settings";

const PRICES = [
  ["base_ms", "Any frame", "Milliseconds with nothing in view", 0.5],
  ["thousand_triangles_ms", "1,000 tris", "Milliseconds for each thousand triangles in view", 0.01],
  ["object_ms", "An object", "Milliseconds for each block, mesh and entity in view", 0.01],
] as const;

export function PriceFields() {
  const { prices, scout } = setup.value.scouting;
  return (
    <section>
      <div class="scout-row">
        <h3 class="grow">Prices (ms)</h3>
        <IconButton
          icon={RotateCcw}
          label="Reset the prices"
          disabled={!scout.prices}
          onClick={() => setPrices()}
        />
      </div>
      <div class="fields three">
        {PRICES.map(([key, label, tooltip, step]) => (
          <NumberField
            key={key}
            label={label}
            tooltip={tooltip}
            step={step}
            value={prices[key]}
            onCommit={(ms) => setPrices({ ...prices, [key]: ms })}
          />
        ))}
      </div>
    </section>
  );
}

export function RecordedTimes() {
  const times = recorded.value;
  const show = (isOn: boolean) => {
    showsRecorded.value = isOn;
  };
  return (
    <section>
      <h3>Frame times from your game</h3>
      {times ? (
        <Checkbox class="clipped" label={`Show ${times.name}`} value={showsRecorded.value} onCommit={show} />
      ) : (
        <p class="note">A CSV with the columns x, y, z, yaw and ms. The prices can be fitted to it.</p>
      )}
      {times && (times.fit ? <Fit {...times.fit} /> : <p class="quiet">Fitting the prices…</p>)}
      <button
        type="button"
        class="outlined"
        disabled={progress.value === 0}
        onClick={() => pick(([first]) => first && importTimes(first.file))}
      >
        <FileUp /> Import frame times
      </button>
    </section>
  );
}

function Fit({ prices, frames, error_before_ms: before, error_after_ms: after }: PriceFit) {
  const error = (ms: number) => `${ms.toFixed(2)} ms`;
  if (PRICES.every(([key]) => prices[key] === setup.value.scouting.prices[key])) {
    return (
      <p>
        The prices are fitted to {grouped(frames)} frames, and are off by {error(after)} on average.
      </p>
    );
  }
  const apply = () => {
    reportRefusal(() => setPrices(prices));
    showsRecorded.value = false;
  };
  return (
    <>
      <p>
        Over {grouped(frames)} frames the estimate is off by {error(before)} on average. With fitted prices it
        would be off by {error(after)}.
      </p>
      <button type="button" class="primary" onClick={apply}>
        Use the fitted prices
      </button>
    </>
  );
}
