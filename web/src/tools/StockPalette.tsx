import { useComputed } from "@preact/signals";
import type { Stock } from "../../generated/outputs.js";
import { panel, send } from "../state/editor";
import { EntityIcon, sentenceCase } from "../ui/EntityIcon";
import { focusView } from "../view/keys";

const STOCK: [Stock, icon: string, tooltip: string][] = [
  ["grunt", "enemy", "Closes in, and shoots"],
  ["dodger", "enemy", "Steps aside from shots"],
  ["shy", "enemy", "Keeps its distance, and runs when it is hit"],
  ["brute", "enemy", "Charges, and strikes at arm's length"],
  ["turret", "enemy", "Stays where it is, and shoots far and fast"],
  ["nest", "rule:nest", "Makes enemies until it is destroyed"],
  ["hazard", "environment_hazard", "Takes health from a player who is near"],
  ["health", "self_preservation", "Heals, once"],
  ["ammo", "rule:ammo", "Gives shots, once"],
  ["gems", "collectible", "To spend at chests"],
  ["chest", "rule:chest", "Trades gems for a power-up"],
  ["teleporter", "rule:teleport", "Click for it, and then for where it sends a player"],
];

/** The ready-made thing to place. */
export function StockPalette() {
  const chosen = useComputed(() => panel.value.stock).value;
  return (
    <div class="island stock-palette" role="radiogroup" aria-label="Enemies and items">
      {STOCK.map(([stock, icon, tooltip]) => (
        <label key={stock} title={tooltip} onPointerUp={() => setTimeout(focusView)}>
          <input
            type="radio"
            name="stock"
            checked={stock === chosen}
            onChange={() => send({ type: "choose_stock", stock })}
          />
          <EntityIcon type={icon} />
          {sentenceCase(stock)}
        </label>
      ))}
    </div>
  );
}
