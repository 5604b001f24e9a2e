/** Presentation mode: large type, no editing chrome, and a clicker's keys. */
import { batch, effect, signal } from "@preact/signals";
import { playing, seconds, setPlaying } from "../state/clock";
import { send } from "../state/editor";
import { inPlay } from "../state/play";
import { focusView, isTyping } from "../view/keys";
import { watchNext } from "../watch/players";
import { watched } from "../watch/state";
import { hasInsets } from "./scene";
import {
  goTo,
  isAhead,
  isChanged,
  isChangeMade,
  isFolded,
  isRevealed,
  isWriting,
  makeChange,
  place,
  putBack,
  step,
  steps,
} from "./state";
import { stopWriting } from "./writing";

const WAYS: Record<string, 1 | -1> = {
  ArrowRight: 1,
  ArrowDown: 1,
  PageDown: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  PageUp: -1,
};

export const isPresenting = signal(false);

export function startPresenting() {
  batch(() => {
    if (isWriting.value) stopWriting();
    send({ type: "action", action: "select" });
    send({ type: "select", things: [] });
    isPresenting.value = true;
  });
  focusView();
}

export function stopPresenting() {
  isPresenting.value = false;
  focusView();
}

/** What a step still holds comes before the next step: its answer, its change, or its player's walk. */
function forward() {
  const { answer, change, watch } = step.value ?? {};
  const isWaiting =
    watch && watched.value !== undefined && !playing.value && seconds.value === (watch.seconds ?? 0);
  if (answer && !isRevealed.value) isRevealed.value = true;
  else if (change && !isChangeMade.value && makeChange()) return;
  else if (isWaiting) setPlaying(true);
  else if (place.value < steps.value.length - 1) goTo(place.value + 1);
}

function back() {
  const takesChangeBack = isChangeMade.value && isChanged.value;
  goTo(Math.max(0, place.value - 1));
  if (takesChangeBack && isAhead.value) putBack();
}

function onKeyDown(event: KeyboardEvent) {
  const { key, target, shiftKey, ctrlKey, metaKey, altKey } = event;
  const way = WAYS[key];
  if ((!way && key !== "Escape") || shiftKey || ctrlKey || metaKey || altKey || inPlay.value) return;
  // A slider or a list of choices needs its arrows, but a clicker must work after one was touched.
  const isOnControl = target instanceof Element && target.matches("select, [type=range]");
  if (isOnControl ? key.startsWith("Arrow") : isTyping(event)) return;
  event.preventDefault();
  event.stopPropagation();
  if (!way) stopPresenting();
  else if (event.repeat) return;
  else if (!step.value || isFolded.value) watchNext(way);
  else if (way > 0) forward();
  else back();
}

effect(() => {
  // Beside the card and the level there is room for the insets or for the Watch panel, but not for both.
  const hasCard = step.value !== undefined && !isFolded.value;
  const showsSide = !hasCard || (watched.value !== undefined && !hasInsets.value);
  if (isPresenting.value) document.documentElement.dataset.presenting = showsSide ? "with-side" : "alone";
  else delete document.documentElement.dataset.presenting;
});

effect(() => {
  if (!isPresenting.value) return undefined;
  const root = document.documentElement;
  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("keydown", onKeyDown, { capture: true, signal });
  // On a full screen the browser keeps Escape to itself. Where that is refused, the window will do.
  document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? stopPresenting(), {
    signal,
  });
  root.requestFullscreen?.().catch(() => {});
  return () => {
    listening.abort();
    if (document.fullscreenElement) void document.exitFullscreen();
  };
});
