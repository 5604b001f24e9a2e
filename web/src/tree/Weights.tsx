/** A profile's brain, and its weights for the branches of a behaviour tree. */
import { useMemo } from "preact/hooks";
import type { ProfileInfo } from "../../generated/outputs.js";
import { setup } from "../state/editor";
import { configure } from "../state/settings";
import { SelectField } from "../ui/choices";
import { Slider } from "../ui/Slider";

export function BrainChoice({ name, profile, follows }: ProfileInfo) {
  const trees = setup.value.trees.map((tree) => ({
    value: tree.name,
    label: `Behaviour tree: ${tree.name}`,
  }));
  const choose = (tree: string) =>
    configure({
      type: "profile",
      name,
      profile: { ...profile, tree: tree || null, weights: tree ? profile.weights : {} },
    });
  return (
    <SelectField
      label="Brain"
      value={follows ?? ""}
      choices={[{ value: "", label: "Motives" }, ...trees]}
      onCommit={choose}
    />
  );
}

export function weigh(
  { name, profile, branches }: ProfileInfo,
  branch: string,
  weight: number,
  sliding = false,
) {
  const weights = Object.fromEntries(
    branches.map(([each, own]) => [each.toLowerCase(), each === branch ? weight : own]),
  );
  configure({ type: "profile", name, profile: { ...profile, weights } }, sliding);
}

export function Weights(info: ProfileInfo) {
  const { name, branches } = info;
  // The scale must hold still while the largest is dragged.
  const most = useMemo(() => Math.max(10, ...branches.map(([, weight]) => weight)), [name]);
  return (
    <div class="sliders">
      <p class="note">
        {branches.length > 0
          ? "How likely each branch is to be drawn."
          : "Its tree has no labelled branch to weigh."}
      </p>
      {branches.map(([branch, weight]) => (
        <div key={branch} class="slider-row">
          <span class="clipped">{branch}</span>
          <Slider
            label={`${branch} weight`}
            range={[0, most]}
            step={0.5}
            value={weight}
            onSlide={(to, sliding) => weigh(info, branch, to, sliding)}
          />
          <span class="quiet">{weight}</span>
        </div>
      ))}
    </div>
  );
}
