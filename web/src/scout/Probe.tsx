import { useSignal } from "@preact/signals";
import { Crosshair } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { studio } from "../engine";
import { grouped } from "../panel/format";
import { setup } from "../state/editor";
import { NumberField } from "../ui/NumberField";
import { Toggle } from "../ui/Toggle";
import { lookFrom, probe, probeRefusal } from "./costs";
import type { Place } from "./jobs";
import { milliseconds, namesOf, ViewPicture } from "./parts";

/** Takes plain clicks in the view from the editor, until the function that this returns is called. */
function listenForPlaces() {
  const onPress = (event: PointerEvent) => {
    if (event.button !== 0 || !(event.target instanceof HTMLCanvasElement)) return;
    const at = studio.pointAt(event.offsetX, event.offsetY);
    if (!at) return;
    event.stopPropagation();
    void lookFrom([...at] as Place);
  };
  addEventListener("pointerdown", onPress, true);
  return () => removeEventListener("pointerdown", onPress, true);
}

/** The estimate for one place and direction. */
export function Probe() {
  const isPicking = useSignal(false);
  useEffect(() => (isPicking.value ? listenForPlaces() : undefined), [isPicking.value]);
  const { frame, picture } = probe.value ?? {};
  return (
    <section>
      <div class="scout-row">
        <h3 class="grow">One view</h3>
        <Toggle state={isPicking} title="Click on a floor in the view, to see its worst direction">
          <Crosshair /> Pick a place
        </Toggle>
      </div>
      {frame && (
        <>
          <ViewPicture picture={picture} alt="The view from there" />
          <p aria-live="polite">
            <strong class={frame.ms > setup.value.scouting.budget ? "danger" : undefined}>
              {milliseconds(frame.ms)}
            </strong>{" "}
            for {grouped(frame.triangles)} triangles and {grouped(frame.objects)} objects
            {frame.entities.length > 0 && `, with the cost of ${namesOf(frame.entities)}`}
          </p>
          <div class="fields scout-stance">
            {["X", "Y", "Z"].map((label, axis) => (
              <NumberField
                key={label}
                label={label}
                value={frame.at[axis] ?? 0}
                onCommit={(metres) =>
                  void lookFrom(
                    frame.at.map((own, each) => (each === axis ? metres : own)) as Place,
                    frame.yaw,
                  )
                }
              />
            ))}
            <NumberField
              label="Facing"
              step={15}
              value={Math.round(frame.yaw)}
              onCommit={(yaw) => void lookFrom(frame.at, yaw)}
            />
          </div>
        </>
      )}
      {probeRefusal.value && (
        <p class="refusal" role="alert">
          {probeRefusal.value}
        </p>
      )}
    </section>
  );
}
