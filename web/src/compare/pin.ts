/** The pinned run, which later runs are compared with. */
import { signal } from "@preact/signals";
import type { Settings } from "../../generated/outputs.js";

export interface Pin {
  /** The level file's text. */
  level: string;
  settings: Settings;
}

export const pin = signal<Pin>();

/** What a run of this level must walk as well. The pinned level needs no comparing with itself. */
export function pinBeside(level: string) {
  return pin.peek()?.level === level ? undefined : pin.peek();
}
