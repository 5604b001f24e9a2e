/** Picks walks and the tables of PathOS out of the files that are opened or dropped. */
import { type Picked, picked } from "../import/picking";
import { withConverter } from "../import/reading";
import { loadRoster } from "../panel/players/Roster";
import { level } from "../state/level";
import { dismiss, notify } from "../state/notices";
import { addCompanions, nameOf } from "./adding";

const WAITING = "Some of these files go with a level";

let stopWaiting = () => {};

/** Gives nothing if the user cancels. */
async function sort(files: Picked[]) {
  stopWaiting();
  const kinds = await withConverter(nameOf(files), (remote) =>
    remote.call(
      "companionKinds",
      files.map(({ file }) => file),
    ),
  );
  if (!kinds) return undefined;
  const add = async () => {
    const added = files.filter((_, place) => kinds[place] && kinds[place] !== "players");
    if (added.length > 0) await addCompanions(added);
    for (const { file } of files.filter((_, place) => kinds[place] === "players")) await loadRoster(file);
  };
  return { add, rest: files.filter((_, place) => !kinds[place]) };
}

export async function routeCompanions(files: File[]) {
  const { add, rest = [] } = (await sort(picked(files))) ?? {};
  if (rest.length === 0) await add?.();
  else if (add && rest.length < files.length) addOnceOpened(add);
  return rest.map(({ file }) => file);
}

/** Takes a folder that holds only tables, as PathOS keeps its logs, and says whether it did. */
export async function takeFolderOfTables(all: Picked[]) {
  const files = all.filter(({ file }) => !/^\.|\.meta$/.test(file.name));
  if (files.length === 0 || !files.every(({ path }) => /\/.*\.([ct]sv|profiles)$/i.test(path))) return false;
  const { add, rest = [] } = (await sort(files)) ?? {};
  if (rest.length === 0) await add?.();
  return rest.length === 0;
}

/** The other files are probably their level. */
function addOnceOpened(add: () => Promise<void>) {
  const { opened } = level.peek();
  const run = () => {
    stopWaiting();
    void add();
  };
  // Later, so that the reading of the level has ended.
  const unsubscribe = level.subscribe((now) => {
    if (now.opened === opened) return;
    stopWaiting();
    setTimeout(run);
  });
  stopWaiting = () => {
    unsubscribe();
    dismiss(({ title }) => title === WAITING);
  };
  notify(
    "warning",
    WAITING,
    ["They will be added to the level that opens next."],
    [{ label: "Add them to this one", run }],
  );
}
