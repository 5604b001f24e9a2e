/** What the crowd's choices and figures are called. */
import type { Filter, HeatKind, PathStyle } from "../../generated/inputs.js";
import type { Summary } from "../../generated/outputs.js";
import { clockTime } from "../panel/format";
import { sentenceCase } from "../ui/EntityIcon";

export type Outcome = keyof Summary["outcomes"];

export const OUTCOMES: [Outcome, meaning: string][] = [
  ["finished", "Reached the exit"],
  ["timed_out", "Still playing when the time ran out"],
  ["gave_up", "Had nothing left to do or explore"],
  ["stuck", "Caught where no way leads on"],
  ["died", "Fell out of the level, or was killed"],
];

export const HEAT_KINDS: Record<HeatKind, { label: string; meaning: string }> = {
  time: { label: "Time spent", meaning: "Seconds that a player spent on a tile, on average" },
  passed: { label: "Players who passed", meaning: "The share of players who set foot on a tile" },
  seen: { label: "Floor seen", meaning: "The share of players who saw a tile" },
  ended: { label: "Where runs ended", meaning: "How many players stopped on a tile, in whatever way" },
  damage: { label: "Damage taken", meaning: "Health that a player lost on a tile, on average" },
  deaths: { label: "Where players died", meaning: "How many players died on a tile" },
};

export const PATH_STYLES: Record<PathStyle, { label: string; meaning: string }> = {
  time: { label: "By time", meaning: "The first players' paths, darker as time passes" },
  profile: { label: "By profile", meaning: "The first players' paths, in a colour for each profile" },
  flows: { label: "As flows", meaning: "Everyone's paths merged, wider where more players went" },
};

export const entriesOf = <Key extends string, Value>(record: Partial<Record<Key, Value>>) =>
  Object.entries(record) as [Key, Value][];

/** Such as `1:05`. */
export const shortTime = (seconds: number) => clockTime(seconds).replace(/\.0$/, "");

/** A time range cuts walks off, and whoever had not ended by then was still playing. */
export const outcomeLabel = (outcome: Outcome, { time }: Filter) =>
  time && outcome === "timed_out" ? "Still playing" : sentenceCase(outcome);

/** A few words for each part that is on. */
export function describeFilter({ profiles, outcomes, motives, experience, time }: Filter) {
  const ranges = Object.entries({ ...motives, ...(experience && { experience }) });
  return [
    profiles?.map(sentenceCase).join(" or "),
    outcomes?.map(sentenceCase).join(" or "),
    ...ranges.map(
      ([name, range]) => `${sentenceCase(name)} ${range.map((end) => Math.round(100 * end)).join("–")}`,
    ),
    time?.map(shortTime).join("–"),
  ].filter(Boolean);
}
