/** The texts that the user has a file of. */
export const downloaded = new Set<string>();

const MOST_REMEMBERED = 8;
const LONGEST_STEM = 80;

/** Downloads a level file, under the name of the file that it came from if there was one. Needs no engine. */
export function download({ text, name, stem: own }: { text: string; name: string; stem?: string }) {
  saveBlob(new Blob([text], { type: "application/json" }), `${own || fileStem(name)}.footfall.json`);
  downloaded.add(text);
  for (const old of [...downloaded].slice(0, -MOST_REMEMBERED)) downloaded.delete(old);
}

/** A name as any file system takes it. */
export function fileStem(name: string) {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["level"];
  return words.join("-").slice(0, LONGEST_STEM);
}

export function saveBlob(blob: Blob, fileName: string) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
