/** Which tab of the side column shows. */
import { signal } from "@preact/signals";

export type TabId = "playtest" | "findings" | "watch" | "things" | "players" | "lab";

export const tab = signal<TabId>("playtest");

export function showTab(id: TabId) {
  tab.value = id;
}
