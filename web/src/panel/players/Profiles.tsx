import { signal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { MixInfo, Profile, ProfileInfo } from "../../../generated/outputs.js";
import { setup } from "../../state/editor";
import { changeRun, configure, readSettings } from "../../state/settings";
import { BrainChoice, Weights } from "../../tree/Weights";
import { Checkbox, SelectField } from "../../ui/choices";
import { sentenceCase } from "../../ui/EntityIcon";
import { IconButton } from "../../ui/IconButton";
import { RangeRow } from "../../ui/RangeRow";
import { Slider } from "../../ui/Slider";
import { TextField } from "../../ui/TextField";
import { reportRefusal } from "../../ui/useEntry";
import { freshName } from "./names";
import { RosterButton, RosterSpread } from "./Roster";
import { traits } from "./traits";

const STEP = 0.05;

/** Shows who plays the level: one profile's ranges, a mix's shares, or a list. */
export function Profiles() {
  const { profiles, mixes, rosters } = setup.value;
  const all = [...mixes, ...profiles, ...rosters];
  const name = readSettings().profile;
  const profile = profiles.find((other) => other.name === name);
  const mix = mixes.find((other) => other.name === name);
  const roster = rosters.find((other) => other.name === name);
  const isOwn = roster !== undefined || (profile ?? mix)?.own;

  // Adding and choosing are one step of undo.
  const add = (kind: "profile" | "mix") =>
    reportRefusal(() => {
      const fresh = freshName(`My ${kind}`, all);
      const shares = mix?.shares ?? { [profile ? name : "random"]: 1 };
      if (kind === "mix") configure({ type: kind, name: fresh, shares }, true);
      else configure({ type: kind, name: fresh, profile: profile?.profile ?? roster?.spread ?? {} }, true);
      changeRun({ profile: fresh });
    });
  return (
    <>
      <SelectField
        label="Who plays"
        value={name}
        choices={all.map((one) => ({
          value: one.name,
          label: sentenceCase(one.name) + ("shares" in one ? " (a mix)" : "rows" in one ? " (a list)" : ""),
        }))}
        onCommit={(profile) => changeRun({ profile })}
      />
      {profile && <BrainChoice {...profile} />}
      {profile && (profile.follows ? <Weights {...profile} /> : <Ranges {...profile} />)}
      {mix && <Shares {...mix} />}
      {roster && <RosterSpread {...roster} />}
      {/* Below the sliders: it appears when one first moves, and must not shift them under the pointer. */}
      {isOwn && (
        <div class="named">
          <TextField
            label="Profile name"
            hidesLabel
            class="grow"
            value={name}
            onCommit={(to) => configure({ type: "rename_profile", name, to })}
          />
          <IconButton
            icon={Trash2}
            label="Delete it, or reset a built-in one"
            onClick={() => reportRefusal(() => configure({ type: "delete_profile", name }))}
          />
        </div>
      )}
      <div class="fields two">
        <button
          type="button"
          class="outlined"
          title="A kind of player of your own"
          onClick={() => add("profile")}
        >
          New profile
        </button>
        <button
          type="button"
          class="outlined"
          title="An audience of several profiles"
          onClick={() => add("mix")}
        >
          New mix
        </button>
      </div>
      <RosterButton />
    </>
  );
}

function Ranges({ name, profile }: ProfileInfo) {
  const change = (changed: Partial<Profile>, sliding = false) =>
    configure({ type: "profile", name, profile: { ...profile, ...changed } }, sliding);
  const isNarrow = traits().every(({ motive }) => profile[motive][0] === profile[motive][1]);
  // Ranges may all be closed by hand, and the sliders must not then change under the pointer.
  const wantsFixed = useMemo(() => signal(isNarrow), [name]);
  const isFixed = wantsFixed.value && isNarrow;
  const fix = (isOn: boolean) => {
    const middle = ([low, high]: [number, number]) => Math.round(50 * (low + high)) / 100;
    const closed = traits().map(({ motive }) => [motive, Array(2).fill(middle(profile[motive]))]);
    if (isOn) change(Object.fromEntries(closed));
    wantsFixed.value = isOn;
  };
  return (
    <div class="sliders">
      <p class="note">
        {isFixed ? "Every player has these motives." : "Each player's motives fall in these ranges."}
      </p>
      {traits().map(({ motive, label, tooltip }) => (
        <RangeRow
          key={motive}
          {...{ label, tooltip, isFixed }}
          value={profile[motive]}
          onSlide={(range, sliding) => change({ [motive]: range }, sliding)}
        />
      ))}
      <Checkbox label="Fixed: the same for every player" value={isFixed} onCommit={fix} />
    </div>
  );
}

function Shares({ name, shares }: MixInfo) {
  const all = new Map(Object.entries(shares));
  const total = [...all.values()].reduce((sum, share) => sum + share, 0);
  // A file may give shares on any scale. The scale must hold still while the largest one is dragged.
  const most = useMemo(() => Math.max(1, ...all.values()), [name]);
  return (
    <div class="sliders">
      <p class="note">Each profile's share of the players. Choose a profile above to see its motives.</p>
      {setup.value.profiles.map(({ name: member }) => {
        const share = all.get(member) ?? 0;
        return (
          <div key={member} class="slider-row">
            <span class="clipped">{sentenceCase(member)}</span>
            <Slider
              label={`${sentenceCase(member)} share`}
              range={[0, most]}
              step={STEP}
              value={share}
              onSlide={(to, sliding) =>
                configure({ type: "mix", name, shares: { ...shares, [member]: to } }, sliding)
              }
            />
            <span class="quiet">{Math.round((100 * share) / total)}%</span>
          </div>
        );
      })}
    </div>
  );
}
