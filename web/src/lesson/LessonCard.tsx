/** The card of a level that has a lesson. */
import {
  ArrowLeft,
  ArrowRight,
  ChevronDown,
  ChevronUp,
  GraduationCap,
  Pencil,
  Presentation,
} from "lucide-preact";
import { IconButton } from "../ui/IconButton";
import { undoFromField } from "../ui/useEntry";
import { LESSONS, openLesson } from "./catalogue";
import { isPresenting, startPresenting } from "./presenting";
import { StepForm } from "./StepForm";
import { StepView } from "./StepView";
import { goTo, isFolded, isWriting, lesson, place, step, steps } from "./state";
import { recordedSince, startWriting, stopWriting } from "./writing";

function fold() {
  isFolded.value = !isFolded.value;
}

export function LessonCard() {
  if (!lesson.value) return null;
  const title = lesson.value.title || "Lesson";
  return (
    <section
      class={isFolded.value ? "island lesson folded" : "island lesson"}
      aria-label="Lesson"
      onKeyDown={undoFromField}
    >
      <header>
        <GraduationCap />
        <h2 class="grow">{title}</h2>
        {!isFolded.value && !isWriting.value && !isPresenting.value && (
          <>
            <IconButton icon={Pencil} label="Edit the lesson" onClick={startWriting} />
            <IconButton icon={Presentation} label="Present" onClick={startPresenting} />
          </>
        )}
        {isWriting.value && (
          <button type="button" class="primary" disabled={!!recordedSince.value} onClick={stopWriting}>
            Done
          </button>
        )}
        <IconButton
          icon={isFolded.value ? ChevronDown : ChevronUp}
          label={isFolded.value ? "Unfold the lesson" : "Fold the lesson away"}
          onClick={fold}
        />
      </header>
      {!isFolded.value && (
        <>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long step is scrolled with the keys. */}
          <div class="lesson-body" tabIndex={0} aria-live={isWriting.value ? undefined : "polite"}>
            {isWriting.value ? (
              <StepForm />
            ) : step.value ? (
              <StepView key={place.value} step={step.value} />
            ) : (
              <p class="quiet">This lesson has no steps yet.</p>
            )}
          </div>
          {step.value && !recordedSince.value && <Progress />}
        </>
      )}
    </section>
  );
}

function Progress() {
  const [at, count] = [place.value, steps.value.length];
  const own = LESSONS.findIndex(({ label }) => label === lesson.value?.title);
  const following = at === count - 1 && own >= 0 && !isWriting.value ? LESSONS[own + 1] : undefined;
  return (
    <footer>
      <button type="button" disabled={at === 0} onClick={() => goTo(at - 1)}>
        <ArrowLeft /> Back
      </button>
      <button type="button" class="quiet" title="Set this step's scene again" onClick={() => goTo(at)}>
        {at + 1} of {count}
      </button>
      <button
        type="button"
        class={isWriting.value ? undefined : "primary"}
        title={following?.label}
        disabled={at === count - 1 && !following}
        onClick={() => (following ? openLesson(following) : goTo(at + 1))}
      >
        {following ? "Next lesson" : "Next"} <ArrowRight />
      </button>
      <progress aria-label="Steps taken" value={at + 1} max={count} />
    </footer>
  );
}
