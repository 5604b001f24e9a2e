/** Which player is watched, and what shows of it. */
import { batch, computed, signal } from "@preact/signals";
import type { Changes } from "../../generated/inputs.js";
import type { Snapshot, Story } from "../../generated/outputs.js";
import { releaseTimeline, seek, setPlaying, setTimeline } from "../state/clock";
import { level } from "../state/level";
import { readSettings } from "../state/settings";
import { showTab } from "../state/side";

const OWNER = "watch";

/** It is a new object at each call of `watch`. */
export const chosen = signal<{ agent: number; opened: number }>();

/** The player's number in its run, from 0. Opening another level ends the watch. */
export const watched = computed(() =>
  chosen.value?.opened === level.value.opened ? chosen.value.agent : undefined,
);
/** What if the player were different? The level knows nothing of it. */
export const changes = signal<Changes>();
/** Its whole walk, and with `changes` the new one too. They arrive a little after the player is chosen. */
export const stories = signal<{ agent: number; own: Story; changed?: Story }>();
/** The one whose mind shows. */
export const story = computed(() => stories.value?.changed ?? stories.value?.own);
export const snapshot = signal<Snapshot>();
/** Why the level as it stands cannot be walked. */
export const trouble = signal<string>();
/** Where the inset view is: its left, top, width and height in the stage. */
export const inset = signal<[number, number, number, number]>();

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

/** Fog takes the heat's place on the floor. */
export const isFogged = computed(() => watched.value !== undefined && showFog.value);

/** Watches a player of the run at hand: from its start, or paused at `seconds`. */
export function watch(agent: number, seconds?: number) {
  batch(() => {
    if (agent !== watched.peek()) changes.value = undefined;
    chosen.value = { agent, opened: level.peek().opened };
    // Taken afresh, the timeline plays from its start unless the user would rather have no motion.
    releaseTimeline(OWNER);
    holdTimeline();
    if (seconds !== undefined) {
      setPlaying(false);
      seek(seconds);
    }
    showTab("watch");
  });
}

export function stopWatching() {
  batch(() => {
    chosen.value = undefined;
    changes.value = undefined;
    eyeViewFills.value = false;
    follow.value = false;
    releaseTimeline(OWNER);
  });
}

/** Until the player's walk is known, it may be as long as the run allows. */
export function holdTimeline(walks?: { own: Story; changed?: Story }) {
  const visits = (walks?.changed ?? walks?.own)?.visits ?? [];
  setTimeline({
    owner: OWNER,
    label: `Player ${watched.peek()}`,
    length: walks ? Math.max(walks.own.seconds, walks.changed?.seconds ?? 0) : readSettings().time,
    step: 0.1,
    marks: visits.map(([seconds, name]) => ({ seconds, label: `Visits ${name}` })),
    onClose: stopWatching,
  });
}
