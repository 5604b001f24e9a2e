/** Scores the players against people's walks, and fits a population to them. */
import { useSignalEffect } from "@preact/signals";
import { Check, Plus, SlidersHorizontal } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { changeColor } from "../../generated/footfall.js";
import type { Calibrated, Likeness } from "../../generated/outputs.js";
import { hideExhibit, showExhibit } from "../lab/exhibit";
import { Ramp } from "../panel/Legend";
import { chooseCompanions } from "../people/adding";
import { countWalks, figures } from "../people/state";
import { levelText } from "../state/level";
import { SelectField } from "../ui/choices";
import { sentenceCase } from "../ui/EntityIcon";
import "./calibrate.css";
import { adoptFit, error, fit, progress, shown, startFit, stopFit } from "./state";

const OWNER = "calibrate";
const STOPS = [-1, -0.6, -0.3, 0, 0.3, 0.6, 1];
const COLUMNS: [keyof Likeness, label: string, meaning: string][] = [
  ["all", "All", "How well the share who enter each place agrees. 1 is perfect"],
  ["detours", "Detours", "The same for places off every shortest route. It matters most"],
  ["length", "Length", "The players' median path over the people's. 1 is perfect"],
];

const current = () => (fit.value?.level === levelText.value ? fit.value : undefined);

export function Calibrate() {
  useSignalEffect(() => {
    const found = current();
    if (found) showExhibit(OWNER, found.maps[shown.value], <Key />);
    else hideExhibit(OWNER);
  });
  useEffect(() => () => hideExhibit(OWNER), []);
  const [walks, found, isBusy] = [figures.value.shown, current(), progress.value !== undefined];
  return (
    <div class="calibrate">
      <p class="quiet">
        {walks === 0
          ? "Add walks that people made in this level: a CSV with agent, time, x, y and z, PathOS logs, or links from friends."
          : `Compare the simulated players with your ${countWalks(walks)}, and find the mix of players that comes closest.`}
      </p>
      {walks === 0 ? (
        <button type="button" class="outlined" onClick={chooseCompanions}>
          <Plus /> Add walks
        </button>
      ) : (
        <button type="button" class="outlined" onClick={isBusy ? stopFit : startFit}>
          {!isBusy && <SlidersHorizontal />} {isBusy ? "Stop fitting" : "Score and fit"}
        </button>
      )}
      {isBusy && <progress aria-label="Fitting" value={progress.value} />}
      {error.value && (
        <p class="refusal" role="alert">
          {error.value}
        </p>
      )}
      {found && <Scores {...found} />}
      {found && (
        <p class="note">1 is a perfect match. Detours, the places off the shortest routes, matter most.</p>
      )}
      {found && <Mix {...found} />}
    </div>
  );
}

function Scores({ profile, before, after, held_out: heldOut, people }: Calibrated) {
  const row = (label: string, scores: Likeness) => (
    <tr>
      <th scope="row" class="clipped">
        {label}
      </th>
      {COLUMNS.map(([key]) => (
        <td key={key}>{scores[key]?.toFixed(2) ?? "–"}</td>
      ))}
    </tr>
  );
  return (
    <table aria-label="Likeness to people">
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">Players</span>
          </th>
          {COLUMNS.map(([key, label, meaning]) => (
            <th key={key} scope="col" title={meaning}>
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {row(sentenceCase(profile), before)}
        {row("Fitted", after)}
      </tbody>
      {heldOut && people && (
        <tbody>
          <tr>
            <th scope="rowgroup" colSpan={4}>
              Fitted to half the walks, scored on the rest
            </th>
          </tr>
          {row(sentenceCase(profile), heldOut.before)}
          {row("Fitted", heldOut.after)}
          {row("Other people", people)}
        </tbody>
      )}
    </table>
  );
}

function Mix({ mix, profile, is_overfitted: isOverfitted, isAdopted }: Calibrated & { isAdopted?: boolean }) {
  const shares = Object.entries(mix).sort((a, b) => b[1] - a[1]);
  if (shares.length === 0) return <p>No mix of players did better, so there is nothing to change.</p>;
  return (
    <>
      <SelectField
        label="The map compares people with"
        value={shown.value}
        choices={[
          { value: "before", label: sentenceCase(profile) },
          { value: "after", label: "The fitted mix" },
        ]}
        onCommit={(value) => (shown.value = value === "after" ? "after" : "before")}
      />
      <h3>The fitted mix</h3>
      {isOverfitted && (
        <p class="danger">
          Fitting did worse on the walks left out, so this mix may not hold for other people.
        </p>
      )}
      <ul aria-label="The fitted mix">
        {shares.map(([name, share]) => (
          <li key={name}>
            <span class="clipped">{sentenceCase(name)}</span> {Math.round(100 * share)}%
          </li>
        ))}
      </ul>
      <button type="button" class="outlined" disabled={isAdopted} onClick={adoptFit}>
        <Check /> {isAdopted ? "This mix is in use" : "Use this mix"}
      </button>
    </>
  );
}

function Key() {
  return (
    <Ramp
      title="Players against people"
      tooltip="The share of simulated players who enter each place, less the share of people"
      colors={STOPS.map((change) => (change === 0 ? "transparent" : `rgb(${changeColor(change).join(" ")})`))}
      labels={["Fewer", "More"]}
    />
  );
}
