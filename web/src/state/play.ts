/** A person's own walk through the level. */
import { batch, signal } from "@preact/signals";
import type { PlayInput } from "../../generated/inputs.js";
import type { PlayHud } from "../../generated/outputs.js";
import { studio } from "../engine";
import { OWN_NAME, peopleChanged, removeWalks } from "../people/state";
import { mode } from "../share/mode";
import { redraw } from "../view/painter";
import { isRefusal, send } from "./editor";
import { dismiss, notify } from "./notices";

const CANNOT = "The level cannot be played yet";

export const inPlay = signal(false);
/** How the walk at hand is going, or how the last one went. */
export const ownWalk = signal<PlayHud>();
/** In a "play this" link, the clock waits for the next move. */
export const isWaiting = signal(false);

export function startPlaying() {
  send({ type: "interrupt" });
  dismiss(({ title }) => title === CANNOT);
  try {
    studio.startPlaying();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return notify("warning", CANNOT, [error.message]);
  }
  batch(() => {
    inPlay.value = true;
    isWaiting.value = mode.value === "play";
    advance({}, 0);
  });
}

export function advance(input: PlayInput, seconds: number) {
  if (input.forward || input.right || input.turn || input.jump || input.fire) isWaiting.value = false;
  ownWalk.value = studio.advance(JSON.stringify(input), isWaiting.value ? 0 : seconds);
  redraw();
}

/** In a "play this" link it only pauses, since the view from above would give the level away. */
export function leavePlay() {
  if (mode.value === "play") isWaiting.value = true;
  else stopPlaying();
}

export function stopPlaying() {
  if (studio.stopPlaying()) peopleChanged();
  else if (inPlay.peek()) ownWalk.value = undefined;
  inPlay.value = false;
  redraw();
}

export function forgetWalk() {
  removeWalks([OWN_NAME]);
  ownWalk.value = undefined;
}
