/** Live mode: the run, and the map of where a player can walk, follow each edit. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { studio } from "../engine";
import { RemoteSimulator } from "../sim/simulator";
import { redraw } from "../view/painter";
import { Refusal } from "../worker/remote";
import { panel } from "./editor";
import { levelText } from "./level";
import { showWalkable } from "./look";
import { describe, notify } from "./notices";
import { attempted, hasAnswered, isCurrent, startRun } from "./run";

/** Milliseconds between runs while something is dragged. */
const DRAG_INTERVAL = 250;
/** Characters. Writing out a longer level would make a drag stutter, so its run waits for the release. */
const LONGEST_DRAGGED = 100_000;

export const live = signal(true);

export function followEdits() {
  const isBehind = computed(() => live.value && !!attempted.value && !isCurrent(attempted.value));
  const isDragging = computed(() => panel.value.pending);
  effect(() => {
    if (!isBehind.value) return undefined;
    if (!isDragging.value) return void untracked(startRun);
    if (!hasAnswered.value || levelText.value.length > LONGEST_DRAGGED) return undefined;
    const timer = setTimeout(startRun, DRAG_INTERVAL);
    return () => clearTimeout(timer);
  });
  effect(() => (showWalkable.value ? untracked(survey) : undefined));
}

/** Keeps the map up to date, in a worker of its own, until the function that this returns is called. */
function survey() {
  let remote = new RemoteSimulator();
  const show = (patches: Float64Array = new Float64Array()) => {
    studio.setWalkable(patches);
    redraw();
  };
  const stop = effect(() => {
    const text = levelText.value;
    let isWanted = true;
    void remote.idle().then(async () => {
      if (!isWanted) return;
      if (!remote.isAlive) remote = new RemoteSimulator();
      const patches = await remote.call("survey", text).catch((error) => {
        // The run's status says what is wrong with a level.
        if (isWanted && !(error instanceof Refusal))
          notify("error", "The walkable floor cannot be shown", [describe(error)]);
        return undefined;
      });
      if (isWanted) show(patches);
    });
    return () => {
      isWanted = false;
    };
  });
  return () => {
    stop();
    remote.stop("it was cancelled");
    show();
  };
}
