/** The one list of actions, the editor's and the shell's. It feeds buttons, menus, keys and the palette. */
import { computed, signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ActionGroup, ActionInfo } from "../../generated/outputs.js";
import { studio } from "../engine";
import { ICONS } from "../tools/icons";
import { panel, send } from "./editor";

export interface ShellAction {
  id: string;
  label: string;
  group: ActionGroup | "file" | "playtest" | "results" | "timeline" | "watch" | "lessons" | "lab";
  tooltip: string;
  /** Such as `Ctrl+Shift+S`, the one to show first. `Ctrl` is Command on a Mac. */
  shortcuts?: string[];
  icon?: LucideIcon;
  run(): void;
  /** Holding its key runs it again and again. */
  repeats?: boolean;
  /** These two may read signals. Only a switch has `isChecked`. */
  isDisabled?(): boolean;
  isChecked?(): boolean;
}

export const shellActions = signal<ShellAction[]>([]);

/** Adds to the list, or replaces the actions that have these ids. */
export function registerActions(added: ShellAction[]) {
  const kept = shellActions.peek().filter(({ id }) => !added.some((action) => action.id === id));
  shellActions.value = [...kept, ...added];
}

export const actions = computed(() => [...studio.actions().map(fromEditor), ...shellActions.value]);

export function findAction(id: string) {
  return actions.value.find((action) => action.id === id);
}

export function actionsOf(ids: string[]) {
  return ids.flatMap((id) => findAction(id) ?? []);
}

function fromEditor(info: ActionInfo): ShellAction {
  return {
    ...info,
    icon: ICONS[info.id],
    run: () => send({ type: "action", action: info.id }),
    isDisabled: () => panel.value.disabled.includes(info.id),
    isChecked: info.toggles ? () => panel.value.checked.includes(info.id) : undefined,
  };
}
