/** Follows the level at hand, and hands each committed edit to the shelf. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { FORMAT, keyOf, type Revision, randomId } from "../store/records";
import { drafts, entries, fork, put, secure } from "../store/shelf";
import { Slot } from "../store/slot";
import { downloaded } from "./download";
import { openLevel } from "./editor";
import { level } from "./level";
import { notify } from "./notices";

/** Where a level comes from. With neither an `id` nor an edit, it is not stored. */
export interface Source {
  id?: string;
  /** The stored version that edits follow on from. */
  base?: Revision;
  stem?: string;
  starter?: string;
}

const EDITS_WORTH_ASKING = 50;

export const session = signal<Source & Revision>({ writer: "", serial: 0 });
/** So that each of several tabs comes back to its own level. */
export const lastShown = new Slot<string>("sessionStorage", "level");

export const entryAtHand = computed(() => entries.value.find(({ id }) => id === session.value.id));
export const isWaiting = computed(() => drafts.value.some(({ id }) => id === session.value.id));

/** Another tab has stored a newer version of the level at hand. */
export const isBehind = computed(() => {
  const { writer, base } = session.value;
  const newest = entryAtHand.value?.versions[0];
  return !!newest && newest.writer !== writer && keyOf(newest) !== (base && keyOf(base));
});

let seen = { opened: 0, text: "" };
let nextSource: Source = {};

/** As `openLevel`. Whatever was at hand stays on the shelf. */
export function begin(text: string, source: Source) {
  nextSource = source;
  try {
    openLevel(text, source.stem || "level");
    follow();
  } finally {
    nextSource = {};
  }
}

/** Stores the level as it is now. */
export function keep() {
  const { text, name } = level.value;
  const { id = randomId(), writer, base, stem = "" } = session.value;
  const serial = session.value.serial + 1;
  // A request for storage that the browser will not clear when space runs low. Firefox asks the user.
  if (serial === EDITS_WORTH_ASKING) void navigator.storage?.persist?.().catch(() => {});
  put({ format: FORMAT, id, name, stem, writer, serial, base, time: Date.now(), text });
  session.value = { id, writer, serial, base, stem };
}

/** For what is kept beside a level: `restore` runs when one opens, and `store` when it gets a new id. */
export function followSession(restore: () => unknown, store: () => unknown) {
  let last: { writer?: string; id?: string } = {};
  session.subscribe(({ writer, id }) => {
    const before = last;
    last = { writer, id };
    if (writer !== before.writer) restore();
    else if (id !== before.id) store();
  });
}

export function startAutosave() {
  effect(() => {
    void level.value;
    untracked(follow);
  });
  const shownId = computed(() => session.value.writer && session.value.id);
  effect(() => {
    if (shownId.value !== "") lastShown.write(shownId.value);
  });
  fork.subscribe((forked) => {
    if (!forked) return;
    if (forked.draft.writer === session.value.writer) session.value = { ...session.value, id: forked.id };
    notify("warning", "Your changes went into a copy", [
      `Another tab changed “${forked.draft.name}” first. Both are kept, under Levels.`,
    ]);
  });
  addEventListener("pagehide", secure);
  document.addEventListener("visibilitychange", () => document.hidden && secure());
  addEventListener("beforeunload", (event) => {
    if (secure().some(({ text }) => !downloaded.has(text))) event.preventDefault();
  });
}

function follow() {
  const [before, { opened, text }] = [seen, level.value];
  seen = { opened, text };
  if (opened !== before.opened) session.value = { ...nextSource, writer: randomId(), serial: 0 };
  else if (text !== before.text) keep();
}
