/** Which player is watched, and what shows of it. */
import { batch, computed, signal } from "@preact/signals";

const chosen = signal<number>();

/** The player's number in its run, from 0. */
export const watched = computed(() => chosen.value);
/** The moment to go to once the player's walk is known. With `seconds` the clock waits there. */
export const cue = signal<{ seconds?: number }>();

export const showCone = signal(true);
export const showEyeView = signal(true);
/** The eye view and the level have changed places. */
export const eyeViewFills = signal(false);
export const showMentalMap = signal(true);
export const showFog = signal(true);
export const showMarks = signal(true);
export const showThought = signal(true);
export const showWhy = signal(true);
export const follow = signal(false);

/** By the ids of their actions, less `watch_`. */
export const layers = {
  cone: showCone,
  eye_view: showEyeView,
  eye_view_fills: eyeViewFills,
  mental_map: showMentalMap,
  fog: showFog,
  marks: showMarks,
  thought: showThought,
  why: showWhy,
  follow,
};

/** Watches a player of the run at hand: playing from its start, or paused at `seconds`. */
export function watch(agent: number, seconds?: number) {
  batch(() => {
    chosen.value = agent;
    cue.value = { seconds };
  });
}

export function stopWatching() {
  batch(() => {
    chosen.value = undefined;
    cue.value = undefined;
  });
}
