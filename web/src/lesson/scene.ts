/** Between a step's scene and the page: the camera, the selection, the layers and the watched player. */
import { batch, type Signal } from "@preact/signals";
import type { LessonLayer, LessonStep } from "../../generated/inputs.js";
import { studio } from "../engine";
import { playing, seconds, setPlaying } from "../state/clock";
import { send } from "../state/editor";
import { showHeat, showPaths, showPlayers, showWalkable } from "../state/look";
import { layers, stopWatching, watch, watched } from "../watch/state";
import { place, step, teach } from "./state";

const OF_CROWD = {
  players: showPlayers,
  paths: showPaths,
  walkable: showWalkable,
  heat_time: showHeat,
};
const OF_PLAYER = {
  cone: layers.cone,
  eye_view: layers.eye_view,
  map: layers.mental_map,
  fog: layers.fog,
  memory: layers.marks,
  thought: layers.thought,
  why: layers.why,
  follow: layers.follow,
};
const SWITCHES = Object.entries({ ...OF_CROWD, ...OF_PLAYER }) as [LessonLayer, Signal<boolean>][];

/** The panels that float over the sides of the view. */
const PANELS = ".stage > :is(.lesson:not(.folded), .inspector)";

/** What was shown before a lesson first changed it. */
let usual: LessonLayer[] | undefined;

function shown() {
  return SWITCHES.filter(([, isOn]) => isOn.peek()).map(([layer]) => layer);
}

function show(wanted: LessonLayer[]) {
  batch(() => {
    for (const [layer, isOn] of SWITCHES) isOn.value = wanted.includes(layer);
  });
}

/** Pixels of the view that panels hide, on its left and on its right. */
function covered(): [number, number] {
  const view = document.querySelector(".stage")?.getBoundingClientRect();
  const sides: [number, number] = [0, 0];
  for (const panel of document.querySelectorAll(PANELS)) {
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
    if (wanted) {
      usual ??= shown();
      show(wanted);
    }
    if (cue) watch(cue.agent, cue.seconds ?? 0);
    else stopWatching();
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
  if (usual) show(usual);
  usual = undefined;
}

export function captureScene(): LessonStep {
  const agent = watched.peek();
  const moment = { seconds: Number(seconds.peek().toFixed(1)), play: playing.peek() };
  return {
    camera: JSON.parse(studio.shot(...covered())),
    watch: agent === undefined ? undefined : { agent, ...moment },
    show: shown().filter((layer) => agent !== undefined || !(layer in OF_PLAYER)),
    select: studio.selectedIds(),
  };
}
