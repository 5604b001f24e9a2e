/** The lessons that come with Footfall. Each is fetched when it is chosen. */
import { begin } from "../state/autosave";
import { describe, dismiss, notify } from "../state/notices";
import { isPanic } from "../state/recovery";

export const LESSONS = [
  {
    id: "sight",
    label: "Sight and occlusion",
    about: "Why nobody finds the chest",
    load: () => import("../../../levels/lessons/sight.footfall.json?raw"),
  },
  {
    id: "mental-map",
    label: "The mental map",
    about: "Why newcomers take the dead end",
    load: () => import("../../../levels/lessons/mental-map.footfall.json?raw"),
  },
  {
    id: "forgetting",
    label: "Forgetting",
    about: "What clutter costs",
    load: () => import("../../../levels/lessons/forgetting.footfall.json?raw"),
  },
  {
    id: "motives",
    label: "Motives",
    about: "One level, two crowds",
    load: () => import("../../../levels/lessons/motives.footfall.json?raw"),
  },
  {
    id: "landmark",
    label: "Leading with a landmark",
    about: "Show the way without a sign",
    load: () => import("../../../levels/lessons/landmark.footfall.json?raw"),
  },
];

/** Opens a fresh copy. Whatever was at hand stays on the shelf. */
export async function openLesson({ id, label, load }: (typeof LESSONS)[number]) {
  try {
    const { default: text } = await load();
    dismiss(() => true);
    begin(text, { stem: id });
  } catch (error) {
    if (isPanic(error)) throw error;
    notify("error", `Could not open the lesson “${label}”`, [describe(error)]);
  }
}
