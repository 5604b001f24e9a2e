import { useSignal } from "@preact/signals";
import { Download, FileUp, Footprints, Route } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { ScoutMode } from "../../generated/inputs.js";
import { pick } from "../import/picking";
import { hideExhibit, showExhibit } from "../lab/exhibit";
import { releaseTimeline } from "../state/clock";
import { changeRun, readSettings } from "../state/settings";
import { Checkbox } from "../ui/choices";
import { IconButton } from "../ui/IconButton";
import { NumberField } from "../ui/NumberField";
import { Toggle } from "../ui/Toggle";
import { Drops, OWNER } from "./Drops";
import { Knowledge } from "./Knowledge";
import { callBack, debrief, isKnownOnly, isStale, mode, progress, sendScout, time } from "./mission";
import { BudgetField, EstimateNote, SampleOffer } from "./parts";
import { downloadRoute, loadRoute, route, showsRoute } from "./route";
import "../ui/segments.css";

const MODES: Record<ScoutMode, [label: string, purpose: string]> = {
  play: ["Play", "It acts as a player would, by its knowledge table."],
  test: ["Test", "It visits every corner, and tries every action on every entity."],
  retest: ["Retest", "It goes to the known drops, worst first, and then tests the rest."],
};
const LONGEST = 86_400;

function setTime(seconds: number) {
  if (!(seconds > 0 && seconds <= LONGEST)) throw new Error("must be above 0 and at most 86,400");
  time.value = seconds;
}

export function ScoutPanel() {
  const showsKnowledge = useSignal(false);
  const walk = isStale.value ? undefined : debrief.value?.exhibit;
  const way = showsRoute.value ? route.value?.exhibit : undefined;
  useEffect(() => {
    const exhibit = way ?? walk;
    if (!exhibit) return;
    const key = way ? "Green: the route and its milestones" : "Blue: the scout's walk";
    showExhibit(
      OWNER,
      exhibit,
      [key, "Red rings: drops"].map((line) => <p key={line}>{line}</p>),
    );
    return () => {
      hideExhibit(OWNER);
      releaseTimeline(OWNER);
    };
  }, [walk, way]);

  const lacksRoute = mode.value === "retest" && !route.value;
  return (
    <div class="scouting">
      <fieldset class="segments" aria-label="Mode">
        {(Object.keys(MODES) as ScoutMode[]).map((each) => (
          <button
            key={each}
            type="button"
            aria-label={`${MODES[each][0]} mode`}
            aria-pressed={mode.value === each}
            onClick={() => {
              mode.value = each;
            }}
          >
            {MODES[each][0]}
          </button>
        ))}
      </fieldset>
      <p class="note">
        {lacksRoute ? "There is no route yet. Send a testing scout, or load one." : MODES[mode.value][1]}
      </p>
      {mode.value === "retest" && !lacksRoute && (
        <Checkbox
          label="Only the known drops"
          value={isKnownOnly.value}
          onCommit={(isOn) => {
            isKnownOnly.value = isOn;
          }}
        />
      )}
      <div class="fields three">
        <BudgetField />
        <NumberField
          label="Time (s)"
          tooltip="The most that it is given"
          step={300}
          value={time.value}
          onCommit={setTime}
        />
        <NumberField
          label="Seed"
          isWhole
          value={readSettings().seed}
          onCommit={(seed) => changeRun({ seed })}
        />
      </div>
      <div class="actions">
        {progress.value === undefined ? (
          <button type="button" class="primary" disabled={lacksRoute} onClick={sendScout}>
            <Footprints /> Send the scout
          </button>
        ) : (
          <button type="button" class="outlined" onClick={callBack}>
            Call it back
          </button>
        )}
        <button
          type="button"
          class="outlined"
          onClick={() => {
            showsKnowledge.value = true;
          }}
        >
          Knowledge…
        </button>
      </div>
      {progress.value !== undefined && <progress aria-label="Scouting" value={progress.value} />}
      <Drops />
      <SavedRoute />
      <EstimateNote />
      <SampleOffer />
      {showsKnowledge.value && (
        <Knowledge
          onClose={() => {
            showsKnowledge.value = false;
          }}
        />
      )}
    </div>
  );
}

function SavedRoute() {
  const saved = route.value;
  return (
    <section>
      <div class="scout-row">
        <h3 class="grow">Route for retests</h3>
        {saved && (
          <Toggle state={showsRoute} title="Show the route" iconOnly>
            <Route />
          </Toggle>
        )}
        <IconButton icon={Download} label="Download the route" disabled={!saved} onClick={downloadRoute} />
        <IconButton
          icon={FileUp}
          label="Load a route"
          onClick={() => pick(([first]) => first && loadRoute(first.file))}
        />
      </div>
      <p class="quiet">
        {saved
          ? `Drops: ${saved.drops}. Milestones: ${saved.milestones}. It is kept with this level.`
          : "A scout that comes back leaves one."}
      </p>
    </section>
  );
}
