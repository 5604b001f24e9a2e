import { useComputed } from "@preact/signals";
import { panel, send, setup } from "../state/editor";
import { EntityIcon, typeLabel } from "../ui/EntityIcon";
import { ActionButton, thenView } from "./ActionButton";
import { tip } from "./Tooltip";

/** In the order of the palette. A level's own types follow. */
const MEANINGS = new Map([
  ["final_goal", "Ends the level, once every key item has been found"],
  ["mandatory_goal", "Must be visited before the exit opens"],
  ["optional_goal", "A side task that players may skip"],
  ["collectible", "Something to gather"],
  ["self_preservation", "Draws cautious players"],
  ["enemy", "Draws players who want a fight, and puts off the rest"],
  ["environment_hazard", "Draws daring players, and puts off cautious ones"],
  ["poi", "A sight that draws curious players"],
  ["npc", "Someone to meet"],
  ["none", "Draws nobody, but is counted when seen and visited"],
]);
/** The first few have their name beside their icon, as do own types, which share one. The palette stays one row. */
const SPELLED_OUT = 2;
const ORDER = [...MEANINGS.keys()];
const rank = (name: string) => (MEANINGS.has(name) ? ORDER.indexOf(name) : ORDER.length);

/** The entity type to place, to brush or to tag with. */
export function TypePalette() {
  const chosen = useComputed(() => panel.value.entity_type).value;
  const types = [...setup.value.types].sort((a, b) => rank(a.name) - rank(b.name));
  return (
    <section class="island type-palette" aria-label="Entity types">
      <div class="types">
        {types.map(({ name, color }) => (
          <button
            key={name}
            type="button"
            aria-label={typeLabel(name)}
            aria-pressed={name === chosen}
            onClick={thenView(() => send({ type: "choose_type", name }))}
            {...tip(typeLabel(name), MEANINGS.get(name) ?? "One of this level's own types", name)}
          >
            <EntityIcon type={name} color={color} />
            {(rank(name) < SPELLED_OUT || !MEANINGS.has(name)) && <span>{typeLabel(name)}</span>}
          </button>
        ))}
      </div>
      <div class="ways">
        <ActionButton id="brush" look="icon" />
        <ActionButton id="tag" look="icon" />
      </div>
    </section>
  );
}
