import { useRef } from "preact/hooks";
import type { RosterInfo } from "../../../generated/outputs.js";
import { Extras } from "../../extras/extras";
import { setup } from "../../state/editor";
import { describe, dismiss, notify, warn } from "../../state/notices";
import { isPanic } from "../../state/recovery";
import { changeRun, configure } from "../../state/settings";
import { grouped } from "../format";
import { freshName } from "./names";
import { traits } from "./traits";

const FAILED = "Could not read the players in";

/** Stores a CSV's rows in the level as a list of players, and makes them the ones who play. */
export async function loadRoster(file: File) {
  const remote = new Extras();
  try {
    const { players, warnings } = await remote.call("readPlayers", file);
    const { profiles, mixes, rosters, motives } = setup.value;
    const stem = file.name.replace(/\.[^.]*$/, "").trim() || "My list";
    // The same file again replaces its list.
    const name = rosters.some((roster) => roster.name === stem)
      ? stem
      : freshName(stem, [...profiles, ...mixes, ...rosters]);
    const rows = players.map(({ motives: values, experience }) => ({
      ...Object.fromEntries(motives.map(({ motive }, at) => [motive, values[at]])),
      experience,
    }));
    // Adding and choosing are one step of undo.
    configure({ type: "roster", name, players: rows }, true);
    changeRun({ profile: name });
    dismiss(({ title }) => title.startsWith(FAILED));
    warn(`Read the players in ${file.name}`, warnings);
  } catch (error) {
    if (isPanic(error)) throw error;
    notify("error", `${FAILED} ${file.name}`, [describe(error)]);
  } finally {
    remote.stop("its work was done");
  }
}

export function RosterButton() {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const file = currentTarget.files?.[0];
    currentTarget.value = "";
    if (file) void loadRoster(file);
  };
  return (
    <>
      <button
        type="button"
        class="outlined"
        title="A table with a row for each player, and a column for each motive and for experience"
        onClick={() => input.current?.click()}
      >
        Players from a CSV…
      </button>
      <input ref={input} type="file" accept=".csv,.tsv,.txt" hidden onChange={onChange} />
    </>
  );
}

export function RosterSpread({ rows, spread }: RosterInfo) {
  return (
    <div class="sliders">
      <p class="note">
        A list of {grouped(rows)}. Players take its rows in turn, and begin again after the last. Its motives
        span:
      </p>
      {traits().map(({ motive, label }) => {
        const [low, high] = spread[motive];
        return (
          <div key={motive} class="slider-row">
            <span>{label}</span>
            <div class="span" style={{ "--low": low, "--high": high }} />
            <span class="quiet">
              {Math.round(100 * low)}–{Math.round(100 * high)}
            </span>
          </div>
        );
      })}
    </div>
  );
}
