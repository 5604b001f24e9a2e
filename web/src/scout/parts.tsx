/** What the two panels share. */
import { computed } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { begin } from "../state/autosave";
import { setup } from "../state/editor";
import { levelText } from "../state/level";
import { describe, notify } from "../state/notices";
import { NumberField } from "../ui/NumberField";
import { setBudget } from "./settings";
import "./scout.css";

export const milliseconds = (ms: number) => `${ms.toFixed(1)} ms`;
export const placeText = (at: number[]) =>
  at.map((metres, axis) => `${"xyz"[axis]} ${Number(metres.toFixed(1))}`).join(", ");

export function EstimateNote() {
  return <p class="note">This is an estimate from what is in view, not a measurement of your game.</p>;
}

export function BudgetField() {
  return (
    <NumberField
      label="Budget (ms)"
      tooltip="The time that a frame may take: 16.7 for 60 frames a second, 33.3 for 30"
      value={setup.value.scouting.budget}
      onCommit={setBudget}
    />
  );
}

export function ViewPicture({ picture, alt }: { picture?: Blob; alt: string }) {
  const url = useMemo(() => picture && URL.createObjectURL(picture), [picture]);
  useEffect(() => () => url && URL.revokeObjectURL(url), [url]);
  return url ? <img class="scout-view" src={url} alt={alt} /> : <div class="scout-view" />;
}

async function openSample() {
  try {
    begin((await import("../../../levels/museum.footfall.json?raw")).default, {});
  } catch (error) {
    notify("error", "Could not load the sample", [describe(error)]);
  }
}

/** For a level where no entity has a cost. */
export function SampleOffer() {
  if (setup.value.scouting.has_costs) return null;
  return (
    <div class="scout-offer">
      <p>
        No entity here has a cost. Select one and give it a frame cost, to stand for particles, lights or
        scripts.
      </p>
      <button type="button" class="outlined" onClick={openSample}>
        Try the museum sample
      </button>
    </div>
  );
}

const entityNames = computed(() => {
  const { entities = [] } = JSON.parse(levelText.value) as { entities?: { id: string; name?: string }[] };
  return new Map(entities.map(({ id, name }) => [id, name]));
});

export const namesOf = (ids: string[]) => ids.map((id) => entityNames.value.get(id) || id).join(", ");
