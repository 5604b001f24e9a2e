/** Files from a picker or a drop, each with its path inside the folder that it came in. */

export interface Picked {
  path: string;
  file: File;
}

const MOST_FILES = 20_000;

export const baseName = (path: string) => path.slice(path.search(/[^/\\]*$/));
export const isSameName = (a: string, b: string) => baseName(a).toLowerCase() === baseName(b).toLowerCase();

export const picked = (files: Iterable<File> | null): Picked[] =>
  [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** Asks for several files, or for a folder. */
export function pick(take: (files: Picked[]) => unknown, webkitdirectory = false) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory,
  });
  input.onchange = () => input.files?.length && take(picked(input.files));
  input.click();
}

/** Call it during the drop's event, after which the browser empties the list. */
export async function dropped({ items, files }: DataTransfer): Promise<Picked[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry?.() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return picked(files);
  const found: Picked[] = [];
  for (const entry of entries) {
    if (found.length > MOST_FILES) throw new Error("It holds more than 20,000 files.");
    if (entry.isDirectory) {
      if (!entry.name.startsWith(".")) entries.push(...(await children(entry as FileSystemDirectoryEntry)));
    } else {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      found.push({ path: entry.fullPath.slice(1), file });
    }
  }
  return found.sort((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
}

async function children(folder: FileSystemDirectoryEntry) {
  const [reader, all] = [folder.createReader(), [] as FileSystemEntry[]];
  // They come a hundred at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (some.length === 0) return all;
    all.push(...some);
  }
}
