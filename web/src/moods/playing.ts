/** Playing a mood in real time, from the keyboard. */
import { signal } from "@preact/signals";
import { isTextField } from "../view/keys";
import { atDesk } from "./desk";
import { options } from "./mapping";
import { keyMap, mood, type Sheet, sheet } from "./state";

export const PARTS = ["actions", "modifiers"] as const;
export type Part = (typeof PARTS)[number];

const USUAL_KEYS = { actions: "123456789", modifiers: "qwertyuiop" };
const MILLISECONDS = 33;
/** After the tab was hidden, no more than this is made up for. */
const LONGEST_SECONDS = 0.25;

/** What is held down or switched on, by name. The last of each part counts. */
export const held = signal<{ part: Part; name: string }[]>([]);
/** A mood waits for the first move, so that one which was loaded does not drift away unseen. */
export const isPlaying = signal(false);

/** What is played while nothing is held. Rules without a resting action then stand still. */
function idle({ rules, rest }: Sheet, part: Part) {
  if (part === "actions") return rest ?? -1;
  const changesNothing = (_: string, at: number) =>
    rules.affects.every(({ modifiers }) => modifiers[at] === 1);
  return Math.max(0, rules.modifiers.findIndex(changesNothing));
}

/** The place in the rules of the action or the modifier that is being played, or −1. */
export function inHand(now: Sheet, part: Part) {
  const last = held.value.findLast((each) => each.part === part && now.rules[part].includes(each.name));
  return last ? now.rules[part].indexOf(last.name) : idle(now, part);
}

/** For each action or modifier its key, if it has one. */
export function keysOf(now: Sheet, part: Part) {
  const mapped = new Map(keyMap.value[PARTS.indexOf(part)]);
  const taken = PARTS.flatMap((each, at) =>
    (keyMap.value[at] ?? []).filter(([name]) => now.rules[each].includes(name)).map(([, key]) => key),
  );
  const free = [...USUAL_KEYS[part]].filter((key) => !taken.includes(key));
  return now.rules[part].map(
    (name, at) => mapped.get(name) ?? (at === idle(now, part) ? undefined : free.shift()),
  );
}

export function hold(part: Part, name: string, isDown: boolean) {
  const others = held.value.filter((each) => each.part !== part || each.name !== name);
  held.value = isDown ? [...others, { part, name }] : others;
  if (isDown) isPlaying.value = true;
}

/** By what it types, or by its place, so that digits work on any layout. A key map says `left` for an arrow. */
function isKey(wanted: string | undefined, { key, code }: KeyboardEvent) {
  return [key, code.replace(/^(Digit|Arrow)/, "")].some((name) => name.toLowerCase() === wanted);
}

function onKey(event: KeyboardEvent) {
  const [now, isDown] = [sheet.value, event.type === "keydown"];
  if (
    !now ||
    !event.key ||
    (isDown && (event.ctrlKey || event.metaKey || event.altKey || isTextField(event)))
  )
    return;
  for (const part of PARTS) {
    const name = now.rules[part][keysOf(now, part).findIndex((key) => isKey(key, event))];
    if (name === undefined) continue;
    event.preventDefault();
    if (!event.repeat) hold(part, name, isDown);
  }
}

async function advance(updates: number) {
  await atDesk(async (worker) => {
    const [now, before] = [sheet.value, mood.value];
    if (!now || !before) return;
    const made = { action: inHand(now, "actions"), modifier: inHand(now, "modifiers") };
    if (made.action < 0) return;
    const after = await worker.call("holdMove", now.moods, before, made, updates);
    const hasChanged = after.values.some((value, at) => value !== before.values[at]);
    if (mood.value === before && hasChanged) mood.value = after;
  });
}

/** Until the signal aborts. */
export async function play(signal: AbortSignal) {
  const letGo = () => {
    held.value = [];
  };
  for (const name of ["keydown", "keyup"] as const) addEventListener(name, onKey, { signal });
  addEventListener("blur", letGo, { signal });
  signal.addEventListener("abort", () => {
    letGo();
    isPlaying.value = false;
  });
  let [then, owed] = [performance.now(), 0];
  while (!signal.aborted) {
    const seconds = Math.min(LONGEST_SECONDS, (performance.now() - then) / 1000);
    then = performance.now();
    owed = isPlaying.value ? (owed % 1) + seconds * (options.value?.rate ?? 0) : 0;
    if (owed >= 1) await advance(Math.floor(owed));
    await new Promise((resume) => setTimeout(resume, MILLISECONDS));
  }
}
