/** The files worker's jobs for tables and the files of PathOS. */
import { checkFileSize, readPlayers } from "../../generated/footfall_files.js";

async function bytesOf(file: File) {
  checkFileSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

export const tableJobs = {
  readPlayers: async (file: File) => readPlayers(await bytesOf(file)),
};
