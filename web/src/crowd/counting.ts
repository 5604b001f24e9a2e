/** Keeps the crowd's figures and its picture in step with the run, the filter and the choices. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { CrowdMarks, Query } from "../../generated/inputs.js";
import type { CrowdReport } from "../../generated/outputs.js";
import { studio } from "../engine";
import { grouped } from "../panel/format";
import { figures as people } from "../people/state";
import { simulate } from "../sim/pool";
import { releaseTimeline, seconds, seek, setTimeline, timeline } from "../state/clock";
import { level } from "../state/level";
import { showPaths, showPlayers } from "../state/look";
import { describe, notify } from "../state/notices";
import { phase, results } from "../state/run";
import { redraw, redrawLazily } from "../view/painter";
import * as state from "./state";

/** Milliseconds of counting before the page gets a turn. */
const SLICE = 30;
/** Milliseconds that a slider must rest before workers start on its value, and between their showings. */
const REST = 200;
const REFRESH = 400;
const TICK = 0.1;
const FINISHERS = ["A tenth", "Half", "Nine tenths"];

/** Goes up whenever counting starts afresh. */
const round = signal(0);
/** Set while workers run players again. */
export const recount = signal<AbortController>();

const paths = computed(() => (showPaths.value ? state.pathStyle.value : null));
const query = computed(() =>
  JSON.stringify({
    filter: state.filter.value,
    heat: state.heatKind.value,
    tile: state.tileSize.value,
    flows: paths.value === "flows",
  } satisfies Query),
);
const marks = computed(() =>
  JSON.stringify({
    storey: state.storey.value,
    paths: state.arePathsShown.value ? paths.value : null,
    path_count: state.pathCount.value,
    circles: state.showCircles.value,
    together: state.together.value,
  } satisfies CrowdMarks),
);

export function followCrowd() {
  computed(() => level.value.opened).subscribe(() => {
    state.clearFilter();
    state.storey.value = undefined;
    state.together.value = false;
  });
  effect(() => {
    if (studio.askCrowd(query.value)) round.value = round.peek() + 1;
    void marks.value;
    untracked(() => show(redraw));
  });
  results.subscribe(() => show(redrawLazily));
  effect(() => {
    void round.value;
    if (phase.value === "baking" || phase.value === "running") return undefined;
    const controller = new AbortController();
    const timer = setTimeout(() => runAgain(controller), REST);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  });
  effect(() => {
    studio.setCrowdLook(state.heatOpacity.value, timeline.value !== undefined);
    redraw();
  });
  state.crowd.subscribe(dropLostProfiles);
  effect(holdTimeline);
  effect(() => {
    if (state.together.value) showPlayers.value = true;
  });
}

let nextSlice: ReturnType<typeof setTimeout> | undefined;

/** Reads the records that wait, a slice at a time, and then draws. */
function show(draw: () => void) {
  clearTimeout(nextSlice);
  const hasRun = results.value !== undefined && !results.value.isStored;
  for (const end = performance.now() + SLICE; hasRun && studio.readRecords(); ) {
    if (performance.now() < end) continue;
    nextSlice = setTimeout(() => show(draw));
    return;
  }
  const shown = hasRun ? studio.showCrowd(marks.value) : undefined;
  // A run that has no players yet leaves the last one's picture.
  if (hasRun && !shown) return;
  batch(() => {
    [state.crowd.value, state.heatKey.value] = shown ?? [];
  });
  draw();
}

/** Has the workers count the players who have no record. */
async function runAgain(controller: AbortController) {
  const [run, again] = [results.value, studio.toRecount()];
  if (!run || again.length === 0) return;
  let nextShowing = performance.now() + REFRESH;
  const onChunk = (chunk: Uint8Array) => {
    studio.addRecount(chunk);
    const start = performance.now();
    if (start < nextShowing) return;
    show(redrawLazily);
    nextShowing = performance.now() + Math.max(REFRESH, 6 * (performance.now() - start));
  };
  recount.value = controller;
  try {
    await simulate({ level: run.of.text, settings: run.settings, signal: controller.signal, again, onChunk });
  } catch (error) {
    if (!controller.signal.aborted) notify("error", "Not every player could be counted", [describe(error)]);
  }
  if (recount.value === controller) recount.value = undefined;
  show(redraw);
}

/** A filter for a profile that no longer plays would hide everyone. */
function dropLostProfiles(report?: CrowdReport) {
  const { profiles = [] } = state.filter.value;
  const kept = profiles.filter((name) => report?.profiles.includes(name) ?? true);
  if (kept.length < profiles.length) state.changeFilter({ profiles: kept });
}

function holdTimeline() {
  const report = state.together.value ? state.crowd.value : undefined;
  if (!report) return releaseTimeline("crowd");
  const { recorded, longest, summary, finish_times: times } = report;
  const count = grouped(recorded);
  const marks = (times?.percentiles ?? []).map((seconds, at) => ({
    seconds,
    label: `${FINISHERS[at]} of the finishers are done`,
  }));
  setTimeline({
    owner: "crowd",
    label: recorded < summary.agents ? `The first ${count}` : `${count} player${recorded === 1 ? "" : "s"}`,
    length: people.value.walks.reduce(
      (most, walk) => (walk.hidden ? most : Math.max(most, walk.seconds)),
      longest,
    ),
    step: TICK,
    marks: marks.filter((mark) => mark.seconds <= longest),
    onClose: () => {
      state.together.value = false;
    },
  });
  seek(Math.max(seconds.peek(), state.filter.peek().time?.[0] ?? 0));
}
