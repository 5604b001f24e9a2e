/** The run at hand, and its results so far. */
import { batch, computed, signal } from "@preact/signals";
import type { Facts, Settings, Summary } from "../../generated/outputs.js";
import { type Pin, pinBeside } from "../compare/pin";
import { studio } from "../engine";
import { simulate } from "../sim/pool";
import { Refusal } from "../worker/remote";
import { panel } from "./editor";
import { levelText } from "./level";
import { describe, dismiss, notify, warn } from "./notices";
import { readSettings } from "./settings";

const FAILED = "The run could not finish";
const WARNINGS = "About this level";
/** Milliseconds between showings of partial results, at the least. */
const REFRESH = 200;
/** Old results stay until this many players can replace them, or for this many milliseconds. */
const ENOUGH_PLAYERS = 100;
const LONGEST_WAIT = 1000;
const LACKS = {
  floor: "Draw a room or a floor, and players will walk it",
  start: "Place a start, and players will set out from it",
};

/** A state of the level: its text, and the editor's revision, by which a drag in progress is known. */
interface Draft {
  text: string;
  revision: number;
}

export const phase = signal<"baking" | "running" | "done" | "cancelled" | "failed">("baking");
/** Why the level cannot be run yet. It is no error: every level begins so. */
export const obstacle = signal<string>();
/** Of every player, whatever the filter. Stored ones came in a link, and stay until the run has ended. */
export const results = signal<{
  settings: Settings;
  summary: Summary;
  of: Draft;
  isStored?: boolean;
  pin?: Pin;
}>();
/** What the last run was started on. */
export const attempted = signal<Draft>();
/** The run at hand has shown results, or has ended. */
export const hasAnswered = signal(false);

export function isCurrent({ text, revision }: Draft) {
  return panel.value.pending ? revision === panel.value.revision : text === levelText.value;
}

/** The results are of an earlier state of the level. */
export const stale = computed(() => results.value !== undefined && !isCurrent(results.value.of));

/** The results are of a whole run on the level as it stands. */
export const isComplete = computed(() => phase.value === "done" && !stale.value);

/** Holds no running count, which a screen reader would read out again and again. */
export const runStatus = computed(() => {
  if (phase.value === "done" && stale.value) return "The level has changed since the last run";
  return {
    baking: "Preparing the level…",
    running: "Simulating…",
    done: `${results.value?.summary.agents} players simulated`,
    cancelled: "Cancelled",
    failed: obstacle.value ?? "Stopped",
  }[phase.value];
});

let controller: AbortController | undefined;
/** Warnings are told once, not at every run. */
let told = "";

export function cancelRun() {
  controller?.abort();
}

/** For when the level is replaced, or cannot be run. */
export function forgetRun(reason?: string) {
  cancelRun();
  controller = undefined;
  studio.clearResults();
  tell([]);
  batch(() => {
    results.value = undefined;
    obstacle.value = reason;
    phase.value = "failed";
    hasAnswered.value = true;
  });
}

/** Runs the level as it stands, also in the middle of a drag. */
export async function startRun() {
  dismiss(({ title }) => title === FAILED);
  const { pending, revision } = panel.value;
  const draft = { text: pending ? studio.levelText() : levelText.value, revision };
  attempted.value = draft;
  const lack = studio.lack();
  if (lack) return forgetRun(LACKS[lack]);

  cancelRun();
  const own = new AbortController();
  controller = own;
  batch(() => {
    phase.value = "baking";
    obstacle.value = undefined;
    hasAnswered.value = false;
  });
  const settings = readSettings();
  const pin = pinBeside(draft.text);
  let received = 0;
  let nextShowing = 0;

  const show = () => {
    const start = performance.now();
    const summary = received > 0 && studio.summary();
    // The crowd is counted and drawn in answer to this.
    if (summary) results.value = { settings, summary, of: draft, pin };
    hasAnswered.value = true;
    // A huge heatmap is shown less often, so that the page stays quick.
    nextShowing = performance.now() + Math.max(REFRESH, 6 * (performance.now() - start));
  };
  const onBaked = (facts: Facts) => {
    studio.beginRun(JSON.stringify(facts), JSON.stringify(settings));
    phase.value = "running";
    nextShowing = results.value ? performance.now() + LONGEST_WAIT : 0;
    if (!pending) tell(facts.warnings);
  };
  const onChunk = (chunk: Uint8Array, count: number) => {
    studio.addChunk(chunk);
    const isNowEnough = received < ENOUGH_PLAYERS && received + count >= ENOUGH_PLAYERS;
    received += count;
    if (results.value?.isStored && !stale.value) return;
    if (isNowEnough || performance.now() >= nextShowing) show();
  };

  let ending: typeof phase.value = "done";
  try {
    await simulate({ level: draft.text, settings, pin, signal: own.signal, onBaked, onChunk });
  } catch (error) {
    ending = own.signal.aborted ? "cancelled" : "failed";
    if (ending === "failed" && error instanceof Refusal) return forgetRun(`No run yet: ${error.message}`);
    if (ending === "failed") notify("error", FAILED, [describe(error)]);
  }
  if (controller !== own) return;
  batch(() => {
    show();
    phase.value = ending;
  });
}

function tell(warnings: Facts["warnings"]) {
  const text = JSON.stringify(warnings);
  if (text === told) return;
  told = text;
  dismiss(({ title }) => title === WARNINGS);
  warn(WARNINGS, warnings);
}
