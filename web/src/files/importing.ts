/** The files worker's jobs for levels. */
import { Importer } from "../../generated/footfall_extras.js";
import type { Choices } from "../../generated/inputs.js";
import { isSameName, type Picked } from "../import/picking";

export interface Reading {
  files: Picked[];
  /** The file to read, if it is among them. */
  file?: string;
  choices: Choices;
  /** The text of a level to update. */
  current?: string;
}

async function gathered<Result>(files: Picked[], use: (importer: Importer) => Result) {
  const importer = new Importer();
  try {
    for (const { path, file } of files.filter(({ path }) => files.length === 1 || Importer.wants(path))) {
      importer.checkRoom(file.size);
      // One that changed on disk cannot be read again. If it is needed, it is asked for.
      const bytes = await file.arrayBuffer().catch(() => undefined);
      if (bytes) importer.add(path, new Uint8Array(bytes));
    }
    return use(importer);
  } finally {
    importer.free();
  }
}

export const importJobs = {
  contents: (files: Picked[]) =>
    gathered(files, (importer) => ({ levels: importer.levels(), legend: importer.legend() })),

  preview: ({ files, file, choices, current }: Reading) =>
    gathered(files, (importer) => {
      const levels = file === undefined ? [] : importer.levels();
      const path = levels.find((own) => own === file) ?? levels.find((own) => isSameName(own, file ?? ""));
      return importer.preview(path, JSON.stringify(choices), current);
    }),
};
