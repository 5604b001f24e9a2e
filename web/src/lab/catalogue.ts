/** The lab's tools. Each loads when it is first opened. */
import type { LucideIcon } from "lucide-preact";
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

export const TOOLS: LabTool[] = [];
