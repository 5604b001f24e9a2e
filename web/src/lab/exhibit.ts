/** A lab tool's results in the view, in place of the crowd. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Exhibit } from "../../generated/inputs.js";
import { studio } from "../engine";
import { redraw } from "../view/painter";

export const exhibited = signal<{ owner: string; legend: ComponentChildren }>();

/** `exhibit` may be JSON already. Its owner hides it when it closes, and when an edit outdates it. */
export function showExhibit(owner: string, exhibit: Exhibit | string, legend?: ComponentChildren) {
  studio.setExhibit(typeof exhibit === "string" ? exhibit : JSON.stringify(exhibit));
  exhibited.value = { owner, legend };
  redraw();
}

/** Brings the crowd back, if `owner` still holds the view. */
export function hideExhibit(owner: string) {
  if (exhibited.peek()?.owner !== owner) return;
  studio.setExhibit();
  exhibited.value = undefined;
  redraw();
}
