/** The findings of the run at hand, and the one that is looked at. */
import { computed, signal } from "@preact/signals";
import type { Finding } from "../../generated/outputs.js";
import { studio } from "../engine";
import { level } from "../state/level";
import { inPlay } from "../state/play";
import { results } from "../state/run";
import { tab } from "../state/side";
import { redraw } from "../view/painter";
import { watched } from "../watch/state";
import { flyTo } from "./flight";

/** Metres that a finding's place may shift, as more players come in, and still be the same finding. */
const DRIFT = 5;
/** More rings than this would hide the level. */
const MOST_MARKED = 60;

/** Worst first, with floods of one kind merged. Undefined until a run has shown players. */
export const findings = signal<Finding[]>();

/** As they were when they were clicked. */
const picked = signal<{ finding: Finding; member?: Finding }>();

/** The finding that is open in the list, and which of its members is. They outlast a new run. */
export const opened = computed(() => counterpart(findings.value, picked.value?.finding));
export const openedMember = computed(() => counterpart(opened.value?.members, picked.value?.member));

/** What the view marks, the one that is named first. */
export const marked = computed(() => {
  if (!opened.value || inPlay.value) return [];
  const { player } = openedMember.value ?? opened.value;
  const isItsPlayerShown = tab.value === "watch" && player && player.agent === watched.value;
  if (tab.value !== "findings" && !isItsPlayerShown) return [];
  const { members } = opened.value;
  if (openedMember.value) return [openedMember.value];
  return members.length > 0 ? members.slice(0, MOST_MARKED) : [opened.value];
});

function counterpart(list: Finding[] = [], wanted?: Finding) {
  if (!wanted) return undefined;
  const isFlood = wanted.members.length > 0;
  const away = ({ at }: Finding) => Math.hypot(...at.map((metres, axis) => metres - (wanted.at[axis] ?? 0)));
  const isSame = (finding: Finding) =>
    isFlood
      ? finding.members.length > 0 && finding.severity === wanted.severity
      : finding.entity === wanted.entity && (wanted.entity !== null || away(finding) <= DRIFT);
  return list
    .filter((finding) => finding.kind === wanted.kind && isSame(finding))
    .sort((a, b) => away(a) - away(b))[0];
}

/** Opens a finding, or one of its members, and flies there. */
export function open(finding: Finding, member?: Finding) {
  picked.value = { finding, member };
  flyTo(member ? [member] : finding.members.length > 0 ? finding.members : [finding]);
}

export function close() {
  picked.value = undefined;
}

/** Opens the finding after or before the open one, going round at the ends. */
export function openNext(by: 1 | -1) {
  const list = findings.value ?? [];
  const place = opened.value ? list.indexOf(opened.value) + by : Math.min(by, 0);
  const next = list.at(place % list.length);
  if (next) open(next);
}

export function followFindings() {
  results.subscribe((run) => {
    // A run's first player may come in late, and until then the last findings stay.
    findings.value = run && !run.isStored ? (studio.findings() ?? findings.peek()) : undefined;
  });
  computed(() => level.value.opened).subscribe(close);
  computed(() => JSON.stringify(marked.value.map(({ at, radius }) => [at, radius]))).subscribe((spots) => {
    studio.markSpots(spots);
    redraw();
  });
}
