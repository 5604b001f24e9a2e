import type { Signal } from "@preact/signals";
import { Download } from "lucide-preact";
import { useEffect, useId } from "preact/hooks";
import { crowd } from "../crowd/state";
import { figures } from "../people/state";
import { obstacle, phase, startRun } from "../state/run";
import { Checkbox, SelectField } from "../ui/choices";
import { Dialog } from "../ui/Dialog";
import "./export.css";
import {
  cancel,
  caption,
  exportAs,
  hasResults,
  job,
  options,
  outcome,
  planHasHeat,
  planHasPaths,
} from "./exporting";
import { type Format, GLB, LEVEL_FORMATS, PATHOS_FORMATS, PLAN, RESULT_FORMATS, TILED } from "./formats";

export function ExportDialog({ onClose }: { onClose(): void }) {
  useEffect(() => {
    outcome.value = undefined;
    return cancel;
  }, []);
  return (
    <Dialog title="Export" class="export" onClose={onClose}>
      <div class="export-columns">
        <div>
          <h3>The level</h3>
          <Formats list={LEVEL_FORMATS} />
          <h3>For PathOS</h3>
          <Formats list={PATHOS_FORMATS} />
        </div>
        <div>
          <h3>The results</h3>
          <Readiness />
          <Formats list={RESULT_FORMATS} />
        </div>
      </div>
      <Progress />
    </Dialog>
  );
}

function Readiness() {
  if (hasResults.value) return caption.value ? <p class="export-note">Filtered to {caption.value}</p> : null;
  if (obstacle.value) return <p class="export-note">{obstacle.value}</p>;
  if (phase.value === "baking" || phase.value === "running" || crowd.value?.uncounted)
    return <p class="export-note">The players are still on their way…</p>;
  return (
    <p class="export-note">
      <span class="grow">This level has no full results yet.</span>
      <button type="button" class="outlined" onClick={startRun}>
        Simulate
      </button>
    </p>
  );
}

function Formats({ list }: { list: Format[] }) {
  return (
    <ul>
      {list.map((format) => (
        <Row key={format.label} format={format} />
      ))}
    </ul>
  );
}

function Row({ format }: { format: Format }) {
  const aboutId = useId();
  const has = { results: hasResults.value, people: figures.value.shown > 0 };
  return (
    <li>
      <button
        type="button"
        class="outlined"
        aria-describedby={aboutId}
        disabled={format.needs && !has[format.needs]}
        onClick={() => exportAs(format)}
      >
        <Download /> {format.label}
      </button>
      <div>
        <p id={aboutId} class="quiet">
          {format.about}
        </p>
        {format === GLB && <GodotChoice />}
        {format === TILED && <StoreyChoice />}
        {format === PLAN && (has.results || has.people) && (
          <div class="export-choices">
            <Switch label="With heat" state={planHasHeat} />
            <Switch label="With paths" state={planHasPaths} />
          </div>
        )}
      </div>
    </li>
  );
}

function Switch({ label, state }: { label: string; state: Signal<boolean> }) {
  return <Checkbox label={label} value={state.value} onCommit={(isOn) => (state.value = isOn)} />;
}

function GodotChoice() {
  return (
    <Checkbox
      label="Collision for Godot"
      tooltip="The names of solids end in -col"
      value={options.value.godot_collision ?? false}
      onCommit={(godot_collision) => (options.value = { ...options.value, godot_collision })}
    />
  );
}

function StoreyChoice() {
  const storeys = crowd.value?.storeys ?? [];
  if (storeys.length < 2) return null;
  const choices = storeys.map(({ floor }, place) => ({
    value: String(floor),
    label: `Storey ${place + 1}, at ${floor} m`,
  }));
  return (
    <SelectField
      label="Storey"
      hidesLabel
      value={String(options.value.storey ?? "")}
      choices={[{ value: "", label: "The start's storey" }, ...choices]}
      onCommit={(floor) =>
        (options.value = { ...options.value, storey: floor === "" ? undefined : Number(floor) })
      }
    />
  );
}

function Progress() {
  return (
    <div class="export-progress" aria-live="polite">
      {job.value && (
        <p>
          Making the file <progress aria-label={job.value.format.label} value={job.value.part} />
          <button type="button" class="outlined" onClick={cancel}>
            Cancel
          </button>
        </p>
      )}
      {outcome.value && (
        <strong class={outcome.value.isError ? "danger" : undefined}>{outcome.value.title}</strong>
      )}
      {outcome.value?.lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </div>
  );
}
