/** The lesson that the level at hand carries, and how far it has been taken. */
import { batch, computed, effect, signal } from "@preact/signals";
import type { Lesson, LessonCommand } from "../../generated/inputs.js";
import { studio } from "../engine";
import { session } from "../state/autosave";
import { send } from "../state/editor";
import { level, levelText } from "../state/level";
import { Slot } from "../store/slot";

/** Characters. A longer level is not kept a second time for the sake of a reload. */
const LONGEST_KEPT = 500_000;

/** So that a reload comes back to the same step, and to the same figures from before the change. */
const progress = new Slot<{ id: string; place: number; origin?: string }>("sessionStorage", "lesson-1");

const lessonText = computed(() => (levelText.value ? studio.lesson() : "null"));
const wanted = signal(0);

export const lesson = computed<Lesson | undefined>(() => JSON.parse(lessonText.value) ?? undefined);
export const steps = computed(() => lesson.value?.steps ?? []);
/** The step at hand, from 0. */
export const place = computed(() => Math.max(0, Math.min(wanted.value, steps.value.length - 1)));
export const step = computed(() => steps.value[place.value]);
/** Moves on whenever a step's scene is to be set, also the same step's again. */
export const arrivals = signal(0);

export const isRevealed = signal(false);
export const isFolded = signal(false);
export const isWriting = signal(false);

/** The level file as it was when the lesson began. */
export const origin = signal("");
export const isChanged = computed(() => levelText.value !== origin.value);
export const isChangeMade = computed(() => levelText.value !== "" && studio.isChangeMade(place.value));

const changes = computed(() => steps.value.flatMap(({ change }, index) => (change ? [index] : [])));
/** The steps whose changes the one at hand speaks of as made, while the level is still as it began. */
export const skipped = computed(() =>
  isChanged.value ? [] : changes.value.filter((at) => at < place.value),
);
/** The step at hand speaks of the level as it began, and that has changed. */
export const isAhead = computed(() => isChanged.value && place.value < (changes.value[0] ?? 0));

export const teach = (command: LessonCommand) => send({ type: "lesson", command });
export const makeChange = (at = place.value) => teach({ type: "make_change", step: at });

export function putBack() {
  if (teach({ type: "restore", text: origin.value })) origin.value = levelText.value;
}

export function goTo(at: number) {
  batch(() => {
    wanted.value = at;
    isRevealed.value = false;
    arrivals.value++;
  });
}

/** Each level that is opened begins its lesson afresh, but for the one that a reload comes back to. */
export function followLevels() {
  let kept = progress.read();
  computed(() => level.value.opened).subscribe(() => {
    const resumed = kept?.id === session.value.id ? kept : undefined;
    kept = undefined;
    batch(() => {
      origin.value = resumed?.origin ?? levelText.value;
      isFolded.value = isWriting.value = false;
      goTo(resumed?.place ?? 0);
    });
  });
  effect(() => {
    if (!lesson.value) isWriting.value = false;
  });
  const storedId = computed(() => lesson.value && session.value.id);
  effect(() => {
    const [id, text] = [storedId.value, origin.value];
    const now = id
      ? { id, place: place.value, origin: text.length > LONGEST_KEPT ? undefined : text }
      : undefined;
    progress.write(now);
  });
}
