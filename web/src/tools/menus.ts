/** Which menu is open, and what each holds. */
import { signal } from "@preact/signals";
import { actions, actionsOf, type ShellAction } from "../state/actions";
import { panel } from "../state/editor";

export interface Section {
  title?: string;
  actions: ShellAction[];
}

export interface OpenMenu {
  label: string;
  sections: Section[];
  /** Its top left corner in the window, if there is room. */
  x: number;
  y: number;
  /** The button that opened it. */
  opener?: HTMLElement;
  inColumns?: boolean;
}

export const menu = signal<OpenMenu>();
export const isPaletteOpen = signal(false);

/** The tools that have a button of their own. */
export const MAIN_TOOLS = ["select", "room", "door", "box", "wall", "stairs", "ramp", "entity", "start"];

export const GROUP_TITLES: Record<ShellAction["group"], string> = {
  file: "File",
  playtest: "Playtest",
  results: "Results",
  timeline: "Timeline",
  lessons: "Lessons",
  lab: "Lab",
  watch: "Watch",
  build: "Build",
  markup: "Mark up",
  rules: "Rules",
  aids: "Aids",
  edit: "Edit",
  arrange: "Arrange",
  view: "View",
};

function sections(groups: ShellAction["group"][]): Section[] {
  const listed = actions.value.filter(({ id }) => !MAIN_TOOLS.includes(id));
  return groups.map((group) => ({
    title: GROUP_TITLES[group],
    actions: listed.filter((action) => action.group === group),
  }));
}

export const moreTools = () => sections(["build", "markup", "rules", "aids"]);
export const mainMenu = () => sections(["file", "edit", "arrange", "view", "playtest", "lessons"]);

const FOR_SELECTION = [
  ["cut", "copy", "paste", "duplicate", "delete"],
  ["turn_left", "turn_right", "mirror_across", "mirror_along"],
  ["rename", "group", "ungroup", "lock", "hide", "untag"],
  ["frame"],
];
const FOR_LEVEL = [
  ["paste", "select_all", "unlock_all", "show_all"],
  ["frame_all", "top_view", "side_view", "slice"],
  ["play", "palette"],
];

export function openContextMenu(x: number, y: number) {
  const usable = (ids: string[]) => ({ actions: actionsOf(ids).filter((action) => !action.isDisabled?.()) });
  const [label, lists] = panel.value.inspector ? ["Selection", FOR_SELECTION] : ["Level", FOR_LEVEL];
  menu.value = { label, sections: lists.map(usable), x, y };
}
