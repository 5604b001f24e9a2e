/** Picks walks and the tables of PathOS out of the files that are opened or dropped. */
import { RemoteConverter } from "../files/converter";
import { level } from "../state/level";
import { dismiss, notify } from "../state/notices";
import { addCompanions } from "./adding";

const WAITING = "Some of these files go with a level";

let stopWaiting = () => {};

export async function routeCompanions(files: File[]) {
  stopWaiting();
  const remote = new RemoteConverter();
  // Whoever reads the file next says what is wrong.
  const kinds = await remote.call("companionKinds", files).catch(() => []);
  remote.stop("its work is done");
  const own = files.filter((_, place) => kinds[place] && kinds[place] !== "players");
  const rest = files.filter((file) => !own.includes(file));
  if (rest.length === 0) await addCompanions(own);
  else if (own.length > 0) addOnceOpened(own);
  return rest;
}

/** The other files are probably their level. */
function addOnceOpened(files: File[]) {
  const { opened } = level.peek();
  const add = () => {
    stopWaiting();
    void addCompanions(files);
  };
  const unsubscribe = level.subscribe((now) => now.opened !== opened && queueMicrotask(add));
  stopWaiting = () => {
    unsubscribe();
    dismiss(({ title }) => title === WAITING);
  };
  notify(
    "warning",
    WAITING,
    ["They will be added to the level that opens next."],
    [{ label: "Add them to this one", run: add }],
  );
}
