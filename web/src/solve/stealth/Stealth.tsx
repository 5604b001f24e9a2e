import { useEffect } from "preact/hooks";
import type { StealthReport, ZoneReport } from "../../../generated/outputs.js";
import { duration, grouped, percent } from "../../panel/format";
import { levelText } from "../../state/level";
import { openStarter, STARTERS } from "../../state/library";
import { problemText } from "../../state/notices";
import { SelectField } from "../../ui/choices";
import { NoSolution, SolverControls } from "../SolverControls";
import { followResults } from "./showing";
import { fresh, hasWatchers, layer, type Result, solver } from "./state";
import { Ways } from "./Ways";
import "./stealth.css";

/** Milliseconds after an edit at which the level is solved again. */
const SETTLING = 300;
const LAYERS = [
  { value: "heat", label: "Where solutions go" },
  { value: "watch", label: "How much each place is watched" },
];

function openSample() {
  const sample = STARTERS.find(({ id }) => id === "gallery");
  if (sample) openStarter(sample);
}

export function Stealth() {
  useEffect(followResults, []);
  useEffect(() => {
    if (!hasWatchers.peek() || fresh.peek()) return;
    const timer = setTimeout(() => solver.start(), SETTLING);
    return () => {
      clearTimeout(timer);
      solver.cancel();
    };
  }, [levelText.value]);

  if (!hasWatchers.value) {
    return (
      <div class="stealth">
        <p class="quiet">
          Nobody keeps watch here. Select an entity and give it a vision cone, and a patrol if it should walk.
          The solver then looks for ways to the goal that it never sees.
        </p>
        <button type="button" class="outlined" onClick={openSample}>
          Try the night gallery
        </button>
      </div>
    );
  }
  const result = solver.result.value;
  return (
    <div class="stealth">
      <SolverControls solver={solver} />
      {result && (
        <section aria-label="Stealth results" inert={!fresh.value}>
          <Results {...result} />
        </section>
      )}
    </div>
  );
}

function Results(result: Result) {
  const { report } = result;
  const { found, paths, fastest, verdict, reason, resolution, time, warnings } = report;
  const tried = `It tried every spot, ${resolution} m apart, at every moment up to ${duration(time)}.`;
  const why = reason
    ? `${reason}.`
    : verdict === "none_exists"
      ? tried
      : fastest
        ? "A* did find one."
        : undefined;
  return (
    <>
      <NoSolution verdict={verdict}>{why}</NoSolution>
      {found > 0 && (
        <>
          <dl class="headline">
            <div>
              <dt>Got through unseen</dt>
              <dd>
                {grouped(found)} of {grouped(paths)}
              </dd>
            </div>
          </dl>
          <SelectField
            label="The floor shows"
            value={layer.value}
            choices={LAYERS}
            onCommit={(chosen) => (layer.value = chosen === "watch" ? "watch" : "heat")}
          />
        </>
      )}
      {fastest && <Zones {...report} />}
      {fastest && <Ways {...result} />}
      {warnings.map(problemText).map((warning) => (
        <p key={warning} class="quiet">
          Note: {warning}.
        </p>
      ))}
    </>
  );
}

function Zones({ zones, found }: StealthReport) {
  if (zones.length === 0) {
    return <p class="quiet">Mark out a zone with the Zone tool to learn whether players need it.</p>;
  }
  return (
    <table class="entities zones" aria-label="Zones">
      <thead>
        <tr>
          <th scope="col">Zone</th>
          <th scope="col">Used by</th>
          <th scope="col">If closed</th>
        </tr>
      </thead>
      <tbody>
        {zones.map((zone) => (
          <tr key={zone.name}>
            <th scope="row" title={zone.name}>
              {zone.name}
            </th>
            <td class="share" title={`${zone.used} of ${found} solutions`} style={{ "--share": zone.share }}>
              {percent(zone.used, found)}
            </td>
            <Closed {...zone} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Closed({ needed, closed_seconds: seconds }: ZoneReport) {
  if (seconds !== null)
    return <td title="It is not needed. This is the fastest way without it">{seconds.toFixed(1)} s</td>;
  if (!needed) return <td title="No way without it was found within the budget">Unknown</td>;
  return (
    <td class="danger" title="It is needed: no solution remains without it">
      No way
    </td>
  );
}
