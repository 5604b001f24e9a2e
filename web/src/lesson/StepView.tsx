/** A step as a student sees it. */
import { Check, Eye, RotateCcw, WandSparkles } from "lucide-preact";
import type { LessonStep } from "../../generated/inputs.js";
import { Figures } from "./Figures";
import { isAhead, isChanged, isChangeMade, isRevealed, makeChange, putBack, skipped } from "./state";

/** The pressed button gives way to other content, so the card takes the focus. */
const keepingFocus = (action: () => void) => (event: MouseEvent) => {
  (event.currentTarget as HTMLElement).closest<HTMLElement>(".lesson-body")?.focus();
  action();
};

const bringIntoView = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

function reveal() {
  isRevealed.value = true;
}

function catchUp() {
  for (const at of skipped.value) makeChange(at);
}

export function StepView({ step: { title, text, answer, change, observe } }: { step: LessonStep }) {
  return (
    <>
      {title && <h3>{title}</h3>}
      <Paragraphs text={text} />
      {skipped.value.length > 0 && (
        <p class="lesson-aside">
          This step follows a change that has not been made.
          <button type="button" class="outlined" onClick={keepingFocus(catchUp)}>
            <WandSparkles /> Make the change
          </button>
        </p>
      )}
      {isAhead.value && (
        <p class="lesson-aside">
          This step is about the level before any change.
          <PutBack />
        </p>
      )}
      {change && (
        <div class="lesson-row">
          {isChangeMade.value ? (
            <span class="lesson-done grow">
              <Check /> Changed
            </span>
          ) : (
            <button type="button" class="outlined" onClick={keepingFocus(makeChange)}>
              <WandSparkles /> Do it for me
            </button>
          )}
          {isChanged.value && <PutBack />}
        </div>
      )}
      {observe && observe.length > 0 && <Figures figures={observe} />}
      {answer &&
        (isRevealed.value ? (
          <div class="lesson-answer" ref={bringIntoView}>
            <Paragraphs text={answer} />
          </div>
        ) : (
          <div class="lesson-row">
            <button type="button" class="outlined" onClick={keepingFocus(reveal)}>
              <Eye /> Show the answer
            </button>
          </div>
        ))}
    </>
  );
}

function PutBack() {
  return (
    <button
      type="button"
      title="Make the level as it was when the lesson began"
      onClick={keepingFocus(putBack)}
    >
      <RotateCcw /> Put it back
    </button>
  );
}

function Paragraphs({ text = "" }: { text?: string }) {
  const paragraphs = text.split(/\n\s*\n/).filter((paragraph) => paragraph.trim());
  return (
    <>
      {paragraphs.map((paragraph, index) => (
        <p key={index}>{paragraph}</p>
      ))}
    </>
  );
}
