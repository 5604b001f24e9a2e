import { X } from "lucide-preact";
import type { PlayHud } from "../../generated/outputs.js";
import { figures, OWN_NAME } from "../people/state";
import { forgetWalk, ownWalk } from "../state/play";
import { results, stale } from "../state/run";

/** The last walk that a person made, whose path is in the view. */
export function OwnWalk() {
  if (!ownWalk.value || !figures.value.walks.some(({ name }) => name === OWN_NAME)) return null;
  return (
    <section class="island own-walk" aria-label="Your walk">
      <Comparison walk={ownWalk.value} />
      <button type="button" class="icon" aria-label="Forget your walk" onClick={forgetWalk}>
        <X />
      </button>
    </section>
  );
}

export function Comparison({ walk }: { walk: PlayHud }) {
  const theirs = stale.value ? undefined : results.value?.summary.mean_finish_seconds;
  const verb = walk.outcome === "finished" ? "finished in" : walk.outcome ? "died after" : "stopped after";
  return (
    <ul class="comparison">
      <li class="person">
        You {verb} <b>{walk.seconds.toFixed(1)} s</b>
      </li>
      {typeof theirs === "number" && (
        <li>
          Players average <b>{theirs.toFixed(1)} s</b>
        </li>
      )}
    </ul>
  );
}
