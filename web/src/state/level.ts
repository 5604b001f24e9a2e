/** The level at hand, as the panels see it. */
import { signal } from "@preact/signals";
import { studio } from "../engine";

export interface LevelInfo {
  /** The level file. Workers bake it, and Save writes it even if the engine has failed. */
  text: string;
  /** The file's name without its endings. */
  stem: string;
  name: string;
  profiles: string[];
  /** The entity types in use, each with the level's own colour for it. */
  types: [name: string, color: string | null][];
  heights?: { low: number; high: number };
}

export const level = signal<LevelInfo>({ text: "", stem: "", name: "", profiles: [], types: [] });

/** Throws if the text is not a valid level, and then changes nothing. */
export function showLevel(text: string, stem: string) {
  studio.setLevel(text);
  studio.frameLevel();
  const [low, high] = studio.heightRange();
  level.value = {
    text: studio.levelText(),
    stem,
    name: studio.levelName() || stem,
    profiles: studio.profileNames(),
    types: studio.entityTypes(),
    heights: low === undefined || high === undefined ? undefined : { low, high },
  };
}
