import { useLayoutEffect } from "preact/hooks";
import { studio } from "../engine";
import { send } from "../state/editor";
import { inPlay, startPlaying } from "../state/play";
import { redraw } from "../view/painter";
import { watch } from "../watch/state";
import { mode } from "./mode";
import { arrived } from "./opening";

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
    if (typeof player === "number") watch(player, moment ?? undefined);
    redraw();
  }, [link]);

  // With this tool no pointer can change the level.
  useLayoutEffect(() => {
    send({ type: "action", action: mode.value === "edit" ? "select" : "hand" });
  }, [link, mode.value]);
  return null;
}
