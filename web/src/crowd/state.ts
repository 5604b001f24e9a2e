/** What the designer has asked to see of the crowd, and the answer. */
import { batch, computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Filter, HeatKind, PathStyle } from "../../generated/inputs.js";
import type { CrowdReport, HeatKey } from "../../generated/outputs.js";
import { studio } from "../engine";
import { send } from "../state/editor";
import { showHeat, showPaths, showWalkable } from "../state/look";
import { results } from "../state/run";
import { changes, isFogged, showFog } from "../watch/state";

/** It holds only the parts that are on. */
export const filter = signal<Filter>({});
export const heatKind = signal<HeatKind>("time");
/** Metres. */
export const tileSize = signal(0.5);
export const heatOpacity = signal(0.9);
/** The only storey to mark, counted from 0. */
export const storey = signal<number>();
export const pathStyle = signal<PathStyle>("time");
export const pathCount = signal(10);
export const showCircles = signal(false);
/** Everyone is replayed at once, on the timeline. */
export const together = signal(false);

export const popover = signal<"look" | "filter">();
export const showsFigures = signal(false);

/** The figures for the filter, over the players counted so far. Results from a link have none. */
export const crowd = signal<CrowdReport>();
export const heatKey = signal<HeatKey>();
/** The legend of a heatmap that stands in for the crowd's, as `Picture::heat_instead` does in the view. */
export const legendInstead = signal<ComponentChildren>();

/** `storey`, while the level has it. */
export const chosenStorey = computed(() => crowd.value?.storeys[storey.value ?? -1] && storey.value);

export const isFiltered = computed(() => Object.keys(filter.value).length > 0);

/** The summary that panels show and exports write: of the filtered players, or else of all. */
export const shownSummary = computed(
  () => (isFiltered.value ? crowd.value?.summary : undefined) ?? results.value?.summary,
);

/** The filtered players who have a record, by number. */
export const listedPlayers = computed(() => (crowd.value ? studio.listPlayers() : []));

/** A part that is undefined or empty is turned off. */
export function changeFilter(change: Filter) {
  const parts = Object.entries({ ...filter.value, ...change });
  filter.value = Object.fromEntries(parts.filter(([, part]) => Object.keys(part ?? {}).length > 0));
}

export function clearFilter() {
  filter.value = {};
}

export const isHeatShown = computed(() => showHeat.value && !isFogged.value);
/** A what-if has the floor for its two walks, which would be lost among the crowd's. */
export const arePathsShown = computed(() => showPaths.value && !changes.value);

/** Turns the heat on, and lifts a watched player's fog, which would take its place. */
export function revealHeat() {
  batch(() => {
    showHeat.value = true;
    if (isFogged.value) showFog.value = false;
  });
}

export function showHeatOf(kind: HeatKind) {
  batch(() => {
    heatKind.value = kind;
    revealHeat();
    showWalkable.value = false;
  });
}

export function showPathsBy(style: PathStyle) {
  batch(() => {
    pathStyle.value = style;
    showPaths.value = true;
  });
}

/** Marks one storey, counted from 0, and cuts away what is above it. Without one, all show. */
export function showStorey(place?: number) {
  const chosen = place === undefined ? undefined : crowd.value?.storeys[place];
  storey.value = chosen && place;
  send({ type: "slice", height: chosen?.slice ?? null });
}
