/** A study's settings, its work on a pool of workers, and its results. They outlast the dialog. */
import { computed, signal } from "@preact/signals";
import type { StudyPlan, StudyRun } from "../../generated/outputs.js";
import { shareOut, withExtras } from "../extras/share-out";
import { level } from "../state/level";
import { describe } from "../state/notices";
import type { NamedLevel, studyJobs } from "./jobs";

export type Findings = ReturnType<typeof studyJobs.reportStudy>;

/** What can be studied, and the settings that come with each. The first is the paper's experiment. */
export const SUBJECTS = {
  dungeons: {
    label: "Generated dungeons",
    ground: "dungeons",
    counts: "Dungeons",
    count: 300,
    difficulty: 3,
  },
  chains: {
    label: "Chains of harder dungeons",
    ground: "chains",
    counts: "Chains",
    count: 100,
    difficulty: 1,
  },
  level: { label: "This level, many times", ground: "levels", counts: "Seeds", count: 100, difficulty: 1 },
  files: { label: "Level files", ground: "levels", counts: "Seeds for each", count: 20, difficulty: 1 },
} as const;
export type Subject = keyof typeof SUBJECTS;

export const subject = signal<Subject>("dungeons");
export const chosen = signal<Partial<StudyPlan>>({});
export const files = signal<NamedLevel[]>([]);

export const plan = computed((): StudyPlan => {
  const { ground, count, difficulty } = SUBJECTS[subject.value];
  const { profiles = ["action", "speedrun", "collector"], ...rest } = chosen.value;
  const known = profiles.filter((name) => level.value.profiles.includes(name));
  return { ground, count, difficulty, depth: 10, seed: 1, time: null, ...rest, profiles: known };
});

/** Only while it works. */
export const progress = signal<{ done: number; of: number }>();
export const findings = signal<Findings>();
export const failure = signal<string>();

let running: AbortController | undefined;

export function chooseSubject(wanted: Subject) {
  const { count: _, difficulty: __, ...kept } = chosen.value;
  [subject.value, chosen.value, failure.value] = [wanted, kept, undefined];
}

export async function chooseFiles(picked: File[]) {
  failure.value = undefined;
  try {
    files.value = await withExtras(async (worker) => {
      const levels = [];
      for (const file of picked) levels.push(await worker.call("levelOfFile", file));
      return levels;
    });
  } catch (error) {
    failure.value = describe(error);
  }
}

/** What has been run so far is still reported. */
export function stopStudy() {
  running?.abort();
}

export async function startStudy() {
  if (progress.peek()) return;
  running = new AbortController();
  const [{ signal }, now, { name, text }] = [running, plan.peek(), level.peek()];
  const own: NamedLevel[] = subject.peek() === "level" ? [[name, text]] : files.peek();
  const levels = now.ground === "levels" ? own : [];
  // A count that is out of range is for the worker to refuse.
  const [count, runs] = [Math.max(1, now.count * Math.max(1, levels.length)), [] as StudyRun[][]];
  [failure.value, progress.value] = [undefined, { done: 0, of: count }];
  try {
    await shareOut({
      count,
      signal,
      prepare: (worker) => worker.call("beginStudy", now, levels, text),
      async work(worker, first, size) {
        runs.push(await worker.call("runTrials", first, size));
        progress.value = { done: (progress.peek()?.done ?? 0) + size, of: count };
      },
    }).catch((error) => {
      if (!signal.aborted) throw error;
    });
    if (runs.length > 0)
      findings.value = await withExtras((worker) => worker.call("reportStudy", now, runs.flat()));
  } catch (error) {
    failure.value = describe(error);
  }
  progress.value = undefined;
}
