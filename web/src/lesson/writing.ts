/** Writing the lesson. Each change is an edit of the level, so it is stored and can be undone. */
import { batch, effect, signal } from "@preact/signals";
import type { Lesson, LessonStep } from "../../generated/inputs.js";
import { studio } from "../engine";
import { attempt } from "../state/editor";
import { levelText } from "../state/level";
import { goTo, isFolded, isWriting, lesson, origin, place, steps, teach } from "./state";

/** While a change is recorded: the level file as it was before. */
export const recordedSince = signal<string>();

effect(() => {
  if (!isWriting.value) recordedSince.value = undefined;
});

/** Throws a refusal, for a field to show. */
export function write(part: Lesson) {
  attempt({ type: "lesson", command: { type: "write", lesson: { ...lesson.value, ...part } } });
}

export function writeStep(part: LessonStep) {
  write({ steps: steps.value.map((step, at) => (at === place.value ? { ...step, ...part } : step)) });
}

export function startWriting() {
  batch(() => {
    if (!lesson.value) {
      write({ steps: [{}] });
      origin.value = levelText.value;
    }
    isWriting.value = true;
    isFolded.value = false;
  });
}

/** The lesson begins from the level as it is now, unless one of its changes has been made. */
export function stopWriting() {
  batch(() => {
    isWriting.value = false;
    if (!steps.value.some((_, at) => studio.isChangeMade(at))) origin.value = levelText.value;
  });
}

export function addStep() {
  const at = steps.value.length === 0 ? 0 : place.value + 1;
  write({ steps: [...steps.value.slice(0, at), {}, ...steps.value.slice(at)] });
  goTo(at);
}

export function moveStep(by: number) {
  const [moved, to] = [[...steps.value], place.value + by];
  moved.splice(to, 0, ...moved.splice(place.value, 1));
  write({ steps: moved });
  goTo(to);
}

export function removeStep() {
  write({ steps: steps.value.filter((_, at) => at !== place.value) });
  goTo(place.value);
}

export function removeLesson() {
  teach({ type: "write", lesson: null });
}

export function startRecording() {
  recordedSince.value = levelText.value;
}

/** Either way the level goes back to how it was, so that a student finds the change still to make. */
export function stopRecording(keeps: boolean) {
  const since = recordedSince.value;
  if (!since) return;
  if (teach(keeps ? { type: "record", step: place.value, since } : { type: "restore", text: since }))
    recordedSince.value = undefined;
}
