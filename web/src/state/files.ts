/** Opening and saving files. */
import { isSameName, type Picked } from "../import/picking";
import { withConverter } from "../import/reading";
import { importing, openAnew, revise } from "../import/session";
import { takeCompanionFolder, takeCompanions } from "../people/route";
import { session } from "./autosave";
import { download } from "./download";
import { level } from "./level";
import { isPicture, laySketch } from "./sketch";

export { cancelOpening, opening } from "../import/reading";

export function chooseFile() {
  document.querySelector<HTMLInputElement>("#level-file")?.click();
}

/** Whatever was chosen or dropped. A level among it becomes a new entry in the list of levels. */
export async function openFiles(all: Picked[]) {
  const [first] = all;
  if (all.length === 1 && first && isPicture(first.file)) return laySketch(first.file);
  const now = importing.value;
  const isAskedFor = ({ path }: Picked) => now?.preview.missing.some((name) => isSameName(name, path));
  if (all.some(isAskedFor)) return revise({}, all);
  if (await takeCompanionFolder(all)) return;

  // A folder's other contents are not asked for, so only loose files are looked into.
  const loose = all.filter(({ path }) => !path.includes("/")).map(({ file }) => file);
  const left = new Set(await takeCompanions(loose));
  const files = all.filter(({ path, file }) => path.includes("/") || left.has(file));
  if (files.length === 0) return;

  const isWaiting = !!now?.preview.missing.length;
  if (now && (isWaiting || now.preview.survey?.legend.length)) {
    const found = await withConverter(files[0]?.file.name ?? "", (remote) => remote.call("contents", files));
    if (!found) return;
    if (found.levels.length === 0 && isWaiting) return revise({}, files);
    if (found.levels.length === 0 && Object.keys(found.legend).length > 0)
      return revise({ legend: found.legend });
  }
  return openAnew({ files, choices: {} });
}

export function saveFile() {
  download({ ...level.value, stem: session.value.stem });
}
