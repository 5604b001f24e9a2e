/** The rule file at hand. Its text is the one truth: each edit makes a new text, which is read again. */
import { batch, computed, signal } from "@preact/signals";
import SAMPLE from "../../../levels/moods/innkeeper.json?raw";
import type { Level, MoodEdit, Moods } from "../../generated/inputs.js";
import type { Mood } from "../../generated/outputs.js";
import type { Extras } from "../extras/extras";
import { saveBlob } from "../state/download";
import { attempt, levelText, listThings } from "../state/editor";
import { describe, problemText } from "../state/notices";
import { atDesk } from "./desk";
import type { moodJobs } from "./jobs";

interface Source {
  moods: Moods;
  /** For a download. */
  fileName: string;
  /** The id of the NPC in which edits are kept. */
  npc?: string;
  /** It has edits that are in no file and no level. */
  isUnsaved?: boolean;
}

export type Sheet = Source & ReturnType<typeof moodJobs.readMoodRules>;

export const sheet = signal<Sheet>();
/** The mood that is being played. */
export const mood = signal<Mood>();
/** From a key map: the keys of actions, and of modifiers, by name. */
export const keyMap = signal<[string, string][][]>([]);
export const earlier = signal<Source[]>([]);
export const message = signal<{ refusals: string[]; notes?: string[] }>();

const MOST_EARLIER = 100;

export const npcs = computed(() => {
  const { entities = [] }: Level = JSON.parse(levelText.value);
  return entities
    .filter(({ type, also, moods }) => moods || type === "npc" || also?.includes("npc"))
    .map(({ id = "", name, moods }) => ({ id, label: name || id, moods }));
});

/** A failure is shown, after `place`, and changes nothing. */
function tryAtDesk(work: (worker: Extras) => Promise<unknown>, place = "") {
  message.value = undefined;
  return atDesk(work).catch((error) => {
    message.value = { refusals: [place + describe(error)] };
  });
}

function carry(entity: string, moods: Moods | null) {
  attempt({ type: "configure", setting: { type: "moods", entity, moods } });
}

const isSame = (a?: Moods | null, b?: Moods | null) =>
  a?.rules === b?.rules && (a?.rest ?? "") === (b?.rest ?? "");

async function show(worker: Extras, source: Source, isUndoing = false) {
  const [read, before] = [await worker.call("readMoodRules", source.moods), sheet.peek()];
  const npc = npcs.peek().find(({ id }) => id === source.npc);
  if (npc && !isSame(npc.moods, source.moods)) carry(npc.id, source.moods);
  const names = (of?: typeof read) => JSON.stringify(of?.rules.affects.map(({ name }) => name));
  batch(() => {
    if (before && !isUndoing) earlier.value = [...earlier.value, before].slice(-MOST_EARLIER);
    if (names(before) !== names(read)) mood.value = read.atRest;
    sheet.value = { ...source, ...read, npc: npc?.id, isUnsaved: source.isUnsaved && !npc };
  });
}

/** Gives `change` the sheet as it is when its turn comes. */
function revise(change: (now: Sheet, worker: Extras) => Partial<Source> | Promise<Partial<Source>>) {
  return tryAtDesk(async (worker) => {
    const now = sheet.peek();
    if (now) await show(worker, { ...now, isUnsaved: true, ...(await change(now, worker)) });
  });
}

export function edit(change: MoodEdit) {
  return revise(async ({ moods, rules, rest: restIndex }, worker) => {
    let { rest } = moods;
    const isOfRest =
      "part" in change && change.part === "action" && change.name === rules.actions[restIndex ?? -1];
    if (isOfRest && change.type === "rename") rest = change.to.trim();
    if (isOfRest && change.type === "remove") rest = "";
    return { moods: { rules: await worker.call("editMoodRules", moods.rules, change), rest } };
  });
}

export const chooseRest = (rest: string) =>
  revise(({ moods, isUnsaved }) => ({ moods: { ...moods, rest }, isUnsaved }));

export const attachTo = (npc: string) => revise(() => ({ npc }));

export function detachFrom(npc: string) {
  carry(npc, null);
  const now = sheet.value;
  if (now?.npc === npc) sheet.value = { ...now, npc: undefined, isUnsaved: true };
}

export function takeBack() {
  return tryAtDesk(async (worker) => {
    const last = earlier.peek().at(-1);
    earlier.value = earlier.peek().slice(0, -1);
    if (last) await show(worker, last, true);
  });
}

export const loadSample = () =>
  tryAtDesk((worker) => show(worker, { moods: { rules: SAMPLE }, fileName: "innkeeper.json" }));

export function loadFromNpc(wanted: string) {
  const { moods, label } = npcs.peek().find(({ id }) => id === wanted) ?? {};
  if (!moods) return undefined;
  return tryAtDesk((worker) => show(worker, { moods, fileName: `${label}.json`, npc: wanted }), `${label}: `);
}

/** Takes up the rules of the selected NPC, and catches up with what happened to the level meanwhile. */
export async function arrive() {
  const [now, carriers] = [sheet.peek(), npcs.peek().filter(({ moods }) => moods)];
  const isSelected = (id: string) =>
    listThings(id, 100).rows.some(({ selected, thing }) => selected && "id" in thing && thing.id === id);
  const npc = carriers.find(({ id }) => isSelected(id)) ?? carriers.find(({ id }) => !now || id === now.npc);
  // An earlier sheet may be of another level, whose ids mean nothing here.
  earlier.value = earlier.peek().map((source) => ({ ...source, npc: undefined }));
  if (now && npc?.id === now.npc && isSame(npc?.moods, now.moods)) return;
  if (now) sheet.value = { ...now, npc: undefined };
  if (npc) await loadFromNpc(npc.id);
  if (sheet.peek()) return;
  const refusal = message.peek();
  await loadSample();
  message.value ??= refusal;
}

/** Rule files, affect vectors and key maps. Rules come first, since the others refer to them. */
export async function loadFiles(files: File[]) {
  const said = { refusals: [] as string[], notes: [] as string[] };
  const guarded = <Result>(file: File, work: (worker: Extras) => Promise<Result>) =>
    atDesk(work).catch((error) => {
      said.refusals.push(`${file.name}: ${describe(error)}`);
    });
  const read = [];
  for (const file of files) {
    const found = await guarded(file, (worker) => worker.call("readMoodFile", file));
    if (found) read.push({ file, ...found });
  }
  for (const { file, text, kind } of read.sort(
    (a, b) => Number(b.kind === "rules") - Number(a.kind === "rules"),
  )) {
    await guarded(file, async (worker) => {
      if (kind === "keys") {
        keyMap.value = await worker.call("readMoodKeys", text);
        said.notes.push(`${file.name} sets the keys under “Try it”.`);
      } else if (kind === "start") {
        const start = await worker.call("readMoodStart", sheet.peek()?.moods.rules ?? "", text);
        mood.value = start.mood;
        said.notes.push(`${file.name} is now the present mood.`, ...start.warnings.map(problemText));
      } else {
        await show(worker, { moods: { rules: text }, fileName: file.name });
      }
    });
  }
  message.value = said;
}

export function downloadRules() {
  const now = sheet.value;
  if (!now) return;
  saveBlob(new Blob([now.moods.rules], { type: "application/json" }), now.fileName);
  sheet.value = { ...now, isUnsaved: false };
}

addEventListener("beforeunload", (event) => sheet.peek()?.isUnsaved && event.preventDefault());
