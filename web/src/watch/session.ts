/** Keeps the watched player in step with the level and the clock, in a worker of its own. */
import { batch, computed, effect, untracked } from "@preact/signals";
import { studio } from "../engine";
import { RemoteSimulator } from "../sim/simulator";
import { playing, seconds } from "../state/clock";
import { levelText } from "../state/level";
import { describe, notify } from "../state/notices";
import { readSettings } from "../state/settings";
import { redraw, redrawLazily } from "../view/painter";
import { Refusal } from "../worker/remote";
import {
  changes,
  chosen,
  holdTimeline,
  inset,
  layers,
  snapshot,
  stopWatching,
  stories,
  trouble,
  watched,
} from "./state";

const settingsText = computed(() => JSON.stringify(readSettings()));
const wish = computed(() => ({
  level: levelText.value,
  settings: settingsText.value,
  choice: chosen.value,
  changes: changes.value,
  seconds: seconds.value,
}));
type Wish = typeof wish.value;

export function followWatched() {
  const isWatching = computed(() => watched.value !== undefined);
  effect(() => (isWatching.value ? untracked(observe) : untracked(stopWatching)));
  effect(() => {
    const shown = Object.entries(layers).map(([name, isOn]) => [name, isOn.value]);
    studio.setWatchOptions(JSON.stringify({ ...Object.fromEntries(shown), inset: inset.value }));
    redraw();
  });
}

/** Asks one thing at a time, and always for the latest wish, until the function that this returns is called. */
function observe() {
  const remote = new RemoteSimulator();
  let isOver = false;
  let isBusy = false;
  let asked: Wish | undefined;
  /** What the worker holds. */
  let held: Wish | undefined;

  async function grant(wanted: Wish, agent: number) {
    const isNewLevel = wanted.level !== held?.level;
    const isNewPlayer = isNewLevel || wanted.settings !== held?.settings || wanted.choice !== held?.choice;
    const isNewChange = wanted.changes !== held?.changes;
    const versions = [
      ...(isNewPlayer || (isNewChange && !wanted.changes) ? [undefined] : []),
      ...(wanted.changes && (isNewPlayer || isNewChange) ? [wanted.changes] : []),
    ];
    const { plan, tellings, glimpse } = await remote.call(
      "watch",
      isNewLevel ? wanted.level : undefined,
      versions.map((version) => [wanted.settings, agent, JSON.stringify(version ?? {})]),
      wanted.seconds,
    );
    if (isOver) return;
    held = wanted;
    // All at once, so that no frame mixes two levels or two players.
    batch(() => {
      if (plan) studio.setFloorPlan(plan);
      for (const [place, telling] of tellings.entries()) {
        const told = studio.setStory(telling, versions[place] !== undefined);
        const own = versions[place] && stories.peek()?.own;
        stories.value = own ? { agent, own, changed: told } : { agent, own: told };
      }
      // A later wish may be for a moment that this walk does not reach.
      if (tellings.length > 0 && wanted.choice === chosen.peek()) holdTimeline(stories.peek());
      snapshot.value = studio.setGlimpse(glimpse) ?? snapshot.peek();
      trouble.value = undefined;
    });
    (playing.peek() ? redrawLazily : redraw)();
  }

  async function catchUp() {
    if (isBusy) return;
    isBusy = true;
    while (!isOver && asked !== wish.peek()) {
      // A level that was refused is not baked again for each frame.
      const isHopeless = trouble.peek() !== undefined && asked?.level === wish.peek().level;
      asked = wish.peek();
      if (!isHopeless && asked.choice) await grant(asked, asked.choice.agent).catch(fail);
    }
    isBusy = false;
  }

  function fail(error: unknown) {
    if (isOver) return;
    held = undefined;
    if (error instanceof Refusal) return forget(error.message);
    notify("error", "The player cannot be watched", [describe(error)]);
    stopWatching();
  }

  const unsubscribe = wish.subscribe(() => void catchUp());
  return () => {
    isOver = true;
    unsubscribe();
    remote.stop("it was cancelled");
    forget();
  };
}

function forget(reason?: string) {
  studio.stopWatching();
  batch(() => {
    [stories.value, snapshot.value, trouble.value] = [undefined, undefined, reason];
  });
  redraw();
}
