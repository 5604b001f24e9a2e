import { FlaskConical, FolderInput } from "lucide-preact";
import type { StudyPlan } from "../../generated/outputs.js";
import { pick } from "../import/picking";
import { grouped } from "../panel/format";
import { level } from "../state/level";
import { Checkbox, SelectField } from "../ui/choices";
import { NumberField } from "../ui/NumberField";
import { StudyResults } from "./StudyResults";
import {
  chooseFiles,
  chooseSubject,
  chosen,
  failure,
  files,
  findings,
  plan,
  progress,
  SUBJECTS,
  type Subject,
  startStudy,
  stopStudy,
  subject,
} from "./state";
import "./study.css";

const CHOICES = Object.entries(SUBJECTS).map(([value, { label }]) => ({ value, label }));

function set(changed: Partial<StudyPlan>) {
  chosen.value = { ...chosen.value, ...changed };
}

export function Study() {
  const [now, result] = [progress.value, findings.value];
  const lacksFiles = subject.value === "files" && files.value.length === 0;
  return (
    <div class="study">
      <Settings {...plan.value} />
      <Personas {...plan.value} />
      <div class="control">
        <button
          type="button"
          class={now ? "outlined" : "primary"}
          disabled={lacksFiles && !now}
          onClick={now ? stopStudy : startStudy}
        >
          {!now && <FlaskConical />} {now ? "Stop the study" : "Start the study"}
        </button>
        {subject.value === "files" && (
          <button
            type="button"
            class="outlined"
            onClick={() => pick((picked) => chooseFiles(picked.map(({ file }) => file)))}
          >
            <FolderInput /> Choose levels…
          </button>
        )}
        {now ? (
          <>
            <progress class="grow" aria-label="Studying" value={now.done} max={now.of} />
            <span class="quiet">
              {grouped(now.done)} of {grouped(now.of)}
            </span>
          </>
        ) : (
          subject.value === "files" && (
            <span class="grow clipped quiet">{files.value.map(([name]) => name).join(", ")}</span>
          )
        )}
      </div>
      {failure.value && (
        <p class="refusal" role="alert">
          {failure.value}
        </p>
      )}
      {result ? (
        <StudyResults {...result} />
      ) : (
        <p class="note">
          Every persona plays the same levels. You get who finishes, how fast, and how they fight. Profiles
          and trees that you have made in this level can take part.
        </p>
      )}
    </div>
  );
}

function Settings({ ground, count, difficulty, depth, seed, time }: StudyPlan) {
  const usualTime = ground === "levels" ? "Its own" : "200";
  return (
    <div class="fields">
      <SelectField
        label="Levels"
        value={subject.value}
        choices={CHOICES}
        onCommit={(wanted) => chooseSubject(wanted as Subject)}
      />
      <NumberField
        label={SUBJECTS[subject.value].counts}
        isWhole
        step={10}
        value={count}
        onCommit={(count) => set({ count })}
      />
      {ground !== "levels" && (
        <NumberField
          label={ground === "chains" ? "First difficulty" : "Difficulty"}
          tooltip="1 is easy, 3 normal, 6 hard and 10 very hard"
          value={difficulty}
          onCommit={(difficulty) => set({ difficulty })}
        />
      )}
      {ground === "chains" && (
        <NumberField label="Most in a chain" isWhole value={depth} onCommit={(depth) => set({ depth })} />
      )}
      <NumberField
        label="Time for a level"
        unit="s"
        step={10}
        value={time}
        placeholder={usualTime}
        onCommit={(time) => set({ time })}
      />
      <NumberField label="Study seed" isWhole value={seed} onCommit={(seed) => set({ seed })} />
    </div>
  );
}

function Personas({ profiles }: StudyPlan) {
  return (
    <fieldset>
      <legend>Personas</legend>
      {level.value.profiles.map((name) => (
        <Checkbox
          key={name}
          label={name}
          value={profiles.includes(name)}
          onCommit={(isIn) =>
            set({ profiles: isIn ? [...profiles, name] : profiles.filter((own) => own !== name) })
          }
        />
      ))}
    </fieldset>
  );
}
