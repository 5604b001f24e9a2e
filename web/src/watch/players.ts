/** The players that there are to pick from. */
import { batch, computed, signal } from "@preact/signals";
import type { ListedPlayer } from "../../generated/outputs.js";
import { listedPlayers } from "../crowd/state";
import { readSettings } from "../state/settings";
import { follow, watch, watched } from "./state";

export type Column = keyof ListedPlayer;

export const order = signal<{ by: Column; way: 1 | -1 }>({ by: "agent", way: 1 });

/** Those whom the crowd's filter admits. */
export const sortedPlayers = computed(() => {
  const { by, way } = order.value;
  return [...listedPlayers.value].sort((a, b) => way * (Number(a[by] > b[by]) - Number(a[by] < b[by])));
});

/** For a player that the user has not found in the view, and so must be shown. */
export function seekOut(agent: number, seconds?: number) {
  batch(() => {
    if (watched.peek() === undefined) follow.value = true;
    watch(agent, seconds);
  });
}

/** Goes along the list, and round at its ends. Before a run has listed anybody, it goes by number. */
export function watchNext(way: 1 | -1) {
  const [list, agent, { agents }] = [sortedPlayers.peek(), watched.peek(), readSettings()];
  const place = list.findIndex((player) => player.agent === agent);
  const listed = list.at(place < 0 ? 0 : (place + way) % list.length);
  seekOut(listed?.agent ?? (agent === undefined ? 0 : (agent + way + agents) % agents));
}
