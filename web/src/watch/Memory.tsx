/** What the player has in mind, the soonest to fade first. */
import type { Known, Standing } from "../../generated/outputs.js";
import { tip } from "../tools/Tooltip";
import { OwnIcon } from "../ui/OwnIcon";
import { Doors } from "./Doors";
import { Badge, STANDINGS } from "./standings";
import { snapshot, story } from "./state";

const MOST_ROWS = 30;
/** The share of its time that is left when a memory is about to fade. */
const FAINT = 0.2;

export function Memory() {
  const [known, traits] = [snapshot.value?.known, story.value?.traits];
  if (!known || !traits) return null;
  const left = ({ fades_in }: Known) => fades_in ?? Number.MAX_VALUE;
  const ways =
    snapshot.value?.decision?.candidates.filter(({ source }) => source === "remembered").length ?? 0;
  return (
    <div class="memory">
      <Doors doors={snapshot.value?.doors ?? []} />
      {(Object.keys(STANDINGS) as Standing[]).map((standing) => {
        const [label, , meaning] = STANDINGS[standing];
        const all = known.filter((one) => one.standing === standing).sort((a, b) => left(a) - left(b));
        return (
          <section key={standing} aria-label={label}>
            <h3 {...tip(label, meaning)}>
              <Badge standing={standing} /> {label}
              <span class="quiet">
                {all.length} {standing === "short_term" && `of ${traits.capacity}`}
              </span>
            </h3>
            <ul>
              {all.slice(0, MOST_ROWS).map((one) => (
                <li key={one.entity}>
                  <OwnIcon type={one.kind} entity={one.entity} size={18} />
                  <span class="clipped grow">{one.name}</span>
                  {standing.endsWith("term") && <Fading {...one} lifetime={traits.forget_seconds} />}
                </li>
              ))}
              {all.length > MOST_ROWS && <li class="quiet">and {all.length - MOST_ROWS} more</li>}
            </ul>
          </section>
        );
      })}
      <p class="quiet">
        It forgets a thing after {Math.round(traits.forget_seconds)} s out of view. It also has in mind {ways}{" "}
        {ways === 1 ? "way" : "ways"} that it passed.
      </p>
    </div>
  );
}

function Fading({ fades_in, is_next_out, lifetime }: Known & { lifetime: number }) {
  if (fades_in === null) return <span class="quiet">never fades</span>;
  const share = Math.min(1, fades_in / lifetime);
  return (
    <>
      {is_next_out && (
        <span
          class="badge"
          {...tip("Next out", "Short-term memory is full, so anything new pushes this out")}
        >
          next out
        </span>
      )}
      <span class="meter" data-faint={share < FAINT} style={{ "--share": share }} />
      <span class={share < FAINT ? "left danger" : "left quiet"}>{Math.ceil(fades_in)} s</span>
    </>
  );
}
