import { effect, untracked } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { crowd, together } from "../crowd/state";
import { studio } from "../engine";
import { seek, setPlaying, timeline } from "../state/clock";
import { send } from "../state/editor";
import { level } from "../state/level";
import { inPlay, startPlaying } from "../state/play";
import { phase } from "../state/run";
import { redraw } from "../view/painter";
import { showMentalMap, showWhy, watch } from "../watch/state";
import { mode } from "./mode";
import { arrived } from "./opening";

/** Pixels across a phone or a small frame. */
const NARROW = 480;

/** Sets the view as a link says, once the page around it has its layout. It comes after the view. */
export function Arrival() {
  const link = arrived.value;
  useLayoutEffect(() => {
    const canvas = document.querySelector(".stage > canvas");
    if (!link || !canvas) return;
    const { camera, slice, player, moment } = link.view;
    send({ type: "viewport", size: [canvas.clientWidth, canvas.clientHeight] });
    if (typeof slice === "number") send({ type: "slice", height: slice });
    if (camera) studio.takePose(JSON.stringify(camera));
    else studio.frameLevel();
    if (link.purpose === "play") {
      startPlaying();
      // A notice says why it cannot be played.
      if (!inPlay.value) mode.value = "view";
    }
    // They would cover the level, and each has its switch.
    if (link.purpose !== "edit" && canvas.clientWidth < NARROW) showMentalMap.value = showWhy.value = false;
    redraw();
    if (typeof player === "number") return watch(player, moment ?? undefined);
    return typeof moment === "number" ? holdCrowdAt(moment, link.opened) : undefined;
  }, [link]);

  // With this tool no pointer can change the level.
  useLayoutEffect(() => {
    send({ type: "action", action: mode.value === "edit" ? "select" : "hand" });
  }, [link, mode.value]);
  return null;
}

/** Everyone's replay needs the run first. It gives the function that stops waiting. */
function holdCrowdAt(moment: number, opened: number) {
  let step: "run" | "timeline" | "over" = "run";
  return effect(() => {
    if (step === "over" || level.value.opened !== opened) return;
    const owner = timeline.value?.owner;
    if (step === "run" && phase.value === "done" && crowd.value) {
      // Whoever has begun to watch something else is left to it.
      step = owner ? "over" : "timeline";
      if (!owner) together.value = true;
    } else if (step === "timeline" && owner) {
      step = "over";
      untracked(() => {
        setPlaying(false);
        seek(moment);
      });
    }
  });
}
