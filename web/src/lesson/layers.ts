/** The page's switches, by the names that a lesson knows them by. */
import { batch } from "@preact/signals";
import type { HeatKind, LessonLayer } from "../../generated/inputs.js";
import { heatKind, pathStyle, showCircles } from "../crowd/state";
import { showHeat, showPaths, showPlayers, showWalkable } from "../state/look";
import { layers } from "../watch/state";

const HEATS: HeatKind[] = ["time", "passed", "seen", "ended", "damage", "deaths"];
const OF_CROWD = [
  ["players", showPlayers],
  ["circles", showCircles],
  ["walkable", showWalkable],
] as const;
const OF_PLAYER = [
  ["cone", layers.cone],
  ["eye_view", layers.eye_view],
  ["map", layers.mental_map],
  ["fog", layers.fog],
  ["memory", layers.marks],
  ["thought", layers.thought],
  ["why", layers.why],
  ["follow", layers.follow],
] as const;

export function shownLayers(withPlayer: boolean) {
  const switches = [...OF_CROWD, ...(withPlayer ? OF_PLAYER : [])];
  const shown: LessonLayer[] = switches.filter(([, isOn]) => isOn.peek()).map(([layer]) => layer);
  if (showPaths.peek()) shown.push(pathStyle.peek() === "flows" ? "flows" : "paths");
  if (showHeat.peek()) shown.push(`heat_${heatKind.peek()}`);
  return shown;
}

/** Without `withPlayer`, a player whom the student picks is shown as usual. */
export function showLayers(wanted: LessonLayer[], withPlayer: boolean) {
  const heat = HEATS.find((kind) => wanted.includes(`heat_${kind}`));
  batch(() => {
    for (const [layer, isOn] of [...OF_CROWD, ...(withPlayer ? OF_PLAYER : [])])
      isOn.value = wanted.includes(layer);
    showHeat.value = heat !== undefined;
    heatKind.value = heat ?? heatKind.peek();
    showPaths.value = wanted.includes("paths") || wanted.includes("flows");
    if (wanted.includes("flows")) pathStyle.value = "flows";
    else if (pathStyle.peek() === "flows") pathStyle.value = "time";
  });
}
