/** The files worker's jobs for results. A worker serves one export. */
import { Exporter } from "../../generated/footfall_extras.js";
import type { Filter } from "../../generated/inputs.js";
import type { Settings, Summary } from "../../generated/outputs.js";

/** What the page shows. */
export interface Shown {
  settings: Settings;
  summary?: Summary;
  filter: Filter;
  caption: string;
  storey?: number;
  meanMetres?: number;
  paths: number[];
  isPeoplesHeat: boolean;
}

export type WholeFormat = Parameters<Exporter["whole"]>[0];
export type PlayersFormat = Parameters<Exporter["rows"]>[0] | "logs";

let exporter: Exporter;

/** A browser may keep a large blob on disk. */
const blobOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);

export const resultJobs = {
  beginExport(level: string, shown: Shown, heat: string | undefined, people: string) {
    exporter = new Exporter(level, JSON.stringify(shown), heat, people);
  },

  /** Gives how many players it has gone through. */
  gatherFindings() {
    exporter.gather();
    return exporter.done;
  },

  exportWhole: (format: WholeFormat) => blobOf(exporter.whole(format)),

  /** Goes through a few more players. Logs are kept for `takeLogs`, and give only their size so far. */
  exportPlayers(format: PlayersFormat) {
    const [part, kept] =
      format === "logs" ? [new Blob(), exporter.packLogs()] : [blobOf(exporter.rows(format)), 0];
    return { part, kept, done: exporter.done };
  },

  takeLogs: () => blobOf(exporter.takeLogs()),
};
