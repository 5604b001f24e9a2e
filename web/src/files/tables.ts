/** The files worker's jobs for tables and the files of PathOS. */
import {
  Additions,
  checkFileSize,
  companionKind,
  readPlayers,
  tellingBytes,
} from "../../generated/footfall_files.js";

export interface NamedFile {
  file: Blob;
  /** With its folders, if they are known. */
  path: string;
}

async function bytesOf(file: Blob) {
  checkFileSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

const kindOf = async (file: Blob) => companionKind(await bytesOf(file.slice(0, tellingBytes())));

export const tableJobs = {
  readPlayers: async (file: File) => readPlayers(await bytesOf(file)),

  /** What each file is, if it goes with a level instead of being one. */
  companionKinds: (files: Blob[]) => Promise.all(files.map(kindOf)),

  async readCompanions(level: string, files: NamedFile[]) {
    const additions = new Additions(level);
    const found = { refusals: [] as string[], hasWalks: false, hasTables: false };
    for (const { file, path } of files.toSorted((a, b) =>
      a.path.localeCompare(b.path, "en", { numeric: true }),
    )) {
      try {
        additions.add(path, await bytesOf(file));
        const kind = await kindOf(file);
        found[kind === "weights" || kind === "profiles" ? "hasTables" : "hasWalks"] = true;
      } catch (error) {
        if (!(error instanceof DOMException || (error instanceof Error && error.name === "Error")))
          throw error;
        found.refusals.push(`${path}: ${error.message}`);
      }
    }
    return { ...additions.finish(), ...found };
  },
};
