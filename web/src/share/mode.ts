/** What the page is for just now, and which of the dialogs for links is open. */
import { signal } from "@preact/signals";
import type { Purpose } from "../../generated/outputs.js";

type DialogName = "share" | "paste";

/** Only a link leads to `view` or `play`. */
export const mode = signal<Purpose>("edit");
export const dialog = signal<DialogName>();

/** The address bar is then another page's, so links can neither be opened there nor copied from there. */
export const isFramed = window.parent !== window;

export function showDialog(name: DialogName) {
  dialog.value = name;
}

/** A dialog hears of its closing late, when another may have taken its place. */
export function closeDialog(name: DialogName) {
  if (dialog.value === name) dialog.value = undefined;
}
