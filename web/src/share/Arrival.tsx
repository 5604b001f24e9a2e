import { effect, untracked, useSignalEffect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { LinkView } from "../../generated/outputs.js";
import { crowd, together } from "../crowd/state";
import { studio } from "../engine";
import { Lessons } from "../lesson/Lessons";
import { lesson } from "../lesson/state";
import { seek, setPlaying, timeline } from "../state/clock";
import { panel, send } from "../state/editor";
import { level } from "../state/level";
import { inPlay, startPlaying } from "../state/play";
import { phase } from "../state/run";
import { showTab } from "../state/side";
import { redraw } from "../view/painter";
import { showMentalMap, showWhy, stopWatching, watch } from "../watch/state";
import { mode } from "./mode";
import { arrived } from "./opening";

/** Pixels across a phone or a small frame. */
const NARROW = 480;

/** Sets the view as a link says, once the page has its layout, and gives the viewer its lesson. It comes after the view. */
export function Arrival() {
  const link = arrived.value;
  useLayoutEffect(() => {
    const canvas = document.querySelector(".stage > canvas");
    if (!link || !canvas) return;
    send({ type: "viewport", size: [canvas.clientWidth, canvas.clientHeight] });
    aim(link.view);
    if (!lesson.peek()) showTab("playtest");
    if (link.purpose === "play") {
      startPlaying();
      // A notice says why it cannot be played.
      if (!inPlay.value) mode.value = "view";
    }
    // They would cover the level, and each has its switch.
    if (link.purpose !== "edit" && canvas.clientWidth < NARROW) showMentalMap.value = showWhy.value = false;
    redraw();
    if (!lesson.peek() || inPlay.value) return follow(link.view, link.opened);
    return link.view.camera ? overruleLesson(link.view, link.opened) : undefined;
  }, [link]);

  // With this tool no pointer can change the level.
  useLayoutEffect(() => {
    send({ type: "action", action: mode.value === "edit" ? "select" : "hand" });
  }, [link, mode.value]);
  // A lesson's scene picks the tool that selects.
  useSignalEffect(() => {
    if (mode.value === "view" && panel.value.tool !== "hand")
      untracked(() => send({ type: "action", action: "hand" }));
  });
  return mode.value === "view" ? <Lessons /> : null;
}

function aim({ camera, slice }: LinkView) {
  send({ type: "slice", height: slice ?? null });
  if (camera) studio.takePose(JSON.stringify(camera));
  else studio.frameLevel();
}

function follow({ player, moment }: LinkView, opened: number) {
  if (typeof player === "number") return watch(player, moment ?? undefined);
  return typeof moment === "number" ? holdCrowdAt(moment, opened) : undefined;
}

/** A lesson sets its first scene in the next frame. What the sender saw comes after that. */
function overruleLesson(view: LinkView, opened: number) {
  let stop: ReturnType<typeof follow>;
  let request = requestAnimationFrame(() => {
    request = requestAnimationFrame(() => {
      stopWatching();
      stop = follow(view, opened);
      aim(view);
      redraw();
    });
  });
  return () => {
    cancelAnimationFrame(request);
    stop?.();
  };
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
