/** A step as its teacher writes it. */
import { ArrowLeftToLine, ArrowRightToLine, Camera, Circle, Plus, Trash2, X } from "lucide-preact";
import type { LessonFigure, LessonStep } from "../../generated/inputs.js";
import { results } from "../state/run";
import { SelectField } from "../ui/choices";
import { IconButton } from "../ui/IconButton";
import { TextField } from "../ui/TextField";
import { reportRefusal } from "../ui/useEntry";
import { figureLabel } from "./Figures";
import { captureScene } from "./scene";
import { isChangeMade, lesson, place, step, steps } from "./state";
import { changeInWords, sceneInWords } from "./words";
import {
  addStep,
  moveStep,
  recordedSince,
  removeLesson,
  removeStep,
  startRecording,
  stopRecording,
  write,
  writeStep,
} from "./writing";

const NO_SCENE = { camera: undefined, watch: undefined, show: undefined, select: undefined };

const set = (part: LessonStep) => reportRefusal(() => writeStep(part));

export function StepForm() {
  if (recordedSince.value) return <Recording />;
  return (
    <div class="fields">
      <TextField
        label="Lesson title"
        value={lesson.value?.title ?? ""}
        onCommit={(title) => write({ title })}
      />
      <div class="lesson-row lesson-part">
        <h3 class="grow">{step.value ? `Step ${place.value + 1}` : "No steps yet"}</h3>
        <IconButton
          icon={ArrowLeftToLine}
          label="Move this step earlier"
          disabled={place.value === 0}
          onClick={() => moveStep(-1)}
        />
        <IconButton
          icon={ArrowRightToLine}
          label="Move this step later"
          disabled={place.value >= steps.value.length - 1}
          onClick={() => moveStep(1)}
        />
        <IconButton icon={Trash2} label="Remove this step" disabled={!step.value} onClick={removeStep} />
        <button type="button" class="outlined" onClick={() => reportRefusal(addStep)}>
          <Plus /> Add a step
        </button>
      </div>
      {step.value && <Fields key={place.value} step={step.value} />}
      <button type="button" class="danger" onClick={removeLesson}>
        Remove the lesson
      </button>
    </div>
  );
}

function Fields({ step }: { step: LessonStep }) {
  const scene = sceneInWords(step);
  return (
    <>
      <TextField label="Heading" value={step.title ?? ""} onCommit={(title) => writeStep({ title })} />
      <TextField label="Text" multiline value={step.text ?? ""} onCommit={(text) => writeStep({ text })} />
      <TextField
        label="Answer"
        placeholder="Hidden until it is asked for"
        multiline
        value={step.answer ?? ""}
        onCommit={(answer) => writeStep({ answer })}
      />
      <div class="lesson-row">
        <button
          type="button"
          class="outlined"
          title="Keep the camera, the layers, the selection and the watched player as they are now"
          onClick={() => set(captureScene())}
        >
          <Camera /> Capture the view
        </button>
        <span class="quiet grow">{scene}</span>
        {scene && <IconButton icon={X} label="Forget the view" onClick={() => set(NO_SCENE)} />}
      </div>
      <div class="lesson-row">
        <button type="button" class="outlined" title="What “Do it for me” does" onClick={startRecording}>
          <Circle /> Record a change
        </button>
        <span class="quiet grow">{step.change && changeInWords(step.change)}</span>
        {step.change && (
          <IconButton icon={X} label="Forget the change" onClick={() => set({ change: undefined })} />
        )}
      </div>
      {isChangeMade.value && (
        <p class="lesson-aside">
          The level has this change now. Take it back before you hand the lesson out.
        </p>
      )}
      <FigureList figures={step.observe ?? []} />
    </>
  );
}

function FigureList({ figures }: { figures: LessonFigure[] }) {
  const summary = results.value?.summary;
  const ofEntities = (summary?.entities ?? []).flatMap(({ id }) => [{ seen: id }, { visited: id }]);
  const choiceOf = (figure: LessonFigure) => ({
    value: JSON.stringify(figure),
    label: figureLabel(figure, summary),
  });
  const chosen = figures.map(choiceOf);
  const offered = (["finished", "time_to_finish", ...ofEntities] satisfies LessonFigure[]).map(choiceOf);
  return (
    <>
      <SelectField
        label="Figures to observe"
        placeholder="Add a figure"
        value={null}
        choices={offered.filter(({ value }) => !chosen.some((own) => own.value === value))}
        onCommit={(value) => writeStep({ observe: [...figures, JSON.parse(value)] })}
      />
      <div class="chips">
        {chosen.map(({ value, label }, index) => (
          <button
            key={value}
            type="button"
            aria-label={`Remove ${label}`}
            onClick={() => set({ observe: figures.filter((_, at) => at !== index) })}
          >
            <span class="clipped">{label}</span> <X />
          </button>
        ))}
      </div>
    </>
  );
}

const focus = (element: HTMLElement | null) => element?.focus();

function Recording() {
  return (
    <>
      <h3>Recording a change</h3>
      <p>
        Edit the level or its settings as a student should. When you finish, the change goes into this step
        and the level goes back to how it was.
      </p>
      <div class="lesson-row">
        <button ref={focus} type="button" class="primary" onClick={() => stopRecording(true)}>
          Finish recording
        </button>
        <button type="button" class="outlined" onClick={() => stopRecording(false)}>
          Discard
        </button>
      </div>
    </>
  );
}
