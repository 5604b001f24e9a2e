import { Trash2 } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { MixInfo, Profile, ProfileInfo } from "../../../generated/outputs.js";
import { setup } from "../../state/editor";
import { changeRun, configure, readSettings } from "../../state/settings";
import { tip } from "../../tools/Tooltip";
import { SelectField } from "../../ui/choices";
import { sentenceCase } from "../../ui/EntityIcon";
import { IconButton } from "../../ui/IconButton";
import { Slider } from "../../ui/Slider";
import { TextField } from "../../ui/TextField";
import { reportRefusal } from "../../ui/useEntry";
import { freshName } from "./names";

const EXPERIENCE = {
  motive: "experience",
  label: "Experience",
  tooltip: "Keeps more in mind, and for longer",
} as const;
const STEP = 0.05;

/** Shows who plays the level: one profile's ranges, or a mix's shares. */
export function Profiles() {
  const { profiles, mixes } = setup.value;
  const all = [...mixes, ...profiles];
  const name = readSettings().profile;
  const profile = profiles.find((other) => other.name === name);
  const mix = mixes.find((other) => other.name === name);
  const isOwn = (profile ?? mix)?.own;

  // Adding and choosing are one step of undo.
  const add = (kind: "profile" | "mix") =>
    reportRefusal(() => {
      const fresh = freshName(`My ${kind}`, all);
      if (kind === "mix") configure({ type: kind, name: fresh, shares: mix?.shares ?? { [name]: 1 } }, true);
      else configure({ type: kind, name: fresh, profile: profile?.profile ?? {} }, true);
      changeRun({ profile: fresh });
    });
  return (
    <>
      <SelectField
        label="Who plays"
        value={name}
        choices={all.map((one) => ({
          value: one.name,
          label: sentenceCase(one.name) + ("shares" in one ? " (a mix)" : ""),
        }))}
        onCommit={(profile) => changeRun({ profile })}
      />
      {profile && <Ranges {...profile} />}
      {mix && <Shares {...mix} />}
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
    </>
  );
}

function Ranges({ name, profile }: ProfileInfo) {
  const change = (motive: keyof Profile, range: [number, number], sliding: boolean) =>
    configure({ type: "profile", name, profile: { ...profile, [motive]: range } }, sliding);
  return (
    <div class="sliders">
      <p class="note">Each player's motives fall in these ranges.</p>
      {[...setup.value.motives, EXPERIENCE].map(({ motive, label, tooltip }) => {
        const [low, high] = profile[motive];
        const shared = { range: [0, 1] as [number, number], step: STEP, description: tooltip };
        return (
          <div key={motive} class="slider-row">
            <span {...tip(label, tooltip)}>{label}</span>
            <div class="span" style={{ "--low": low, "--high": high }}>
              <Slider
                {...shared}
                label={`${label}, lowest`}
                value={low}
                onSlide={(to, sliding) => change(motive, [to, Math.max(to, high)], sliding)}
              />
              <Slider
                {...shared}
                label={`${label}, highest`}
                value={high}
                onSlide={(to, sliding) => change(motive, [Math.min(to, low), to], sliding)}
              />
            </div>
            <span class="quiet">
              {Math.round(100 * low)}–{Math.round(100 * high)}
            </span>
          </div>
        );
      })}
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
