/** The doors that the player has found locked. */
import type { DoorStanding, TriedDoor } from "../../generated/outputs.js";
import { tip } from "../tools/Tooltip";

const NOTES: Record<DoorStanding, (key: string) => string> = {
  locked: (key) => `needs ${key}`,
  unlockable: () => "has the key",
  opened: () => "opened",
};

export function Doors({ doors }: { doors: TriedDoor[] }) {
  if (doors.length === 0) return null;
  return (
    <section aria-label="Locked doors">
      <h3
        {...tip(
          "Locked doors",
          "Doors that it has tried. It never forgets them, and comes back with the key",
        )}
      >
        Locked doors <span class="quiet">{doors.length}</span>
      </h3>
      <ul>
        {doors.map(({ block, name, key, standing }) => (
          <li key={block}>
            <span class="clipped grow">{name}</span>
            <span class={standing === "locked" ? "clipped danger" : "clipped quiet"}>
              {NOTES[standing](key)}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
