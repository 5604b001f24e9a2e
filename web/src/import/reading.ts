/** The worker that reads levels. It is their own, so that a bad file disturbs no run. */
import { signal } from "@preact/signals";
import { Extras } from "../extras/extras";
import { describe, dismiss, notify, withoutFile } from "../state/notices";
import { isPanic } from "../state/recovery";

/** Milliseconds that the worker waits for the next choice, before it gives its memory back. */
const LINGER = 20_000;

/** The file being read. */
export const opening = signal<{ name: string }>();

let remote: Extras | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Takes the place of any reading under way, and reports a failure. */
export async function withConverter<Result>(name: string, work: (remote: Extras) => Promise<Result>) {
  if (opening.value) cancelOpening();
  clearTimeout(timer);
  if (!remote?.isAlive) remote = new Extras();
  const [job, title] = [{ name }, `Could not open ${name}`];
  opening.value = job;
  dismiss((notice) => notice.title === title);
  try {
    return await work(remote);
  } catch (error) {
    if (isPanic(error)) throw error;
    if (opening.value === job) notify("error", title, [withoutFile(describe(error), name)]);
    return undefined;
  } finally {
    if (opening.value === job) {
      opening.value = undefined;
      timer = setTimeout(cancelOpening, LINGER);
    }
  }
}

export function cancelOpening() {
  remote?.stop("it was cancelled");
  opening.value = undefined;
}
