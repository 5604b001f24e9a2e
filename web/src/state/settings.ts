/** The run's settings: what the user typed, over the level's own. */
import { computed, signal } from "@preact/signals";
import type { Settings } from "../../generated/outputs.js";
import { studio } from "../engine";
import { level } from "./level";

export type Fields = Record<keyof Settings, string>;

const typed = signal<Partial<Fields>>({});

export const fields = computed((): Fields => {
  const { profiles } = level.value;
  const own = studio.settings("{}");
  const { agents = own.agents, time = own.time, seed = own.seed, profile = "" } = typed.value;
  return {
    agents: String(agents),
    time: String(time),
    seed: String(seed),
    profile: profiles.includes(profile) ? profile : own.profile,
  };
});

export function setField(name: keyof Fields, text: string) {
  typed.value = { ...typed.value, [name]: text };
}

/** Throws an error that names the field at fault. */
export function readSettings(): Settings {
  const number = (name: keyof Fields) => {
    const text = fields.value[name].trim();
    if (text === "" || !Number.isFinite(Number(text))) throw new Error(`${name}: needs a number`);
    return Number(text);
  };
  try {
    const { profile } = fields.value;
    return studio.settings(
      JSON.stringify({ agents: number("agents"), time: number("time"), seed: number("seed"), profile }),
    );
  } catch (error) {
    // The page calls them players.
    if (error instanceof Error) error.message = error.message.replace(/^agents:/, "players:");
    throw error;
  }
}
