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

export const SHELVES = ["Can it be beaten?", "Will it run smoothly?", "Brains and characters"] as const;

export interface LabTool {
  id: string;
  label: string;
  /** One short sentence. */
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
    purpose: "Find the ways past the guards, and the hiding places that they need.",
    icon: EyeOff,
    shelf: "Can it be beaten?",
    load: async () => (await import("../solve/stealth/Stealth")).Stealth,
  },
  {
    id: "jump",
    label: "Platformer",
    purpose: "Find the ways through a side level, and the platforms out of reach.",
    icon: Rainbow,
    shelf: "Can it be beaten?",
    load: async () => (await import("../solve/jump/JumpPanel")).JumpPanel,
  },
  {
    id: "fight",
    label: "Attrition",
    purpose: "Find the fewest rounds to win a fight, and how hard it is.",
    icon: Swords,
    shelf: "Can it be beaten?",
    isWide: true,
    load: async () => (await import("../solve/fight/Fight")).Fight,
  },
  {
    id: "frame_cost",
    label: "Frame cost",
    purpose: "Estimate what each view costs to draw, against your budget.",
    icon: Gauge,
    shelf: "Will it run smoothly?",
    load: async () => (await import("../scout/CostPanel")).CostPanel,
  },
  {
    id: "scout",
    label: "Scout",
    purpose: "Find where frames would drop, and retest those places first.",
    icon: Telescope,
    shelf: "Will it run smoothly?",
    load: async () => (await import("../scout/ScoutPanel")).ScoutPanel,
  },
  {
    id: "study",
    label: "Persona study",
    purpose: "Send personas through many levels, and compare them.",
    icon: ChartScatter,
    shelf: "Brains and characters",
    isWide: true,
    load: async () => (await import("../study/Study")).Study,
  },
  {
    id: "moods",
    label: "Moods",
    purpose: "Give an NPC moods, play them, and map how fast they answer.",
    icon: Drama,
    shelf: "Brains and characters",
    isWide: true,
    load: async () => (await import("../moods/Moods")).Moods,
  },
  {
    id: "calibrate",
    label: "Match people",
    purpose: "Score the players against real walks, and fit a mix to them.",
    icon: SlidersHorizontal,
    shelf: "Brains and characters",
    load: async () => (await import("../calibrate/Calibrate")).Calibrate,
  },
  {
    id: "tree",
    label: "Behaviour tree",
    purpose: "Edit how personas decide, and see it light up.",
    icon: Network,
    shelf: "Brains and characters",
    load: async () => (await import("../tree/TreeEditor")).TreeEditor,
  },
  {
    id: "dungeon",
    label: "Dungeon generator",
    purpose: "Make a dungeon from a seed, easy or hard.",
    icon: Castle,
    shelf: "Brains and characters",
    load: async () => (await import("../dungeon/Generator")).Generator,
  },
];
