import { useEffect } from "preact/hooks";
import { heatColor } from "../../generated/footfall.js";
import type { CostBand, FrameCost } from "../../generated/outputs.js";
import { flyTo } from "../findings/flight";
import { hideExhibit, showExhibit } from "../lab/exhibit";
import { grouped } from "../panel/format";
import { Ramp } from "../panel/Legend";
import {
  estimated,
  followCosts,
  lookFrom,
  obstacle,
  probe,
  progress,
  recorded,
  showsRecorded,
} from "./costs";
import { PriceFields, RecordedTimes } from "./Prices";
import { Probe } from "./Probe";
import { BudgetField, EstimateNote, milliseconds, namesOf, placeText, SampleOffer } from "./parts";

const OWNER = "frame-cost";

export function CostPanel() {
  const isRecorded = showsRecorded.value && recorded.value !== undefined;
  const shown = isRecorded ? recorded.value?.shown : estimated.value;
  const mark = probe.value?.frame;
  useEffect(followCosts, []);
  useEffect(() => {
    if (!shown) return;
    const exhibit = JSON.parse(shown.exhibit);
    if (mark) exhibit.actors.push({ track: [[0, mark.at]] });
    showExhibit(OWNER, exhibit, <Key bands={shown.bands} isRecorded={isRecorded} />);
    return () => hideExhibit(OWNER);
  }, [shown, mark, isRecorded]);

  return (
    <div class="scouting">
      <EstimateNote />
      <div class="fields two">
        <BudgetField />
        <Verdict bands={shown?.bands} />
      </div>
      {progress.value !== undefined && <progress aria-label="Estimating" value={progress.value} />}
      {obstacle.value && <p class="refusal">{obstacle.value}</p>}
      {shown && (
        <section>
          <h3>{isRecorded ? "Slowest recorded places" : "Slowest views"}</h3>
          <ul class="scout-list">
            {shown.worst.map((frame) => (
              <Worst key={frame.at.join()} {...frame} />
            ))}
          </ul>
        </section>
      )}
      <Probe />
      <PriceFields />
      <RecordedTimes />
      <SampleOffer />
    </div>
  );
}

function Verdict({ bands }: { bands?: CostBand[] }) {
  if (!bands) return null;
  const over = bands.find((band) => band.is_over)?.tiles ?? 0;
  const all = grouped(bands.reduce((sum, band) => sum + band.tiles, 0));
  return (
    <p class={`scout-verdict ${over > 0 ? "danger" : "quiet"}`} aria-live="polite">
      {over > 0 ? `${grouped(over)} of ${all} places are over budget` : `All ${all} places are within budget`}
    </p>
  );
}

function Worst({ at, yaw, ms, entities }: FrameCost) {
  const go = () => {
    flyTo([{ at, radius: 6 }]);
    void lookFrom(at, yaw);
  };
  return (
    <li>
      <button type="button" onClick={go}>
        <span class="grow clipped">
          {entities.length > 0
            ? `Near ${namesOf(entities)}`
            : `At ${placeText(at)}, facing ${Math.round(yaw)}°`}
        </span>
        <strong>{milliseconds(ms)}</strong>
      </button>
    </li>
  );
}

function Key({ bands, isRecorded }: { bands: CostBand[]; isRecorded: boolean }) {
  const color = (heat: number) => `rgb(${heatColor(heat).join(" ")})`;
  return (
    <>
      <p>{isRecorded ? "Recorded" : "Estimated"}. Arrows face the slowest view</p>
      {bands.map(({ is_over, ms, heats: [low, high] }) => (
        <Ramp
          key={String(is_over)}
          title={is_over ? "Over the budget" : "Within the budget"}
          colors={[low, (low + high) / 2, high].map(color)}
          labels={ms.map(milliseconds)}
        />
      ))}
    </>
  );
}
