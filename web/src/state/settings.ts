/** The settings of the level as a whole, the run's among them. They are edits like any other. */
import type { Setting } from "../../generated/inputs.js";
import type { Settings } from "../../generated/outputs.js";
import { studio } from "../engine";
import { attempt, setup } from "./editor";

/** Throws a refusal, for a field to show. */
export function configure(setting: Setting, sliding = false) {
  attempt({ type: "configure", setting, sliding });
}

/** The level's own run settings over the defaults. A component that calls this follows them. */
export function readSettings(): Settings {
  void setup.value;
  return studio.settings("{}");
}

export function changeRun(change: Partial<Settings>) {
  // Checked alone first, for a message that speaks of the value and not of a command.
  studio.settings(JSON.stringify(change));
  configure({ type: "run", run: { ...setup.value.run, ...change } });
}
