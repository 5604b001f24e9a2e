/** Changes to the player, and the walk that they give beside its own. */
import { useSignal } from "@preact/signals";
import type { Changes } from "../../generated/inputs.js";
import type { Story, Traits } from "../../generated/outputs.js";
import { duration } from "../panel/format";
import { freshName } from "../panel/players/names";
import { setup } from "../state/editor";
import { changeRun, configure } from "../state/settings";
import { tip } from "../tools/Tooltip";
import { sentenceCase } from "../ui/EntityIcon";
import { Slider } from "../ui/Slider";
import { reportRefusal } from "../ui/useEntry";
import { changes, stories, watched } from "./state";

type Sense = Exclude<keyof Changes, "motives">;

const SENSES: [Sense, label: string, unit: string, range: [number, number], meaning: string][] = [
  ["fov", "View angle", "°", [10, 360], "How wide the player's view is"],
  ["sight", "View range", " m", [1, 100], "How far the player sees"],
  ["capacity", "Keeps in mind", "", [0, 12], "How many things out of view its short-term memory holds"],
  ["forget_seconds", "Forgets after", " s", [1, 120], "How long a thing out of view is remembered"],
];
const FIGURES: [label: string, read: (story: Story) => string | number][] = [
  ["Ending", ({ outcome }) => sentenceCase(outcome)],
  ["Time", ({ seconds }) => duration(seconds)],
  ["Walked", ({ metres }) => `${Math.round(metres)} m`],
  ["Saw, visited", ({ seen, visits }) => `${seen}, ${visits.length}`],
];

function change(more: Changes) {
  changes.value = { ...changes.value, ...more };
}

export function WhatIf() {
  if (!stories.value) return null;
  const { own, changed } = stories.value;
  const motives = changes.value?.motives ?? {};
  return (
    <div class="what-if">
      <table aria-label="The two walks">
        <thead>
          <tr>
            <td />
            <th scope="col" class="own">
              As it is
            </th>
            <th scope="col" class="changed">
              What if
            </th>
          </tr>
        </thead>
        <tbody>
          {FIGURES.map(([label, read]) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td>{read(own)}</td>
              <td>{changed ? read(changed) : "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {(own.tree ? [] : setup.value.motives).map(({ motive, label, tooltip }, place) => {
        const value = motives[motive] ?? own.traits.motives[place] ?? 0;
        return (
          <Row
            key={motive}
            {...{ label, meaning: tooltip, unit: "", range: [0, 100], isChanged: motive in motives }}
            value={100 * value}
            onSlide={(to) => change({ motives: { ...motives, [motive]: to / 100 } })}
          />
        );
      })}
      {SENSES.map(([sense, label, unit, [least, most], meaning]) => {
        const [usual, given] = [own.traits[sense], changes.value?.[sense] ?? undefined];
        return (
          usual !== null && (
            <Row
              key={sense}
              {...{ label, meaning, unit, isChanged: given !== undefined }}
              range={[Math.min(least, Math.ceil(usual)), Math.max(most, usual)]}
              value={given ?? usual}
              onSlide={(to) => change({ [sense]: to })}
            />
          )
        );
      })}
      <Buttons key={watched.value} {...(changed ?? own).traits} hasMotives={!own.tree} />
    </div>
  );
}

interface RowProps {
  label: string;
  meaning: string;
  unit: string;
  range: [number, number];
  value: number;
  isChanged: boolean;
  onSlide(value: number): void;
}

function Row({ label, meaning, unit, range, value, isChanged, onSlide }: RowProps) {
  return (
    <div class="slider-row" data-changed={isChanged}>
      <span {...tip(label, meaning)}>{label}</span>
      <Slider {...{ label, range, onSlide }} description={meaning} step={1} value={Math.round(value)} />
      <span>
        {Math.round(value)}
        {unit}
      </span>
    </div>
  );
}

function Buttons({ motives, experience, hasMotives }: Traits & { hasMotives: boolean }) {
  const kept = useSignal<string>();
  const { profiles, mixes } = setup.value;
  const name = profiles.find((profile) => profile.name === kept.value)?.name;
  const fixed = (value = 0): [number, number] => [Number(value.toFixed(2)), Number(value.toFixed(2))];
  const keep = () =>
    reportRefusal(() => {
      const name = freshName(`Like player ${watched.value}`, [...profiles, ...mixes]);
      const ranges = setup.value.motives.map(({ motive }, place) => [motive, fixed(motives[place])]);
      configure({
        type: "profile",
        name,
        profile: { ...Object.fromEntries(ranges), experience: fixed(experience) },
      });
      kept.value = name;
    });
  const reset = () => {
    changes.value = undefined;
  };
  return (
    <div class="fields two">
      <button type="button" class="outlined" disabled={!changes.value} onClick={reset}>
        Reset player
      </button>
      <button
        type="button"
        class="outlined"
        title="Add its motives to the level's profiles"
        disabled={!hasMotives}
        onClick={keep}
      >
        Keep as profile
      </button>
      {name && (
        <>
          <p class="quiet">Kept as “{name}”.</p>
          <button
            type="button"
            class="outlined"
            onClick={() => reportRefusal(() => changeRun({ profile: name }))}
          >
            Use for everyone
          </button>
        </>
      )}
    </div>
  );
}
