/** Opening and saving files. */
import { signal } from "@preact/signals";
import { RemoteConverter } from "../files/converter";
import { unrouted } from "../import/routes";
import { begin, keep, session } from "./autosave";
import { download } from "./download";
import { level } from "./level";
import { describe, dismiss, notify, warn, withoutFile } from "./notices";
import { isPanic } from "./recovery";

/** The file being read. It has a worker of its own, so that a bad file disturbs no run. */
export const opening = signal<{ name: string; remote: RemoteConverter }>();

export function chooseFile() {
  document.querySelector<HTMLInputElement>("#level-file")?.click();
}

/** The file becomes a new entry in the list of levels. */
export async function openFile(file: File) {
  if ((await unrouted([file])).length === 0) return;
  cancelOpening();
  const job = { name: file.name, remote: new RemoteConverter() };
  opening.value = job;
  try {
    const { level: text, warnings } = await job.remote.call("open", file);
    dismiss(() => true);
    begin(text, { stem: file.name.replace(/(\.footfall)?\.[^.]*$/i, "") });
    keep();
    warn(`Opened ${file.name}`, warnings, file.name);
  } catch (error) {
    if (isPanic(error)) throw error;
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
  download({ ...level.value, stem: session.value.stem });
}
