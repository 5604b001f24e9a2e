/** The recorded walks of the level at hand. Rust holds them; this follows and changes them. */

import { computed, effect, signal } from "@preact/signals";
import type { PersonWalk } from "../../generated/inputs.js";
import type { HeatKey } from "../../generated/outputs.js";
import { studio } from "../engine";
import { grouped } from "../panel/format";
import { followSession, keep, session } from "../state/autosave";
import { timeline } from "../state/clock";
import { level } from "../state/level";
import { describe, dismiss, notify } from "../state/notices";
import { peopleStore } from "../store/beside";
import { redraw } from "../view/painter";

/** The name of the walk last made in play mode, as in Rust. */
export const OWN_NAME = "You";
const REMOVED = "Walks were removed";

const revision = signal(0);
export const showsPaths = signal(true);
export const showsHeat = signal(false);
/** The walk under the pointer or the focus in the list. */
export const singledOut = signal<string>();

export const figures = computed(() => {
  void [revision.value, level.value];
  return studio.peopleFigures();
});
/** The key to their heat, while that stands in for the simulated players'. */
export const heatKey = signal<HeatKey | null>(null);

/** What is stored must be read before it is written over. */
let storage: "reading" | "ready" | "unreadable" = "ready";

/** Adds walks to the level at hand. What they lack is worked out from the level. Throws if they will not do. */
export function addWalks(walks: PersonWalk[]) {
  const outcome = studio.addWalks(JSON.stringify(walks));
  if (outcome.added > 0) gained();
  return outcome;
}

/** As `addWalks`, for what a worker has read and settled. Gives how many were new. */
export function addPeople(text: string) {
  const added = studio.addPeople(text);
  if (added > 0) gained();
  return added;
}

/** Gives what `addPeople` would put back. */
export function removeWalks(names: string[]) {
  const removed = studio.removeWalks(names);
  singledOut.value = undefined;
  peopleChanged();
  return removed;
}

/** Undo is the level's, so a notice offers the way back. */
export function removeWithOffer(names: string[]) {
  const removed = removeWalks(names);
  const run = () => {
    dismiss(({ title }) => title === REMOVED);
    addPeople(removed);
  };
  notify(
    "warning",
    REMOVED,
    [names.length === 1 ? names.join() : countWalks(names.length)],
    [{ label: "Put back", run }],
  );
}

export function hideExactly(names: string[]) {
  studio.hideWalks(names);
  peopleChanged();
}

export function renameWalk(name: string, to: string) {
  studio.renameWalk(name, to);
  gained();
}

export const countWalks = (count: number) => (count === 1 ? "1 walk" : `${grouped(count)} walks`);

export function peopleChanged() {
  revision.value = revision.peek() + 1;
  store();
}

/** A starter joins the stored levels, so that its walks have somewhere to stay. */
function gained() {
  if (!session.peek().id) keep();
  peopleChanged();
}

function store() {
  const { id } = session.peek();
  if (!id || storage !== "ready") return;
  peopleStore
    .write(id, figures.peek().walks.length > 0 ? studio.peopleText() : undefined)
    .catch((error) =>
      notify("warning", "The walks are not stored", [
        "They will be gone after a reload. Export them to keep them.",
        describe(error),
      ]),
    );
}

async function restore() {
  const { id, writer } = session.peek();
  const isAtHand = () => session.peek().writer === writer;
  dismiss(({ title }) => title === REMOVED);
  storage = id ? "reading" : "ready";
  revision.value = revision.peek() + 1;
  if (!id) return;
  // If storage is blocked, the levels' own warning says so.
  const text = await peopleStore.read(id).catch(() => undefined);
  if (!isAtHand()) return;
  const hasNewer = figures.peek().walks.length > 0;
  try {
    if (text) studio.addPeople(text);
    storage = "ready";
  } catch (error) {
    storage = "unreadable";
    notify("warning", "This level's stored walks could not be read", [describe(error)]);
  }
  revision.value = revision.peek() + 1;
  if (hasNewer) store();
}

export function followPeople() {
  followSession(restore, () => figures.peek().walks.length > 0 && store());
  effect(() => {
    void revision.value;
    heatKey.value = studio.drawPeople(showsPaths.value, showsHeat.value && figures.peek().shown > 0);
    redraw();
  });
  effect(() => {
    void revision.value;
    studio.singleOutWalk(singledOut.value ?? (showsPaths.value ? undefined : ""));
    redraw();
  });
  effect(() => studio.timePeople(timeline.value !== undefined));
}
