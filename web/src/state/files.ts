/** Opening and saving. */
import { batch, signal } from "@preact/signals";
import { Remote } from "../sim/remote";
import { level, showLevel } from "./level";
import { slice } from "./look";
import { describe, dismiss, notify, warn, withoutFile } from "./notices";
import { forgetRun, startRun } from "./run";

/** The file being read. It has a worker of its own, so that a bad file disturbs no run. */
export const opening = signal<{ name: string; remote: Remote }>();

export async function openFile(file: File) {
  cancelOpening();
  const job = { name: file.name, remote: new Remote() };
  opening.value = job;
  try {
    const { level: text, warnings } = await job.remote.call("open", file);
    batch(() => {
      showLevel(text, file.name.replace(/(\.footfall)?\.[^.]*$/i, "") || "level");
      slice.value = undefined;
      forgetRun();
      dismiss(() => true);
      warn(`Opened ${file.name}`, warnings, file.name);
      void startRun();
    });
  } catch (error) {
    if (opening.value === job)
      notify("error", `Could not open ${file.name}`, [withoutFile(describe(error), file.name)]);
  } finally {
    if (opening.value === job) cancelOpening();
  }
}

export function cancelOpening() {
  opening.value?.remote.stop("it was cancelled");
  opening.value = undefined;
}

export function saveFile() {
  const { text, stem } = level.value;
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${stem}.footfall.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
