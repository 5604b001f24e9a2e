/** The extras worker's jobs for an NPC's moods. */
import {
  checkMoodFileSize,
  drawAtlas,
  editMoodRules,
  findCurves,
  holdMove,
  planAtlas,
  readMoodFile,
  readMoodKeys,
  readMoodRules,
  readMoodStart,
} from "../../generated/footfall_extras.js";
import type { MoodEdit, MoodMove, Moods } from "../../generated/inputs.js";
import type { CurveAtlas, CurveOptions, Mood } from "../../generated/outputs.js";

const json = JSON.stringify;

export const moodJobs = {
  async readMoodFile(file: Blob) {
    checkMoodFileSize(file.size);
    return readMoodFile(new Uint8Array(await file.arrayBuffer()));
  },
  readMoodKeys,
  readMoodStart,
  readMoodRules: ({ rules, rest = "" }: Moods) => readMoodRules(rules, rest),
  editMoodRules: (rules: string, change: MoodEdit) => editMoodRules(rules, json(change)),
  holdMove: ({ rules, rest = "" }: Moods, mood: Mood, made: MoodMove, updates: number) =>
    holdMove(rules, rest, json(mood), json(made), updates),
  planAtlas: ({ rules, rest = "" }: Moods, start: Mood | null, options: CurveOptions) =>
    planAtlas(rules, rest, json(start), json(options)),
  findCurves: ({ rules, rest = "" }: Moods, atlas: CurveAtlas, first: number, count: number) =>
    findCurves(rules, rest, json(atlas), first, count),
  drawAtlas: (atlas: CurveAtlas) => drawAtlas(json(atlas)),
};
