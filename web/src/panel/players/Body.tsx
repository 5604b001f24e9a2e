import type { Player } from "../../../generated/outputs.js";
import { setup } from "../../state/editor";
import { configure } from "../../state/settings";
import { Checkbox, SelectField } from "../../ui/choices";
import { NumberField } from "../../ui/NumberField";

type NumberKey = {
  [Key in keyof Player]-?: NonNullable<Player[Key]> extends number ? Key : never;
}[keyof Player];

const NUMBERS: [NumberKey, label: string, unit: string, step: number, tooltip: string][] = [
  ["height", "Height", "m", 0.1, "Floor with less headroom is closed"],
  ["radius", "Radius", "m", 0.05, "Gaps narrower than twice this are closed"],
  ["speed", "Speed", "m/s", 0.5, "Walking speed"],
  ["step", "Step", "m", 0.05, "The highest ledge that can be walked up"],
  ["slope", "Slope", "°", 5, "Steeper ground is a wall"],
  ["drop", "Drop", "m", 0.5, "The deepest one-way drop that a player takes"],
  ["eye", "Eye height", "m", 0.1, "Above the feet"],
  ["fov", "View angle", "°", 5, "From left to right"],
  ["sight", "Sight", "m", 5, "How far a player sees"],
  ["jump_height", "Jump", "m", 0.25, "How high a player jumps; 0 means no jumping"],
  ["air_jumps", "Air jumps", "", 1, "Jumps that can be made in the air"],
  ["gravity", "Gravity", "m/s²", 1, "How fast a fall quickens"],
  ["health", "Health", "", 10, "What a player starts with, and can be healed to"],
  ["ammo", "Ammunition", "", 5, "Shots that a player starts with"],
];
const VIEWS: { value: Player["view"]; label: string }[] = [
  { value: "first_person", label: "First person" },
  { value: "third_person", label: "Third person" },
  { value: "top_down", label: "Top-down" },
  { value: "side", label: "From the side" },
];
const SCORINGS = [
  { value: "fitted", label: "Footfall" },
  { value: "thesis", label: "PathOS thesis" },
];
const MAP_TILES = ["1", "2", "4", "8"].map((value) => ({ value, label: `${value} m` }));

export function Body() {
  const { player, presets, health, ammo } = setup.value;
  const change = (part?: Partial<Player>) => configure({ type: "player", player: { ...player, ...part } });
  return (
    <>
      <div class="fields two">
        <SelectField
          label="Preset"
          placeholder="Custom"
          value={presets.find((preset) => preset.in_use)?.label ?? null}
          choices={presets.map(({ label }) => ({ value: label, label }))}
          onCommit={(label) => change(presets.find((preset) => preset.label === label)?.player)}
        />
        <SelectField
          label="Camera"
          tooltip="From above or the side, players see all round"
          value={player.view}
          choices={VIEWS}
          onCommit={(view) => change({ view: view as Player["view"] })}
        />
      </div>
      <div class="fields three">
        {NUMBERS.map(([key, label, unit, step, tooltip]) => (
          <NumberField
            key={key}
            {...{ label, unit, step, tooltip }}
            value={{ ...player, health, ammo }[key]}
            onCommit={(value) => change({ [key]: value })}
          />
        ))}
      </div>
      <div class="fields two">
        <Checkbox
          label="Sees over walls"
          tooltip="Walls hide nothing within sight"
          value={player.see_over_walls}
          onCommit={(value) => change({ see_over_walls: value })}
        />
        <Checkbox
          label="Has a map"
          tooltip="The layout is known from the start; what stands in it still has to be seen"
          value={player.has_map}
          onCommit={(value) => change({ has_map: value })}
        />
        <SelectField
          label="Mental map tile"
          tooltip="How finely a player remembers the layout"
          value={String(player.map_tile)}
          choices={MAP_TILES}
          onCommit={(size) => change({ map_tile: Number(size) })}
        />
        <SelectField
          label="Scoring"
          tooltip="The terms of a player's choice: Footfall's own, or only those of the PathOS thesis"
          value={player.scoring ?? "fitted"}
          choices={SCORINGS}
          onCommit={(scoring) => change({ scoring: scoring as Player["scoring"] })}
        />
      </div>
    </>
  );
}
