/** The import at hand: its files, the choices made, and what came of them. */
import { computed, effect, signal, untracked } from "@preact/signals";
import type { Choices } from "../../generated/inputs.js";
import type { Preview } from "../../generated/outputs.js";
import { studio } from "../engine";
import type { Reading } from "../files/importing";
import { begin, keep, session } from "../state/autosave";
import { attempt } from "../state/editor";
import { level, levelText } from "../state/level";
import { deleteEntry, openEntry } from "../state/library";
import { dismiss, notify, warn, withoutFile } from "../state/notices";
import { entries, textOf } from "../store/shelf";
import { baseName, isSameName, type Picked } from "./picking";
import { withConverter } from "./reading";

export interface Import {
  files: Picked[];
  choices: Choices;
  preview: Preview;
  /** Which level was at hand, counted as `level.opened` does. */
  opened: number;
  /** Whether that level is this file's. It is not while a new file is refused. */
  isOpen: boolean;
  /** The id of a stored level that came from a file of the same name. */
  earlier?: string;
}

/** Pixels of the view that the panel takes, beyond the usual margin. */
const PANEL_EDGE = 280;

const last = signal<Import>();
/** It ends when another level is opened. */
export const importing = computed(() => (last.value?.opened === level.value.opened ? last.value : undefined));
export const isPanelWanted = signal(false);

/** The file that the level at hand came from, and the choices that it holds. */
export const source = computed(() => {
  const [file, choices] = (level.value.text && studio.source()) || [];
  return file === undefined ? undefined : { file, choices: choices ?? {} };
});

const stemOf = (path: string) => baseName(path).replace(/(\.footfall)?\.[^.]*$/i, "");
const nameOf = ({ files, file }: Reading) =>
  file ? baseName(file) : files.length === 1 ? baseName(files[0]?.path ?? "") : `${files.length} files`;

/** Reads files as a new entry in the list of levels. */
export function openAnew(reading: Reading) {
  return withConverter(nameOf(reading), async (remote) => {
    const preview = await remote.call("preview", reading);
    const name = baseName(preview.file);
    if (preview.level === null) return refuse(reading, preview, false);
    const earlier = preview.survey ? await earlierImport(name) : undefined;
    dismiss(() => true);
    begin(preview.level, { stem: stemOf(name) });
    keep();
    if (!preview.survey) return warn(`Opened ${name}`, preview.warnings, preview.file);
    show(reading, preview, true, earlier);
    frame(preview);
  });
}

/** Reads files into the level at hand, which keeps its markup, as one step of undo. */
function update(reading: Reading) {
  const { opened } = level.value;
  return withConverter(nameOf(reading), async (remote) => {
    let [current, preview] = ["", undefined as Preview | undefined];
    // An edit made meanwhile must not be lost.
    while (!preview || current !== levelText.value) {
      current = levelText.value;
      preview = await remote.call("preview", { ...reading, current });
      if (level.value.opened !== opened) return;
    }
    if (preview.level === null) return refuse(reading, preview, true);
    if (!preview.survey) throw new Error("It is a Footfall level, so there is nothing to import from it.");
    const before = importing.value;
    attempt({ type: "replace", text: preview.level });
    show(reading, preview, true, before?.earlier);
    if (before && framing(before.preview) !== framing(preview)) frame(preview);
  });
}

function frame({ survey }: Preview) {
  studio.frameImport(PANEL_EDGE, !!survey?.view);
  // The camera moved behind the editor's back, and any command brings its marks up to date.
  attempt({ type: "interrupt" });
}

const framing = ({ survey }: Preview) => [survey?.scale, survey?.up, survey?.view, survey?.level].join();

function show({ files, choices }: Reading, preview: Preview, isOpen: boolean, earlier?: string) {
  // A legend file has added to the choices.
  const held = preview.refusal ? choices : (source.value?.choices ?? choices);
  last.value = {
    files,
    choices: held,
    preview: { ...preview, level: null },
    opened: level.value.opened,
    isOpen,
    earlier,
  };
  isPanelWanted.value = true;
}

/** What a file or another choice can mend goes to the panel. */
function refuse(reading: Reading, preview: Preview, isOpen: boolean) {
  const { survey, missing, refusal, files, file } = preview;
  const rows = survey ? survey.layers.length + survey.classes.length + survey.legend.length : 0;
  const hasChoices = rows > 0 || files.length > 1 || (survey?.levels.length ?? 0) > 1;
  const isTooLarge = !!survey && !!refusal?.cause.includes("2 km");
  if (missing.length > 0 || hasChoices || isTooLarge) return show(reading, preview, isOpen);
  const line = [refusal?.place, refusal?.cause].filter(Boolean).join(": ");
  notify("error", `Could not open ${baseName(file)}`, [withoutFile(line, file)]);
}

async function earlierImport(name: string) {
  const entry = entries.value.find(({ stem, deleted }) => !deleted && stem === stemOf(name));
  const text = entry && (await textOf(entry.versions[0]).catch(() => ""));
  return text?.includes(`"file": ${JSON.stringify(name)}`) ? entry?.id : undefined;
}

/** Reads the import at hand again, with other choices or more files. */
export function revise(choices: Choices, more: Picked[] = []) {
  const now = importing.value;
  if (!now) return undefined;
  // A folder may hold the very file that waits for it.
  const isRepeated = ({ path }: Picked) =>
    !path.includes("/") && more.some((own) => isSameName(own.path, path));
  const reading = {
    files: [...now.files.filter((own) => !isRepeated(own)), ...more],
    file: now.preview.file,
    choices: { ...now.choices, ...choices },
  };
  // So that a second choice, made before this one is read, builds on it.
  last.value = { ...now, choices: reading.choices };
  return (now.isOpen ? update : openAnew)(reading);
}

/** Side files from before still serve. */
export function updateFrom(fresh: Picked[]) {
  const { files = [], preview } = importing.value ?? {};
  const isLoose = files.some(({ path }) => path === preview?.file);
  const isStale = (path: string) =>
    preview?.files.includes(path) || fresh.some((own) => isSameName(own.path, path));
  const kept = isLoose ? files.filter(({ path }) => !isStale(path)) : [];
  return update({
    files: [...kept, ...fresh],
    file: source.value?.file,
    choices: source.value?.choices ?? {},
  });
}

/** Goes back to the level that came from this file before, and updates that. */
export async function updateEarlier() {
  const { files = [], preview, earlier } = importing.value ?? {};
  const { id, serial } = session.value;
  const [entry, copy] = [earlier, id].map((wanted) => entries.value.find((own) => own.id === wanted));
  if (!entry || !(await openEntry(entry))) return;
  await update({ files, file: preview?.file, choices: source.value?.choices ?? {} });
  if (copy && serial === 1) await deleteEntry(copy);
}

/** Undo takes a choice back, and the panel follows. */
export function followUndo() {
  const held = computed(() => JSON.stringify(source.value?.choices));
  return effect(() => {
    void held.value;
    // Later, so that a choice's own update has been shown.
    const timer = setTimeout(() => untracked(resurvey));
    return () => clearTimeout(timer);
  });
}

async function resurvey() {
  const [now, choices] = [importing.value, source.value?.choices];
  if (
    !now?.isOpen ||
    now.preview.refusal ||
    !choices ||
    JSON.stringify(choices) === JSON.stringify(now.choices)
  )
    return;
  const reading = { files: now.files, file: now.preview.file, choices };
  await withConverter(nameOf(reading), async (remote) => {
    const preview = await remote.call("preview", reading);
    if (importing.value === now) last.value = { ...now, choices, preview: { ...preview, level: null } };
  });
}
