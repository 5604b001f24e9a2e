/** The run at hand, and its results so far. */
import { batch, signal } from "@preact/signals";
import type { Facts, Settings, Summary } from "../../generated/outputs.js";
import { studio } from "../engine";
import { simulate } from "../sim/pool";
import { level } from "./level";
import { describe, dismiss, notify, warn } from "./notices";
import { readSettings } from "./settings";

const FAILED = "The run could not finish";
const BAD_SETTINGS = "Check the settings";
/** Milliseconds between showings of partial results, at the least. */
const REFRESH = 200;

export const phase = signal<"baking" | "running" | "done" | "cancelled" | "failed">("baking");
export const results = signal<{ settings: Settings; summary: Summary }>();
/** The results are of an earlier state of the level. */
export const stale = signal(false);

let controller: AbortController | undefined;
/** A level's warnings are told once, not at every run. */
let warnedAbout = "";

export function cancelRun() {
  controller?.abort();
}

/** For when the level is replaced. */
export function forgetRun() {
  cancelRun();
  controller = undefined;
  results.value = undefined;
  phase.value = "failed";
}

export async function startRun() {
  dismiss(({ title }) => title === FAILED || title === BAD_SETTINGS);
  let settings: Settings;
  try {
    settings = readSettings();
  } catch (error) {
    return notify("error", BAD_SETTINGS, [describe(error)]);
  }

  cancelRun();
  const own = new AbortController();
  controller = own;
  phase.value = "baking";
  const { text } = level.value;
  let hasBegun = false;
  let nextShowing = 0;

  const show = () => {
    if (!hasBegun) return;
    const start = performance.now();
    const summary = studio.showResults();
    if (summary) results.value = { settings, summary };
    // A huge heatmap is shown less often, so that the page stays quick.
    nextShowing = performance.now() + Math.max(REFRESH, 6 * (performance.now() - start));
  };
  const onBaked = (facts: Facts) => {
    hasBegun = true;
    studio.beginRun(JSON.stringify(facts), JSON.stringify(settings));
    phase.value = "running";
    if (warnedAbout !== text) warn("About this level", facts.warnings);
    warnedAbout = text;
  };
  const onChunk = (chunk: Uint8Array) => {
    studio.addChunk(chunk);
    if (performance.now() >= nextShowing) show();
  };

  const ending = await simulate({ level: text, settings, signal: own.signal, onBaked, onChunk }).then(
    () => "done" as const,
    (error) => {
      if (own.signal.aborted) return "cancelled" as const;
      notify("error", FAILED, [describe(error)]);
      return "failed" as const;
    },
  );
  if (controller !== own) return;
  batch(() => {
    show();
    phase.value = ending;
  });
}
