/** What has changed since the pinned run, and its heatmap. */
import { batch, computed, effect, signal } from "@preact/signals";
import { Pin, PinOff } from "lucide-preact";
import type { Comparison } from "../../generated/outputs.js";
import { heatKind, isHeatShown, legendInstead, revealHeat } from "../crowd/state";
import { studio } from "../engine";
import { registerActions } from "../state/actions";
import { followSession } from "../state/autosave";
import { level } from "../state/level";
import { live } from "../state/live";
import { phase, results, stale, startRun } from "../state/run";
import { showTab } from "../state/side";
import { redrawLazily } from "../view/painter";
import { ChangeLegend } from "./ChangeLegend";
import { storedPin, storePin } from "./keeping";
import { pin } from "./pin";

/** Of the run at hand with the pinned one, over the players so far. */
export const comparison = signal<Comparison>();
/** The difference heatmap stands in for the crowd's, while there is a comparison. */
export const showChange = signal(true);

export const isPinnedAsItStands = computed(() => pin.value?.level === level.value.text);

function setPin(value: typeof pin.value) {
  batch(() => {
    pin.value = value;
    comparison.value = undefined;
    showChange.value = true;
  });
}

function choosePin(value: typeof pin.value) {
  setPin(value);
  storePin();
}

async function restorePin() {
  const stored = await storedPin();
  if (!stored || pin.peek()) return;
  setPin(stored);
  // The level's first run set out without it.
  if (live.peek() && !isPinnedAsItStands.peek()) void startRun();
}

export function followPin() {
  computed(() => level.value.opened).subscribe(() => setPin(undefined));
  followSession(restorePin, () => pin.peek() && storePin());
  results.subscribe((run) => {
    // A run that began under an earlier pin says nothing about this one.
    const isCompared = run?.pin !== undefined && run.pin === pin.peek();
    comparison.value = isCompared ? (studio.comparison() ?? comparison.peek()) : undefined;
  });
  // Whoever asks for another heatmap wants to see it.
  heatKind.subscribe(() => {
    if (comparison.peek()) showChange.value = false;
  });
  effect(() => {
    const shown = showChange.value ? comparison.value : undefined;
    studio.showChange(shown !== undefined);
    legendInstead.value = shown && <ChangeLegend {...shown.floor} />;
    redrawLazily();
  });
  registerActions([
    {
      id: "pin",
      label: "Pin these results",
      icon: Pin,
      group: "playtest",
      tooltip: "Keep these results, and see what your next edits change",
      run: () => {
        const run = results.value;
        choosePin(run && { level: run.of.text, settings: run.settings });
        showTab("playtest");
      },
      isDisabled: () => !results.value || stale.value || phase.value === "baking" || isPinnedAsItStands.value,
    },
    {
      id: "unpin",
      label: "Unpin",
      icon: PinOff,
      group: "playtest",
      tooltip: "Stop comparing with the pinned run",
      run: () => choosePin(undefined),
      isDisabled: () => !pin.value,
    },
    {
      id: "show_change",
      label: "Difference heatmap",
      group: "playtest",
      tooltip: "Colour the floor that more or fewer players cross than in the pinned run",
      run: () => {
        showChange.value = !(showChange.value && isHeatShown.value);
        revealHeat();
      },
      isChecked: () => showChange.value && isHeatShown.value && comparison.value !== undefined,
      isDisabled: () => !comparison.value,
    },
  ]);
}
