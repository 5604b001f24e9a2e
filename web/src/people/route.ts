/** Picks links, walks and the tables of PathOS out of the files that are opened or dropped. */
import { type Picked, picked } from "../import/picking";
import { withConverter } from "../import/reading";
import { readLinkFiles } from "../share/opening";
import { level } from "../state/level";
import { dismiss, notify } from "../state/notices";
import { addCompanions, addPlayers, nameOf } from "./adding";

const WAITING = "Some of these files go with a level";
/** Of a folder, only these are looked into. */
const TABLE = /\/.*\.([ct]sv|profiles|txt)$/i;
/** What systems and engines leave in folders. */
const CLUTTER = /^\.|\.meta$|^(thumbs\.db|desktop\.ini)$/i;

/** What is to be added to the level that opens next. */
let waiting: (() => Promise<void>)[] = [];
let unsubscribe = () => {};

/** Gives nothing if the user cancels. */
async function sort(all: Picked[]) {
  const { others: files, open } = await readLinkFiles(all);
  const blobs = files.map(({ file }) => file);
  const kinds =
    files.length > 0
      ? await withConverter(nameOf(files), (remote) => remote.call("companionKinds", blobs))
      : [];
  if (!kinds) return undefined;
  const of = (...wanted: typeof kinds) => files.filter((_, place) => wanted.includes(kinds[place]));
  const add = async (isWalksOnly = false) => {
    open();
    const added = isWalksOnly ? of("log", "traces") : of("log", "traces", "weights", "profiles");
    if (added.length > 0) await addCompanions(added);
    if (!isWalksOnly) for (const { file } of of("players")) await addPlayers(file);
  };
  const hasWalks = files.length < all.length || of("log", "traces").length > 0;
  return { add, hasWalks, rest: of(null, undefined) };
}

/** Takes the loose files that are no levels, and gives back the rest. */
export async function takeCompanions(files: File[]) {
  if (files.length === 0) return files;
  const { add, rest = [] } = (await sort(picked(files))) ?? {};
  if (rest.length === 0) await add?.();
  else if (add && rest.length < files.length) addOnceOpened(add);
  return rest.map(({ file }) => file);
}

/** Takes a folder of tables or returned walks, and says whether nothing is left to open. */
export async function takeCompanionFolder(all: Picked[]) {
  stopWaiting();
  const files = all.filter(({ file }) => !CLUTTER.test(file.name));
  const tables = files.filter(({ path }) => TABLE.test(path));
  if (tables.length === 0) return false;
  const sorted = await sort(tables);
  if (!sorted) return true;
  const rest = [...sorted.rest, ...files.filter(({ path }) => !TABLE.test(path))];
  if (rest.length === files.length) return false;
  if (rest.length > 0 && (await mayHoldLevel(rest))) {
    // Weights and profiles would change that level, and nobody asked for these.
    if (sorted.hasWalks) addOnceOpened(() => sorted.add(true));
    return false;
  }
  await sorted.add();
  return true;
}

async function mayHoldLevel(files: Picked[]) {
  // Loose files are sorted apart from folders.
  if (files.some(({ path }) => !path.includes("/"))) return true;
  const found = await withConverter(nameOf(files), (remote) => remote.call("contents", files));
  return found?.levels.length !== 0;
}

function stopWaiting() {
  waiting = [];
  unsubscribe();
  dismiss(({ title }) => title === WAITING);
}

/** The other files are probably their level. */
function addOnceOpened(add: () => Promise<void>) {
  const all = [...waiting, add];
  const { opened } = level.peek();
  const run = async () => {
    stopWaiting();
    for (const next of all) await next();
  };
  stopWaiting();
  waiting = all;
  // Later, so that the reading of the level has ended.
  unsubscribe = level.subscribe((now) => {
    if (now.opened === opened) return;
    stopWaiting();
    setTimeout(run);
  });
  notify(
    "warning",
    WAITING,
    ["They will be added to the level that opens next."],
    [{ label: "Add them to this one", run }],
  );
}
