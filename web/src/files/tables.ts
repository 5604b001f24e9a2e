/** The files worker's jobs for tables and the files of PathOS. */
import {
  Additions,
  checkFileSize,
  companionKind,
  isZipOfWalks,
  readPlayers,
  tellingBytes,
} from "../../generated/footfall_extras.js";
import type { Picked } from "../import/picking";

async function bytesOf(file: Blob) {
  checkFileSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

async function kindOf(file: Blob) {
  const start = await bytesOf(file.slice(0, tellingBytes()));
  const isZip = String.fromCharCode(...start.slice(0, 2)) === "PK";
  return isZip && isZipOfWalks(await bytesOf(file)) ? "log" : companionKind(start);
}

/** Bad input is a plain `Error`, and a file that cannot be read a `DOMException`. Anything else is a fault. */
function refusal(error: unknown) {
  if (error instanceof DOMException || (error instanceof Error && error.name === "Error"))
    return error.message;
  throw error;
}

export const tableJobs = {
  readPlayers: async (file: File) => readPlayers(await bytesOf(file)),

  /** What each file is, if it goes with a level instead of being one. Whoever reads a bad one says what is wrong. */
  async companionKinds(files: Blob[]) {
    const kinds = [];
    for (const file of files) kinds.push(await kindOf(file).catch((error) => void refusal(error)));
    return kinds;
  },

  async readCompanions(level: string, files: Picked[]) {
    const additions = new Additions(level);
    const found = { refusals: [] as string[], hasWalks: false, hasTables: false };
    const inOrder = files.toSorted((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
    for (const { file, path } of inOrder) {
      try {
        const bytes = await bytesOf(file);
        additions.add(path, bytes);
        const kind = companionKind(bytes.subarray(0, tellingBytes()));
        found[kind === "weights" || kind === "profiles" ? "hasTables" : "hasWalks"] = true;
      } catch (error) {
        const cause = refusal(error);
        found.refusals.push(cause.startsWith(path) ? cause : `${path}: ${cause}`);
      }
    }
    return { ...additions.finish(), ...found };
  },
};
