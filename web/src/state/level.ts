/** The level at hand as it was last committed. A drag in progress does not show here. */
import { computed, signal } from "@preact/signals";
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
  /** The icons of entities with a rule to show, both by id and by place in the level's list. */
  emblems: Map<string | number, string>;
  /** Counts the levels opened, so that opening one can be told from editing it. */
  opened: number;
}

export const level = signal<LevelInfo>({
  text: "",
  stem: "",
  name: "",
  profiles: [],
  types: [],
  emblems: new Map(),
  opened: 0,
});

/** Changes only when an edit is committed or a level is opened. */
export const levelText = computed(() => level.value.text);

/** Reads the editor's level again. With a `stem`, it is a newly opened one. */
export function readLevel(stem?: string) {
  const [before, text] = [level.peek(), studio.levelText()];
  if (stem === undefined && text === before.text) return;
  const emblems: LevelInfo["emblems"] = new Map();
  for (const [index, id, emblem] of studio.emblems()) emblems.set(index, emblem).set(id, emblem);
  level.value = {
    text,
    stem: stem ?? before.stem,
    name: studio.levelName() || (stem ?? before.stem),
    profiles: studio.profileNames(),
    types: studio.entityTypes(),
    emblems,
    opened: before.opened + (stem === undefined ? 0 : 1),
  };
}
