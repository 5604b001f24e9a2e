import { Play } from "lucide-preact";
import { recount } from "../crowd/counting";
import { cancelOpening, opening } from "../state/files";
import { level } from "../state/level";
import { cancelRun, phase, results, runStatus, startRun } from "../state/run";
import { changeRun, readSettings } from "../state/settings";
import { SelectField } from "../ui/choices";
import { sentenceCase } from "../ui/EntityIcon";
import { NumberField } from "../ui/NumberField";

export function RunSettings() {
  const { agents, profile, time, seed } = readSettings();
  return (
    <div class="fields two">
      <NumberField
        label="Players"
        isWhole
        step={100}
        value={agents}
        onCommit={(agents) => changeRun({ agents })}
      />
      <SelectField
        label="Profile"
        tooltip="Who plays. The Players tab shows each profile, and makes new ones."
        value={profile}
        choices={level.value.profiles.map((value) => ({ value, label: sentenceCase(value) }))}
        onCommit={(profile) => changeRun({ profile })}
      />
      <NumberField
        label="Time (s)"
        tooltip="How long each player is given"
        step={30}
        value={time}
        onCommit={(time) => changeRun({ time })}
      />
      <NumberField
        label="Seed"
        tooltip="The same seed gives the same run"
        isWhole
        value={seed}
        onCommit={(seed) => changeRun({ seed })}
      />
    </div>
  );
}

export function RunControls() {
  const isBusy = opening.value !== undefined || phase.value === "baking" || phase.value === "running";
  const run = results.value;
  const share =
    run && !run.isStored && !opening.value && phase.value !== "baking"
      ? run.summary.agents / run.settings.agents
      : 0;
  return (
    <div class="run">
      <div class="actions">
        <button type="button" class="primary" onClick={() => startRun()}>
          <Play /> Run
        </button>
        <button
          type="button"
          class="outlined"
          disabled={!isBusy && !recount.value}
          onClick={opening.value ? cancelOpening : isBusy ? cancelRun : () => recount.value?.abort()}
        >
          Cancel
        </button>
      </div>
      <progress aria-label="Progress" value={share} />
      <p role="status">{opening.value ? `Opening ${opening.value.name}…` : runStatus.value}</p>
    </div>
  );
}
