/** All levels as this tab knows them: those stored, and drafts that wait in memory until they can be. */
import { batch, computed, signal } from "@preact/signals";
import { erase, readEntries, readText, writeDraft } from "./database";
import { clearJournal, readJournal, writeJournal } from "./journal";
import { type Draft, type Entry, isExpired, keyOf, type Revision, versionOf } from "./records";

/** Milliseconds from an edit to its storing, and from a failure to the next try. */
const DELAY = 500;
const RETRY = 5000;

const stored = signal<Entry[]>([]);
/** Oldest first, and one for each writer. */
export const drafts = signal<Draft[]>([]);
/** Why storing last failed, until it works again. */
export const fault = signal<"full" | "blocked">();
/** The last draft that became a copy, and the copy's id. */
export const fork = signal<{ draft: Draft; id: string }>();

/** Last edited first, with the deleted ones. */
export const entries = computed(() => {
  const all = new Map(stored.value.map((entry) => [entry.id, entry]));
  for (const draft of drafts.value) {
    const { format, id, name, stem } = draft;
    const old = all.get(id);
    const earlier = old?.versions.filter((version) => keyOf(version) !== keyOf(draft)) ?? [];
    all.set(id, { format, id, name, stem, forked: old?.forked, versions: [versionOf(draft), ...earlier] });
  }
  return [...all.values()].sort((first, second) => second.versions[0].time - first.versions[0].time);
});

const otherTabs = new BroadcastChannel("footfall");
let timer: ReturnType<typeof setTimeout> | undefined;
let retryTimer: typeof timer;
let flushing = Promise.resolve();

export async function loadShelf() {
  otherTabs.onmessage = refresh;
  drafts.value = readJournal();
  await (drafts.value.length > 0 ? flush() : refresh());
  for (const { id } of stored.value.filter(isExpired)) await alter(() => erase(id));
}

export async function textOf(revision: Revision) {
  return drafts.value.find((draft) => keyOf(draft) === keyOf(revision))?.text ?? readText(revision);
}

export function put(draft: Draft) {
  drafts.value = [...drafts.value.filter(({ writer }) => writer !== draft.writer), draft];
  // Not put off by further edits, so that steady work is stored too.
  timer ??= setTimeout(flush, DELAY);
}

/** Tries to store every draft now. It never rejects: see `fault`. */
export function flush() {
  clearTimeout(timer);
  timer = undefined;
  flushing = flushing.then(storeDrafts);
  return flushing;
}

/** For a page that may be gone in a moment. Gives the drafts that would be lost with it. */
export function secure() {
  const atRisk = drafts.value.filter((draft) => !writeJournal(draft));
  void flush();
  return atRisk;
}

/** Changes the database in some other way than by a draft. */
export async function alter(work: () => Promise<void>) {
  await work().catch(fail);
  otherTabs.postMessage(null);
  await refresh();
}

async function storeDrafts() {
  if (drafts.value.length === 0) return;
  let hasFailed = false;
  for (const draft of drafts.value) {
    try {
      const id = await writeDraft(draft);
      const all = await readEntries();
      clearJournal(draft);
      batch(() => {
        stored.value = all;
        drafts.value = drafts.value
          .filter((other) => other !== draft)
          .map((other) => (other.writer === draft.writer ? { ...other, id } : other));
        if (id !== draft.id) fork.value = { draft, id };
      });
      otherTabs.postMessage(null);
    } catch (error) {
      // A smaller level further on may still fit.
      hasFailed = true;
      writeJournal(draft);
      fail(error);
    }
  }
  clearTimeout(retryTimer);
  if (hasFailed) retryTimer = setTimeout(flush, RETRY);
  else fault.value = undefined;
}

async function refresh() {
  try {
    stored.value = await readEntries();
  } catch (error) {
    fail(error);
  }
}

function fail(error: unknown) {
  fault.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
}
