import { RotateCcw } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { JumpPlatform, JumpReport } from "../../../generated/outputs.js";
import { flyTo } from "../../findings/flight";
import { duration, grouped } from "../../panel/format";
import { attempt, setup } from "../../state/editor";
import { openStarter, STARTERS } from "../../state/library";
import { Checkbox } from "../../ui/choices";
import { NumberField } from "../../ui/NumberField";
import { NoSolution, SolverControls } from "../SolverControls";
import { CROWD, isTogether, replay, showSolutions, solved } from "./showing";
import { chosen, type Solved, solver } from "./solving";
import "./jump.css";

const MOST_LISTED = 30;
const FINISHES: Record<JumpReport["finish"], string | undefined> = {
  exit: undefined,
  mandatory_goals: "There is no exit, so a way ends at the last key item.",
  right_end: "There is no exit, so a way ends at the level's right end.",
};

const metres = (length: number) => `${Number(length.toFixed(1))}\u00a0m`;

export function JumpPanel() {
  useEffect(showSolutions, []);
  if (setup.value.player.view !== "side") return <NotSideLevel />;
  const result = solved.value;
  return (
    <div class="jump-tool">
      <JumpFields />
      <SolverControls solver={solver} />
      {result && <Findings {...result} />}
      {!result && !solver.progress.value && (
        <p class="note">
          {solver.result.value
            ? "The level has changed since it was solved."
            : "Solve finds the ways through the level, and the platforms that no jump reaches."}
        </p>
      )}
    </div>
  );
}

function NotSideLevel() {
  const starters = STARTERS.filter(({ id }) => id === "cliffs" || id === "side");
  return (
    <div class="jump-tool">
      <p class="note">
        Jumps are solved on a side level. Choose the side view for the body under Players, or begin with one
        of these.
      </p>
      {starters.map((starter) => (
        <button key={starter.id} type="button" class="outlined" onClick={() => openStarter(starter)}>
          {starter.label}
        </button>
      ))}
    </div>
  );
}

function JumpFields() {
  const { player } = setup.value;
  const field = (key: "jump_height" | "air_jumps" | "speed" | "gravity") => ({
    value: player[key],
    onCommit: (value: number) =>
      attempt({ type: "configure", setting: { type: "player", player: { ...player, [key]: value } } }),
  });
  return (
    <div class="fields two">
      <NumberField label="Jump height" unit="m" step={0.25} {...field("jump_height")} />
      <NumberField label="Air jumps" isWhole {...field("air_jumps")} />
      <NumberField label="Speed" unit="m/s" step={0.5} {...field("speed")} />
      <NumberField label="Gravity" unit="m/s²" {...field("gravity")} />
    </div>
  );
}

function Findings(result: Solved) {
  const { report } = result;
  const [gap, ledge] = [report.gap, report.ledge].map((lengths) => lengths.map(metres));
  return (
    <section aria-label="Solutions" aria-live="polite">
      <NoSolution verdict={report.verdict}>
        {report.is_solvable ? "A way exists. Raise the budget, or try A*." : undefined}
      </NoSolution>
      {report.found > 0 && <Ways {...result} />}
      <Platforms {...report} />
      <p class="note">
        {FINISHES[report.finish]} A jump clears a gap of {gap?.[0]} or a ledge of {ledge?.[0]}
        {gap?.[0] !== gap?.[1] && `; with air jumps, ${gap?.[1]} or ${ledge?.[1]}`}. The search decides every{" "}
        {report.resolution_seconds} s, and at every edge.
      </p>
    </section>
  );
}

function Ways({ report, ways }: Solved) {
  const way = ways[chosen.value];
  const choose = (place: number) => {
    if (!Number.isInteger(place) || place < 1 || place > ways.length)
      throw new Error(`needs a whole number from 1 to ${grouped(ways.length)}`);
    chosen.value = place - 1;
    replay();
  };
  return (
    <>
      <h3>It can be beaten in {duration(report.best_seconds ?? 0)}</h3>
      {report.paths > 1 && (
        <p class="quiet">
          {grouped(report.found)} of {grouped(report.paths)} searches found a way. Half take{" "}
          {duration(report.median_seconds ?? 0)} or less.
        </p>
      )}
      <div class="jump-replay">
        {ways.length > 1 && (
          <NumberField
            label="Solution"
            tooltip="From the fastest to the slowest"
            isWhole
            value={chosen.value + 1}
            onCommit={choose}
          />
        )}
        <span class="quiet">
          {way && `${duration(way.seconds)}, ${way.jumps} ${way.jumps === 1 ? "jump" : "jumps"}`}
        </span>
        <button type="button" class="outlined" onClick={replay}>
          <RotateCcw /> Show again
        </button>
      </div>
      {ways.length > 1 && (
        <Checkbox
          label={`${Math.min(ways.length, CROWD)} solutions at once`}
          value={isTogether.value}
          onCommit={(isOn) => {
            isTogether.value = isOn;
            replay();
          }}
        />
      )}
    </>
  );
}

function Platforms({ unreachable, platforms, is_survey_complete: isComplete }: JumpReport) {
  if (unreachable.length === 0) return <h3>Every platform can be reached</h3>;
  const show = ({ from, to }: JumpPlatform) => flyTo([from, to].map((at) => ({ at, radius: 6 })));
  return (
    <>
      <h3>
        {isComplete ? "Out of reach" : "Not reached within the budget"}: {grouped(unreachable.length)} of{" "}
        {grouped(platforms)} platforms
      </h3>
      <ul class="jump-platforms" aria-label="Platforms out of reach">
        {unreachable.slice(0, MOST_LISTED).map((platform) => (
          <li key={`${platform.from} ${platform.to}`}>
            <button type="button" onClick={() => show(platform)}>
              <span class="clipped">{platform.name || "Platform"}</span>
              <span class="quiet">
                {metres(platform.from[0])} along, {metres(platform.from[1])} up
              </span>
            </button>
          </li>
        ))}
      </ul>
      {unreachable.length > MOST_LISTED && <p class="quiet">The view marks the rest.</p>}
    </>
  );
}
