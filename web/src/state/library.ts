/** What can be done with the list of levels. None of it loses the level at hand. */
import abbey from "../../../levels/abbey.footfall.json?raw";
import arena from "../../../levels/arena.footfall.json?raw";
import blank from "../../../levels/blank.footfall.json?raw";
import cliffs from "../../../levels/cliffs.footfall.json?raw";
import empty from "../../../levels/empty.footfall.json?raw";
import gallery from "../../../levels/gallery.footfall.json?raw";
import gatehouse from "../../../levels/gatehouse.footfall.json?raw";
import house from "../../../levels/house.footfall.json?raw";
import outpost from "../../../levels/outpost.footfall.json?raw";
import side from "../../../levels/side.footfall.json?raw";
import tutorial from "../../../levels/tutorial.footfall.json?raw";
import { erase, markDeleted } from "../store/database";
import { type Entry, FORMAT, randomId, type Version } from "../store/records";
import { alter, entries, flush, put, textOf } from "../store/shelf";
import { Slot } from "../store/slot";
import { begin, keep, lastShown, session } from "./autosave";
import { download } from "./download";
import { send } from "./editor";
import { describe, dismiss, notify } from "./notices";
import { isPanic, type Restart } from "./recovery";

export const STARTERS = [
  { id: "blank", label: "Blank", about: "Bare ground to draw rooms on", text: blank },
  { id: "empty", label: "Empty floor", about: "A floor, a start and an exit", text: empty },
  { id: "abbey", label: "Abbey", about: "A cloister, a tower and a key", text: abbey },
  { id: "house", label: "Two-storey house", about: "Rooms above rooms", text: house },
  { id: "arena", label: "Arena", about: "Open ground, ramps and cover", text: arena },
  { id: "gatehouse", label: "Gatehouse", about: "A key, a ladder, a lift and a portal", text: gatehouse },
  { id: "outpost", label: "Outpost", about: "Patrols, enemies, a nest and a chest", text: outpost },
  { id: "side", label: "Side level", about: "A gap to jump, seen from the side", text: side },
  { id: "cliffs", label: "Lava cliffs", about: "A platformer with a ferry and a lift", text: cliffs },
  { id: "gallery", label: "Night gallery", about: "A guard, and three alcoves to hide in", text: gallery },
  { id: "tutorial", label: "Dungeon tutorial", about: "Crates, a fight and a chest", text: tutorial },
] as const;
const [, EMPTY, SAMPLE] = STARTERS;

/** Set only while a level opens. If it is found set, that level hung or killed the page. */
const underWay = new Slot<string>("localStorage", "opening");

export function openStarter({ id, text }: (typeof STARTERS)[number]) {
  dismiss(() => true);
  begin(text, { starter: id });
}

/** Opens the level to come back to, or on a first visit the sample. */
export async function openFirst(restart: Restart | undefined) {
  const living = entries.value.filter(({ deleted }) => !deleted);
  const wanted = lastShown.read();
  const entry = living.find(({ id }) => id === wanted) ?? living[0];
  const starter = STARTERS.find(({ id }) => id === restart?.starter);
  const hasHung = underWay.take() === entry?.id;
  if (starter || !entry) return openStarter(restart?.isRepeated ? EMPTY : (starter ?? SAMPLE));

  if (hasHung || restart?.isRepeated) refuse(entry, entry.versions[0], "Footfall failed when it last tried.");
  else if (await openEntry(entry)) return;
  begin(EMPTY.text, { starter: EMPTY.id });
}

/** An earlier `version` becomes the newest, and the one that was newest stays in the list. */
export async function openEntry(entry: Entry, version = entry.versions[0]) {
  const { id, stem, versions } = entry;
  try {
    const text = await textOf(version);
    dismiss(() => true);
    lastShown.write(id);
    underWay.write(id);
    begin(text, { id, stem, base: versions[0] });
    if (version !== versions[0]) keep();
    return true;
  } catch (error) {
    if (isPanic(error)) throw error;
    lastShown.write(session.value.id);
    refuse(entry, version, describe(error));
    return false;
  } finally {
    underWay.write(undefined);
  }
}

function refuse(entry: Entry, version: Version, why: string) {
  const lines = [why, "It is still kept, with its earlier versions, under Levels."];
  notify("error", `Could not open “${entry.name}”`, lines, [
    { label: "Download it", run: () => void downloadEntry(entry, version) },
  ]);
}

export function downloadEntry(entry: Entry, version = entry.versions[0]) {
  return reporting(`Could not download “${entry.name}”`, async () =>
    download({ ...entry, text: await textOf(version) }),
  );
}

export function renameEntry(entry: Entry, name: string) {
  if (entry.id === session.value.id) return send({ type: "configure", setting: { type: "name", name } });
  return reporting(`Could not rename “${entry.name}”`, () => putRenamed(entry, name, entry));
}

export function duplicateEntry(entry: Entry) {
  const copy = { id: randomId(), stem: "" };
  return reporting(`Could not duplicate “${entry.name}”`, () =>
    putRenamed(entry, `${entry.name} copy`, copy),
  );
}

async function putRenamed(from: Entry, name: string, { id, stem }: Pick<Entry, "id" | "stem">) {
  const [base] = from.versions;
  const text = JSON.stringify({ ...JSON.parse(await textOf(base)), name });
  put({ format: FORMAT, id, name, stem, writer: randomId(), serial: 1, base, time: Date.now(), text });
  await flush();
}

/** It moves to the deleted levels. If it was at hand, the empty floor takes its place. */
export async function deleteEntry({ id }: Entry) {
  if (id === session.value.id) openStarter(EMPTY);
  await flush();
  await alter(() => markDeleted(id, Date.now()));
}

export const putBack = ({ id }: Entry) => alter(() => markDeleted(id, undefined));

export async function eraseEntry({ id }: Entry) {
  await alter(() => erase(id));
  // There may be room now.
  await flush();
}

async function reporting(title: string, work: () => Promise<void>) {
  await work().catch((error) => notify("error", title, [describe(error)]));
}
