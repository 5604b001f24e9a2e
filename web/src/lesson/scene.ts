/** Between a step's scene and the page: the camera, the selection, the layers and the watched player. */
import { batch, computed } from "@preact/signals";
import type { LessonLayer, LessonStep } from "../../generated/inputs.js";
import { studio } from "../engine";
import { playing, seconds, setPlaying } from "../state/clock";
import { send } from "../state/editor";
import { showTab, tab } from "../state/side";
import { layers, stopWatching, watch, watched } from "../watch/state";
import { part } from "../watch/WatchPanel";
import { showLayers, shownLayers } from "./layers";
import { place, step, teach } from "./state";

/** The panels that float over the sides of the view. */
const PANELS = ".lesson:not(.folded), .inspector";

export const hasInsets = computed(
  () => watched.value !== undefined && (layers.eye_view.value || layers.mental_map.value),
);

/** What was shown before a lesson first changed it. */
let usual: LessonLayer[] | undefined;

/** Pixels of the view that panels hide, on its left and on its right. */
function covered(): [number, number] {
  const view = document.querySelector(".stage")?.getBoundingClientRect();
  const sides: [number, number] = [0, 0];
  for (const panel of document.querySelectorAll(hasInsets.peek() ? `${PANELS}, .watch-insets` : PANELS)) {
    const { left, right, width } = panel.getBoundingClientRect();
    if (!view || width === 0 || width > view.width * 0.7) continue;
    if (left - view.left < view.right - right) sides[0] = Math.max(sides[0], right - view.left);
    else sides[1] = Math.max(sides[1], view.right - left);
  }
  return sides;
}

export function setScene() {
  const { show: wanted, watch: cue, camera, select } = step.peek() ?? {};
  if (!wanted && !cue && !camera && !select) return;
  batch(() => {
    stopWatching();
    if (wanted) {
      usual ??= shownLayers(true);
      showLayers(usual, true);
      showLayers(wanted, Boolean(cue));
      part.value = wanted.includes("memory") && !wanted.includes("why") ? "Memory" : "Why";
    }
    if (cue) watch(cue.agent, cue.seconds ?? 0);
    else if (tab.peek() === "watch") showTab("playtest");
    if (cue?.play) setPlaying(true);
    teach({ type: "stage", step: place.peek(), covered: covered() });
  });
}

/** Waits a frame, for the panels that the scene brings and takes away. */
export function aimCamera() {
  const request = requestAnimationFrame(() => {
    const view = document.querySelector(".stage");
    if (!view || !step.peek()?.camera) return;
    send({ type: "viewport", size: [view.clientWidth, view.clientHeight] });
    teach({ type: "stage", step: place.peek(), covered: covered() });
  });
  return () => cancelAnimationFrame(request);
}

/** The next level is not left with a lesson's layers. */
export function leaveScene() {
  if (usual) showLayers(usual, true);
  usual = undefined;
}

export function captureScene(): LessonStep {
  const agent = watched.peek();
  const moment = { seconds: Number(seconds.peek().toFixed(1)), play: playing.peek() };
  return {
    camera: JSON.parse(studio.shot(...covered())),
    watch: agent === undefined ? undefined : { agent, ...moment },
    show: shownLayers(agent !== undefined),
    select: studio.selectedIds(),
  };
}
