/** The results that a link holds, which show until the run has been made again. */
import { effect, signal, untracked } from "@preact/signals";
import type { Summary } from "../../generated/outputs.js";
import { studio } from "../engine";
import { percent } from "../panel/format";
import { level } from "../state/level";
import { notify } from "../state/notices";
import { attempted, phase, results } from "../state/run";
import { readSettings } from "../state/settings";

/** They wait for a run of the level as it came. */
const unchecked = signal<{ summary: Summary; text: string }>();

/** For a level that has just been opened from this link. */
export function showStoredResults(fragment: string) {
  const [summary, of] = [studio.showLinkResults(fragment), attempted.value];
  unchecked.value = summary ? { summary, text: level.value.text } : undefined;
  if (summary && of) results.value = { settings: readSettings(), summary, of, isStored: true };
}

effect(() => {
  const [stored, run] = [unchecked.value, results.value];
  if (!stored || phase.value !== "done" || run?.of.text !== stored.text) return;
  unchecked.value = undefined;
  const describe = ({ outcomes, agents, digest }: Summary) =>
    `${percent(outcomes.finished, agents)} finished, with the digest ${digest}`;
  if (run.summary.digest === stored.summary.digest) return;
  untracked(() =>
    notify("warning", "The results differ from the link's", [
      "It was probably made by another version of Footfall, whose players behave differently. The results shown are this version's.",
      `In the link, ${describe(stored.summary)}.`,
      `Here, ${describe(run.summary)}.`,
    ]),
  );
});
