/** Files that go with the level at hand: recorded walks, and the weights and profiles of PathOS. */
import { type Picked, pick } from "../import/picking";
import { withConverter } from "../import/reading";
import { opened as labTool } from "../lab/state";
import { loadRoster } from "../panel/players/Roster";
import { attempt } from "../state/editor";
import { level } from "../state/level";
import { dismiss, notify } from "../state/notices";
import { showTab, tab } from "../state/side";
import { addPeople, countWalks } from "./state";

const MOST_LINES = 8;

export const chooseCompanions = () => pick(addCompanions);

export const chooseFolderOfLogs = () =>
  pick((all) => addCompanions(all.filter(({ path }) => /\.[ct]sv$/i.test(path))), true);

export const nameOf = (files: Picked[]) =>
  (files.length === 1 && files[0]?.file.name) || `${files.length} files`;

/** One bad file is named, and the rest are added. Weights and profiles are one step of undo together. */
export async function addCompanions(files: Picked[]) {
  dismiss(({ title }) => /^(Could not add|Added|Read) /.test(title));
  if (files.length === 0) return notify("error", "Could not add that folder", ["It holds no CSV file."]);
  const { text, opened } = level.value;
  await withConverter(nameOf(files), async (remote) => {
    const found = await remote.call("readCompanions", text, files);
    const { changes, refusals } = found;
    if (level.value.opened !== opened) return;
    if (changes.length > 0) attempt({ type: "configure", setting: found.setting });
    const added = addPeople(found.people);
    // A lab tool that asked for the walks goes on with them.
    if (added > 0 && !(tab.peek() === "lab" && labTool.peek()?.id === "calibrate")) showTab("playtest");

    const lines = changes.map(capital);
    if (found.hasTables)
      lines.unshift(
        changes.length > 0 ? "Undo takes these changes back." : "The level has these values already.",
      );
    if (found.hasWalks && added === 0) lines.push("These walks are here already.");
    lines.push(
      ...found.warnings.map(({ place, cause }) => (place ? `${place}: ${cause}` : `${capital(cause)}.`)),
    );
    if (lines.length > 0)
      notify("warning", added > 0 ? `Added ${countWalks(added)}` : `Read ${nameOf(files)}`, shortened(lines));
    if (refusals.length > 0)
      notify(
        "error",
        `Could not add ${refusals.length === 1 ? "a file" : `${refusals.length} files`}`,
        shortened(refusals),
      );
  });
}

/** The Players tab shows the list, which would else change the run unseen. */
export async function addPlayers(file: File) {
  const before = level.value.text;
  await loadRoster(file);
  if (level.value.text !== before) showTab("players");
}

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function shortened(lines: string[]) {
  const more = lines.length - MOST_LINES;
  return more > 1 ? [...lines.slice(0, MOST_LINES), `And ${more} more.`] : lines;
}
