/** The one clock. Without a timeline it turns the first screen's loop; with one, it is that timeline's moment. */
import { batch, computed, effect, signal } from "@preact/signals";

/** The last is as fast as it goes. */
export const RATES = [0.25, 0.5, 1, 2, 4, 8, 16, 32, Number.POSITIVE_INFINITY];
/** Seconds of play in each frame at the top rate. */
const LEAP = 2;
/** Seconds. A longer gap between frames is a stall or a hidden tab, and is not caught up. */
const LONGEST_FRAME = 0.5;
const LIKES_MOTION = !matchMedia("(prefers-reduced-motion: reduce)").matches;

export interface TimelineMark {
  seconds: number;
  label: string;
  color?: string;
}

export interface Timeline {
  /** Who holds it, such as `crowd` or `watch`. */
  owner: string;
  /** Shown on the bar, such as `Player 12`. */
  label: string;
  /** Seconds. */
  length: number;
  /** Seconds that one step moves. */
  step: number;
  marks?: TimelineMark[];
  /** Called when the user closes the bar, or another owner takes it. */
  onClose(): void;
}

const held = signal<Timeline>();
const moment = signal(0);
const isLooping = signal(LIKES_MOTION);
const isRunning = signal(false);
let looped = 0;

/** What the bar shows. There is no bar without one. */
export const timeline = computed(() => held.value);
/** The timeline's moment. It changes at every frame, so read it in small components. */
export const seconds = computed(() => moment.value);
export const playing = computed(() => (held.value ? isRunning.value : isLooping.value));
export const rate = signal(1);

/** Shows the bar, playing from the start. Its owner may call this again to change it, which keeps the moment. */
export function setTimeline(next: Timeline) {
  const last = held.peek();
  const isNew = last?.owner !== next.owner;
  batch(() => {
    held.value = next;
    moment.value = isNew ? 0 : Math.min(moment.peek(), next.length);
    if (isNew) isRunning.value = LIKES_MOTION;
    if (isNew) last?.onClose();
  });
}

/** Takes the bar away, if `owner` still holds it. */
export function releaseTimeline(owner: string) {
  if (held.peek()?.owner === owner) held.value = undefined;
}

export function closeTimeline() {
  const last = held.peek();
  batch(() => {
    held.value = undefined;
    last?.onClose();
  });
}

export function seek(to: number) {
  moment.value = Math.max(0, Math.min(to, held.peek()?.length ?? 0));
}

/** At the end of a timeline, playing starts it again. */
export function setPlaying(isOn: boolean) {
  const length = held.peek()?.length;
  batch(() => {
    if (isOn && length !== undefined && moment.peek() >= length) seek(0);
    (length === undefined ? isLooping : isRunning).value = isOn;
  });
}

/** Pauses, and moves by whole steps. */
export function stepBy(steps: number) {
  const step = held.peek()?.step;
  if (!step) return;
  batch(() => {
    setPlaying(false);
    seek(Number(((Math.round(moment.peek() / step) + steps) * step).toFixed(6)));
  });
}

/** Moves along `RATES`. */
export function changeRate(places: number) {
  rate.value = RATES[RATES.indexOf(rate.peek()) + places] ?? rate.peek();
}

/** The seconds to draw. The loop has no frames of its own: it moves on by `elapsed` when it is looked at. */
export function secondsToDraw(elapsed: number) {
  if (held.peek()) return moment.peek();
  looped += Math.min(elapsed, LONGEST_FRAME);
  return looped;
}

/** Calls `step` with the seconds since the last frame, until the function that this returns is called. */
export function eachFrame(step: (seconds: number) => void) {
  let last = performance.now();
  let request = requestAnimationFrame(function tick() {
    const now = performance.now();
    request = requestAnimationFrame(tick);
    step((now - last) / 1000);
    last = now;
  });
  return () => cancelAnimationFrame(request);
}

function advance(elapsed: number) {
  const by = Number.isFinite(rate.peek()) ? Math.min(elapsed, LONGEST_FRAME) * rate.peek() : LEAP;
  batch(() => {
    seek(moment.peek() + by);
    if (moment.peek() >= (held.peek()?.length ?? 0)) isRunning.value = false;
  });
}

const isAdvancing = computed(() => held.value !== undefined && isRunning.value);
effect(() => (isAdvancing.value ? eachFrame(advance) : undefined));
