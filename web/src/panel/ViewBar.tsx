import { useComputed } from "@preact/signals";
import { Grid3x3, Scissors } from "lucide-preact";
import { flatView, panel, send } from "../state/editor";
import { ActionButton } from "../tools/ActionButton";
import { tip } from "../tools/Tooltip";

/** Metres. */
const SLICE_STEP = 0.25;
const GRID_STEPS = [0.125, 0.25, 0.5, 1, 2, 4];

export function ViewBar() {
  return (
    <section class="island bar view-bar" aria-label="View">
      <ActionButton id="live" />
      <ActionButton id="heat" />
      <ActionButton id="paths" look="icon" />
      <ActionButton id="replay" look="icon" />
      <ActionButton id="pause" look="icon" />
      <ActionButton id="walkable" look="icon" />
      <ActionButton id="crowd_look" look="icon" />
      <hr />
      <GridStep />
      <ActionButton id="snap" look="icon" />
      <hr />
      {flatView.value === "side_view" ? (
        <ActionButton key="jump_arcs" id="jump_arcs" look="icon" />
      ) : (
        <SliceSlider />
      )}
      <ActionButton key={flatView.value} id={flatView.value} look="icon" />
      <ActionButton id="frame_all" look="icon" />
      <ActionButton id="dark" look="icon" />
    </section>
  );
}

function GridStep() {
  const grid = useComputed(() => panel.value.grid).value;
  const steps = [...new Set([...GRID_STEPS, grid])].sort((a, b) => a - b);
  return (
    <label class="grid-step" {...tip("Grid", "The step that drawing and moving snap to", "G, Shift+G")}>
      <Grid3x3 />
      <select
        aria-label="Grid"
        value={grid}
        onChange={(event) => send({ type: "grid", size: Number(event.currentTarget.value) })}
      >
        {steps.map((step) => (
          <option key={step} value={step}>
            {step} m
          </option>
        ))}
      </select>
    </label>
  );
}

function SliceSlider() {
  const slice = useComputed(() => panel.value.slice).value;
  const min = useComputed(() => Math.floor(panel.value.heights[0] / SLICE_STEP + 1) * SLICE_STEP).value;
  const top = useComputed(() => Math.ceil(panel.value.heights[1] / SLICE_STEP) * SLICE_STEP).value;
  const max = Math.max(top, min + SLICE_STEP);
  const text = slice === null ? "Off" : `${slice} m`;
  const onInput = ({ currentTarget: { valueAsNumber } }: { currentTarget: HTMLInputElement }) =>
    send({ type: "slice", height: valueAsNumber < max ? valueAsNumber : null });
  return (
    <label
      class="slice"
      {...tip("Height slice", "Hide everything above a height, to work under ceilings", "Y")}
    >
      <Scissors />
      <input
        type="range"
        aria-label="Height slice"
        aria-valuetext={text}
        min={min}
        max={max}
        step={SLICE_STEP}
        value={slice ?? max}
        onInput={onInput}
      />
      <span>{text}</span>
    </label>
  );
}
