import { Crosshair, Gem, Heart } from "lucide-preact";
import type { FightStatus } from "../../generated/outputs.js";
import "./vitals.css";

const POWERS = ["Speed", "Reload", "Armour"];
/** The share of health below which the bar turns red. */
const LOW = 0.3;

/** One player's health, ammunition, gems and power-ups. */
export function Vitals({ kit, full_health: full, is_stung: isStung }: FightStatus) {
  const powers = POWERS.flatMap((name, at) => {
    const count = kit.powers[at] ?? 0;
    return count === 0 ? [] : [count > 1 ? `${name} ×${count}` : name];
  });
  return (
    <div class="island vitals" data-stung={isStung} data-low={kit.health < LOW * full}>
      <p title={`Health, of ${full}`} class="health" style={{ "--share": kit.health / full }}>
        <Heart role="img" aria-label="Health" /> <b>{Math.ceil(kit.health)}</b>
      </p>
      <p title="Ammunition">
        <Crosshair role="img" aria-label="Ammunition" /> <b>{kit.ammo}</b>
      </p>
      <p title="Gems">
        <Gem role="img" aria-label="Gems" /> <b>{kit.gems}</b>
      </p>
      {powers.length > 0 && <p class="quiet powers">{powers.join(", ")}</p>}
    </div>
  );
}
