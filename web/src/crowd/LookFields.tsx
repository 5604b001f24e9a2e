import type { Signal } from "@preact/signals";
import type { HeatKind, PathStyle } from "../../generated/inputs.js";
import { Keys } from "../panel/Legend";
import { showHeat, showPaths } from "../state/look";
import { Checkbox, SelectField } from "../ui/choices";
import { Labelled } from "../ui/Labelled";
import * as state from "./state";
import { entriesOf, HEAT_KINDS, PATH_STYLES } from "./words";

/** Metres. */
const TILE_SIZES = [0.5, 1, 2, 4, 8];
const PATH_COUNTS = [1, 10, 50, 200];

const setter =
  <Value,>(target: Signal<Value>) =>
  (value: Value) => {
    target.value = value;
  };

const orNone = (all: Record<string, { label: string }>) => [
  { value: "", label: "None" },
  ...entriesOf(all).map(([value, { label }]) => ({ value, label })),
];

export function LookFields() {
  const { heatKind, pathStyle, showCircles } = state;
  return (
    <div class="fields two look-fields">
      <SelectField
        label="Heatmap"
        class="whole"
        tooltip={HEAT_KINDS[heatKind.value].meaning}
        value={state.isHeatShown.value ? heatKind.value : ""}
        choices={orNone(HEAT_KINDS)}
        onCommit={(kind) => (kind ? state.showHeatOf(kind as HeatKind) : setter(showHeat)(false))}
      />
      <Amount
        label="Tile size"
        unit="m"
        all={TILE_SIZES}
        chosen={state.tileSize}
        disabled={!state.isHeatShown.value}
      />
      <Labelled label="Opacity">
        {(id) => (
          <input
            {...{ id, min: 0.1, max: 1, step: 0.05 }}
            type="range"
            value={state.heatOpacity.value}
            disabled={!state.isHeatShown.value}
            onInput={({ currentTarget }) => setter(state.heatOpacity)(currentTarget.valueAsNumber)}
          />
        )}
      </Labelled>
      <StoreyChoice />
      <SelectField
        label="Path style"
        tooltip={PATH_STYLES[pathStyle.value].meaning}
        value={showPaths.value ? pathStyle.value : ""}
        choices={orNone(PATH_STYLES)}
        onCommit={(style) => (style ? state.showPathsBy(style as PathStyle) : setter(showPaths)(false))}
      />
      <Amount
        label="How many"
        unit="paths"
        all={PATH_COUNTS}
        chosen={state.pathCount}
        disabled={!showPaths.value || pathStyle.value === "flows"}
      />
      <Checkbox
        label="Circles by share visited"
        class="whole"
        tooltip="A full ring means that every player visited the entity"
        value={showCircles.value}
        onCommit={setter(showCircles)}
      />
      <div class="keys whole">
        <Keys />
      </div>
    </div>
  );
}

interface AmountProps {
  label: string;
  unit: string;
  all: number[];
  chosen: Signal<number>;
  disabled: boolean;
}

function Amount({ unit, all, chosen, ...field }: AmountProps) {
  return (
    <SelectField
      {...field}
      value={String(chosen.value)}
      choices={all.map((amount) => ({ value: String(amount), label: `${amount} ${unit}` }))}
      onCommit={(amount) => setter(chosen)(Number(amount))}
    />
  );
}

function StoreyChoice() {
  const storeys = state.crowd.value?.storeys ?? [];
  const chosen = state.chosenStorey.value;
  if (storeys.length < 2 && chosen === undefined) return null;
  const each = storeys.map(({ floor }, at) => ({
    value: String(at),
    label: `Storey ${at + 1}, at ${floor} m`,
  }));
  return (
    <SelectField
      label="Storey"
      class="whole"
      tooltip="Mark one storey, and cut away what is above it"
      value={String(chosen ?? "")}
      choices={[{ value: "", label: "All storeys" }, ...each.reverse()]}
      onCommit={(place) => state.showStorey(place ? Number(place) : undefined)}
    />
  );
}
