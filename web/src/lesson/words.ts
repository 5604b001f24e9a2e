/** What a step holds, in a few words. */
import type { LessonStep } from "../../generated/inputs.js";
import { duration } from "../panel/format";

const ONE_OF: Record<string, string> = { blocks: "block", meshes: "mesh", entities: "entity", notes: "note" };

export function sceneInWords({ camera, watch, show, select }: LessonStep) {
  if (watch) return `Player ${watch.agent} at ${duration(watch.seconds ?? 0)}`;
  return camera || show || select ? "Captured" : "";
}

export function changeInWords(change: Record<string, unknown>) {
  const part = ([key, value]: [string, unknown]) =>
    Array.isArray(value) ? `${value.length} ${value.length === 1 ? ONE_OF[key] : key}` : `the ${key}`;
  return Object.entries(change).map(part).join(", ");
}
