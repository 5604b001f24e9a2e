import type { HeatKind } from "../../generated/inputs.js";
import type { CombatSummary } from "../../generated/outputs.js";
import { percent } from "../panel/format";
import { heatKind, isHeatShown, showHeatOf } from "./state";
import "../ui/segments.css";
import "./combat.css";

const MAPS: [HeatKind, label: string][] = [
  ["time", "Time"],
  ["damage", "Damage"],
  ["deaths", "Deaths"],
];

/** How the average player fared in its fights, and the heatmaps that say where. */
export function CombatFigures(combat: CombatSummary) {
  const figures = [
    [
      "Damage",
      combat.mean_damage.toFixed(0),
      `Health that the average player lost. It has ${combat.full_health}`,
    ],
    ["Kills", combat.mean_kills.toFixed(1), "Enemies and nests that the average player destroyed"],
    ["Accuracy", combat.accuracy === null ? "–" : percent(combat.accuracy, 1), "The share of shots that hit"],
    [
      "In combat",
      `${combat.mean_combat_seconds.toFixed(0)} s`,
      "Time that the average player spent in combat",
    ],
  ];
  return (
    <div class="combat">
      <dl aria-label="Combat">
        {figures.map(([label, value, meaning]) => (
          <div key={label} title={meaning}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <fieldset class="segments" aria-label="What the heat shows">
        {MAPS.map(([kind, label]) => (
          <button
            key={kind}
            type="button"
            aria-pressed={isHeatShown.value && heatKind.value === kind}
            onClick={() => showHeatOf(kind)}
          >
            {label}
          </button>
        ))}
      </fieldset>
    </div>
  );
}
