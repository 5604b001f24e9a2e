/** Files that go with the level at hand: recorded walks, and the weights and profiles of PathOS. */
import { RemoteConverter } from "../files/converter";
import { attempt } from "../state/editor";
import { level } from "../state/level";
import { describe, dismiss, notify } from "../state/notices";
import { isPanic } from "../state/recovery";
import { showTab } from "../state/side";
import { addPeople, countWalks } from "./state";

const MOST_LINES = 8;

/** Asks for files, or for a folder of them, and adds them. */
export function chooseCompanions({ folder = false } = {}) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory: folder,
  });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    void addCompanions(folder ? files.filter(({ name }) => /\.[ct]sv$/i.test(name)) : files);
  };
  input.click();
}

/** One bad file is named, and the rest are added. Weights and profiles are one step of undo together. */
export async function addCompanions(chosen: File[]) {
  const files = chosen.map((file) => ({ file, path: file.webkitRelativePath || file.name }));
  if (files.length === 0) return notify("error", "Could not add that folder", ["It holds no CSV file."]);
  const what = files.length === 1 ? files[0]?.path : `${files.length} files`;
  const { text, opened } = level.value;
  const remote = new RemoteConverter();
  dismiss(({ title }) => /^(Could not add|Added|Read) /.test(title));
  try {
    const { setting, changes, people, warnings, refusals, hasWalks, hasTables } = await remote.call(
      "readCompanions",
      text,
      files,
    );
    if (level.value.opened !== opened) return;
    if (changes.length > 0) attempt({ type: "configure", setting });
    const added = addPeople(people);
    if (added > 0) showTab("playtest");

    const lines = warnings.map(({ place, cause }) => (place ? `${place}: ${cause}` : `${capital(cause)}.`));
    if (hasWalks && added === 0) lines.unshift("These walks are here already.");
    if (hasTables)
      lines.unshift(
        ...(changes.length > 0
          ? [...changes.map(capital), "Undo takes these changes back."]
          : ["The level has these values already."]),
      );
    if (lines.length > 0)
      notify("warning", added > 0 ? `Added ${countWalks(added)}` : `Read ${what}`, shortened(lines));
    if (refusals.length > 0)
      notify(
        "error",
        `Could not add ${refusals.length === 1 ? "a file" : `${refusals.length} files`}`,
        shortened(refusals),
      );
  } catch (error) {
    if (isPanic(error)) throw error;
    notify("error", `Could not add ${what}`, [describe(error)]);
  } finally {
    remote.stop("its work is done");
  }
}

const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

function shortened(lines: string[]) {
  const more = lines.length - MOST_LINES;
  return more > 1 ? [...lines.slice(0, MOST_LINES), `And ${more} more.`] : lines;
}
