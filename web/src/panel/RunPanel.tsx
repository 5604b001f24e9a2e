import { Play } from "lucide-preact";
import { cancelOpening, opening } from "../state/files";
import { level } from "../state/level";
import { cancelRun, phase, results, startRun } from "../state/run";
import { type Fields, fields, setField } from "../state/settings";
import { sentenceCase } from "../ui/EntityIcon";

export function RunPanel() {
  const onSubmit = (event: Event) => {
    event.preventDefault();
    void startRun();
  };
  return (
    <form class="run" noValidate onSubmit={onSubmit}>
      <h2>Playtest</h2>
      <div class="fields">
        <NumberField name="agents" label="Players" min={1} />
        <label>
          Profile
          <select
            value={fields.value.profile}
            onChange={(event) => setField("profile", event.currentTarget.value)}
          >
            {level.value.profiles.map((name) => (
              <option key={name} value={name}>
                {sentenceCase(name)}
              </option>
            ))}
          </select>
        </label>
        <NumberField name="time" label="Time (s)" min={1} />
        <NumberField name="seed" label="Seed" min={0} />
      </div>
      <Controls />
    </form>
  );
}

function NumberField({ name, label, min }: { name: keyof Fields; label: string; min: number }) {
  return (
    <label>
      {label}
      <input
        type="number"
        min={min}
        value={fields.value[name]}
        onInput={(event) => setField(name, event.currentTarget.value)}
      />
    </label>
  );
}

function Controls() {
  const isBusy = opening.value !== undefined || phase.value === "baking" || phase.value === "running";
  const run = results.value;
  const share =
    run && !opening.value && phase.value !== "baking" ? run.summary.agents / run.settings.agents : 0;
  return (
    <>
      <div class="actions">
        <button type="submit" class="primary">
          <Play /> Run
        </button>
        <button
          type="button"
          class="outlined"
          disabled={!isBusy}
          onClick={opening.value ? cancelOpening : cancelRun}
        >
          Cancel
        </button>
      </div>
      <progress aria-label="Progress" value={share} />
      <p role="status">{status()}</p>
    </>
  );
}

/** Holds no running count, which a screen reader would read out again and again. */
function status() {
  if (opening.value) return `Opening ${opening.value.name}…`;
  const count = results.value?.summary.agents ?? 0;
  return {
    baking: "Preparing the level…",
    running: "Simulating…",
    done: `${count} players simulated`,
    cancelled: "Cancelled",
    failed: "Stopped",
  }[phase.value];
}
