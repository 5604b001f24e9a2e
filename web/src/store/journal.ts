/** Drafts in localStorage. A page that is closing cannot wait for IndexedDB; the next one stores them. */
import { type Draft, FORMAT } from "./records";
import { Slot } from "./slot";

const slotOf = ({ writer }: Draft) => new Slot<Draft>("localStorage", `draft.${writer}`);

/** False if the browser refused. */
export const writeJournal = (draft: Draft) => slotOf(draft).write(draft);

/** Oldest first. */
export function readJournal() {
  return Slot.startingWith<Draft>("localStorage", "draft.")
    .flatMap((slot) => slot.read() ?? [])
    .filter(({ format, text }) => format === FORMAT && typeof text === "string")
    .sort((first, second) => first.time - second.time);
}

/** For a draft that is stored. A later one by the same writer stays. */
export function clearJournal(draft: Draft) {
  const slot = slotOf(draft);
  if ((slot.read()?.serial ?? Number.POSITIVE_INFINITY) <= draft.serial) slot.write(undefined);
}
