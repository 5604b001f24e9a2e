/** Makes one file at a time, in a worker of its own, and downloads it. */
import { computed, signal } from "@preact/signals";
import type { ExportOptions } from "../../generated/inputs.js";
import {
  chosenStorey,
  crowd,
  filter,
  isFiltered,
  listedPlayers,
  pathCount,
  shownSummary,
} from "../crowd/state";
import { describeFilter } from "../crowd/words";
import { studio } from "../engine";
import { Extras } from "../extras/extras";
import { fileSize, grouped } from "../panel/format";
import { heatKey as peoplesKey } from "../people/state";
import { session } from "../state/autosave";
import { fileStem, saveBlob } from "../state/download";
import { level } from "../state/level";
import { describe } from "../state/notices";
import { isPanic } from "../state/recovery";
import { isComplete, results } from "../state/run";
import { readSettings } from "../state/settings";
import { type Format, PLAN } from "./formats";
import type { PlayersFormat, Shown } from "./jobs";

/** The most that Footfall reads back. Past it, a file of players ends early. */
const MOST_BYTES = 190e6;
const NO_PEOPLE = JSON.stringify({ footfall_people: 1, walks: [] });

export const options = signal<ExportOptions>({});
export const planHasHeat = signal(true);
export const planHasPaths = signal(false);
/** The export at hand, with the part of it that is done if that is known. */
export const job = signal<{ format: Format; remote: Extras; part?: number }>();
/** How the last one ended. */
export const outcome = signal<{ title: string; lines: string[]; isError?: boolean }>();

export const hasResults = computed(() => isComplete.value && crowd.value?.uncounted === 0);

/** Says who is in the results, where that is not everyone. */
export const caption = computed(() => {
  const [some, all] = [shownSummary.value, results.value?.summary].map((summary) =>
    grouped(summary?.agents ?? 0),
  );
  return hasResults.value && isFiltered.value
    ? `${some} of ${all} players: ${describeFilter(filter.value).join(", ")}`
    : "";
});

export function cancel() {
  job.peek()?.remote.stop("it was cancelled");
  job.value = undefined;
}

export async function exportAs(format: Format) {
  cancel();
  const remote = new Extras();
  const name = (session.value.stem || fileStem(level.value.name)) + format.ending;
  job.value = { format, remote };
  outcome.value = undefined;
  try {
    const { blob, lines } = await make(format, name, remote);
    saveBlob(blob, name);
    outcome.value = { title: `Downloaded ${name} (${fileSize(blob.size)})`, lines };
  } catch (error) {
    if (isPanic(error)) throw error;
    if (job.value?.remote === remote)
      outcome.value = { title: `Could not make ${name}`, lines: [describe(error)], isError: true };
  } finally {
    if (job.value?.remote === remote) cancel();
  }
}

async function make(format: Format, name: string, remote: Extras) {
  const { text } = level.value;
  if (!format.whole && !format.players) {
    const { bytes, leftOut } = await remote.call("exportLevel", text, name, options.value);
    return { blob: new Blob([bytes]), lines: leftOut.map((what) => `Left out: ${what}`) };
  }
  const hasHeat = format !== PLAN || planHasHeat.value;
  const hasPaths = format !== PLAN || planHasPaths.value;
  const shown = showing(hasHeat, format === PLAN && hasPaths);
  const heat =
    hasHeat && shown.summary
      ? studio.crowdHeat(format.whole === "heatmap" ? chosenStorey.value : undefined)
      : undefined;
  await remote.call(
    "beginExport",
    text,
    shown,
    heat,
    hasPaths || shown.isPeoplesHeat ? studio.peopleText() : NO_PEOPLE,
  );
  if (format.players) return makePlayers(format, format.players, shown.settings.agents, remote);
  const hasFindings = format.whole === "report" || format.whole === "findings";
  for (let part = 0; hasFindings && part < 1; ) {
    part = (await remote.call("gatherFindings")) / shown.settings.agents;
    job.value = { format, remote, part };
  }
  return { blob: await remote.call("exportWhole", format.whole ?? "plan"), lines: [] };
}

function showing(hasHeat: boolean, hasPaths: boolean): Shown {
  const run = hasResults.value ? results.value : undefined;
  const isPeoplesHeat = hasHeat && peoplesKey.value !== null;
  return {
    settings: run?.settings ?? readSettings(),
    summary: run && { ...(shownSummary.value ?? run.summary), digest: run.summary.digest },
    filter: filter.value,
    caption: [
      (hasHeat || hasPaths) && caption.value,
      isPeoplesHeat && "The heat is that of the recorded walks",
    ]
      .filter(Boolean)
      .join(". "),
    storey: chosenStorey.value,
    meanMetres: run && studio.simulatedMetres(),
    paths: run && hasPaths ? listedPlayers.value.slice(0, pathCount.value).map(({ agent }) => agent) : [],
    isPeoplesHeat,
  };
}

async function makePlayers(format: Format, players: PlayersFormat, all: number, remote: Extras) {
  const parts: Blob[] = [];
  let [done, written, bytes] = [0, 0, 0];
  while (done < all && bytes < MOST_BYTES) {
    const next = await remote.call("exportPlayers", players);
    parts.push(next.part);
    written += next.part.size;
    [done, bytes] = [next.done, written + next.kept];
    job.value = { format, remote, part: Math.max(done / all, bytes / MOST_BYTES) };
  }
  const blob = players === "logs" ? await remote.call("takeLogs") : new Blob(parts);
  const cut = `It ends after the first ${grouped(done)} of ${grouped(all)} players, to stay under 200 MB. The command line has no such limit.`;
  return { blob, lines: done < all ? [cut] : [] };
}
