/** The lab's tools. Each loads when it is first opened. */
import {
  Castle,
  ChartScatter,
  Drama,
  EyeOff,
  Gauge,
  type LucideIcon,
  Network,
  Rainbow,
  SlidersHorizontal,
  Swords,
  Telescope,
} from "lucide-preact";
import type { ComponentType } from "preact";

export const SHELVES = [
  "Can it be beaten?",
  "Will it run smoothly?",
  "Players, characters and dungeons",
] as const;

export interface LabTool {
  id: string;
  label: string;
  /** Short enough for one line, so that every tool shows on a laptop. */
  purpose: string;
  icon: LucideIcon;
  shelf: (typeof SHELVES)[number];
  /** It opens in a wide dialog, and not in the tab. */
  isWide?: boolean;
  /** The component shows for as long as the tool is open. State that should outlast that goes in signals. */
  load(): Promise<ComponentType>;
}

export const TOOLS: LabTool[] = [
  {
    id: "stealth",
    label: "Stealth",
    purpose: "Find the ways past the guards",
    icon: EyeOff,
    shelf: "Can it be beaten?",
    load: async () => (await import("../solve/stealth/Stealth")).Stealth,
  },
  {
    id: "jump",
    label: "Platformer",
    purpose: "Find what jumping can reach",
    icon: Rainbow,
    shelf: "Can it be beaten?",
    load: async () => (await import("../solve/jump/JumpPanel")).JumpPanel,
  },
  {
    id: "fight",
    label: "Attrition",
    purpose: "See how hard a fight is to win",
    icon: Swords,
    shelf: "Can it be beaten?",
    isWide: true,
    load: async () => (await import("../solve/fight/Fight")).Fight,
  },
  {
    id: "frame_cost",
    label: "Frame cost",
    purpose: "Map what each view costs to draw",
    icon: Gauge,
    shelf: "Will it run smoothly?",
    load: async () => (await import("../scout/CostPanel")).CostPanel,
  },
  {
    id: "scout",
    label: "Scout",
    purpose: "Find frame drops, and retest them",
    icon: Telescope,
    shelf: "Will it run smoothly?",
    load: async () => (await import("../scout/ScoutPanel")).ScoutPanel,
  },
  {
    id: "study",
    label: "Persona study",
    purpose: "Compare personas over many levels",
    icon: ChartScatter,
    shelf: "Players, characters and dungeons",
    isWide: true,
    load: async () => (await import("../study/Study")).Study,
  },
  {
    id: "moods",
    label: "Moods",
    purpose: "Give a character moods, and try them",
    icon: Drama,
    shelf: "Players, characters and dungeons",
    isWide: true,
    load: async () => (await import("../moods/Moods")).Moods,
  },
  {
    id: "calibrate",
    label: "Match people",
    purpose: "Fit the players to your own playtest",
    icon: SlidersHorizontal,
    shelf: "Players, characters and dungeons",
    load: async () => (await import("../calibrate/Calibrate")).Calibrate,
  },
  {
    id: "tree",
    label: "Behaviour tree",
    purpose: "Edit how personas decide",
    icon: Network,
    shelf: "Players, characters and dungeons",
    load: async () => (await import("../tree/TreeEditor")).TreeEditor,
  },
  {
    id: "dungeon",
    label: "Dungeon generator",
    purpose: "Make a dungeon, easy or hard",
    icon: Castle,
    shelf: "Players, characters and dungeons",
    load: async () => (await import("../dungeon/Generator")).Generator,
  },
];
