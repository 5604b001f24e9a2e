/** What lessons add to the page: their actions, their scenes, and the way out of a presentation. */
import { useComputed } from "@preact/signals";
import { GraduationCap, Minimize, NotebookPen, Presentation } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { findAction, registerActions, type ShellAction } from "../state/actions";
import { level } from "../state/level";
import { inPlay } from "../state/play";
import { LESSONS, openLesson } from "./catalogue";
import { isPresenting, startPresenting, stopPresenting } from "./presenting";
import { aimCamera, leaveScene, setScene } from "./scene";
import { arrivals, followLevels, isFolded, lesson } from "./state";
import { recordedSince, startWriting } from "./writing";
import "./lesson.css";
import "./presenting.css";

function registerLessonActions() {
  const group = "lessons";
  registerActions([
    ...LESSONS.map(
      (entry): ShellAction => ({
        id: `lesson_${entry.id}`,
        group,
        label: entry.label,
        tooltip: `A lesson. ${entry.about}`,
        icon: GraduationCap,
        run: () => void openLesson(entry),
      }),
    ),
    {
      id: "write_lesson",
      group,
      label: "Write a lesson",
      tooltip: "Give this level a guided lesson, or edit the one that it has",
      icon: NotebookPen,
      isDisabled: () => isPresenting.value,
      run: startWriting,
    },
    {
      id: "present",
      group,
      label: "Present",
      tooltip: "Large type for a projector. Arrow and page keys go on and back, and Escape leaves",
      icon: Presentation,
      shortcuts: ["Alt+P"],
      isChecked: () => isPresenting.value,
      isDisabled: () => recordedSince.value !== undefined,
      run: () => (isPresenting.value ? stopPresenting() : startPresenting()),
    },
  ]);
}

export function Lessons() {
  const opened = useComputed(() => level.value.opened).value;
  const hasLesson = lesson.value !== undefined;
  useLayoutEffect(() => {
    // A link to the viewer takes this component away, and the editor brings it back.
    if (!findAction("present")) {
      registerLessonActions();
      followLevels();
    }
    return stopPresenting;
  }, []);
  useLayoutEffect(() => leaveScene, [opened, hasLesson]);
  useLayoutEffect(setScene, [arrivals.value]);
  useLayoutEffect(aimCamera, [arrivals.value, isPresenting.value, isFolded.value && isPresenting.value]);
  if (inPlay.value || !isPresenting.value) return null;
  return (
    <div class="island leave-presenting">
      <h1 class="unseen">{level.value.name}</h1>
      <button
        type="button"
        class="icon"
        aria-label="Stop presenting"
        title="Stop presenting (Esc)"
        onClick={stopPresenting}
      >
        <Minimize />
      </button>
    </div>
  );
}
