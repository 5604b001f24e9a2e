/** A plain click on a player or on its path watches it. Every other click and every drag is the editor's. */
import { signal } from "@preact/signals";
import { studio } from "../engine";
import { seconds, timeline } from "../state/clock";
import { send } from "../state/editor";
import { watch } from "./state";

/** Pixels by which a pointer may miss, or slip between the press and the release. */
const REACH = { mouse: 3, finger: 9 };

/** The player that a click would pick, and where the pointer is. */
export const pointedAt = signal<{ agent: number; x: number; y: number }>();

const reachOf = ({ pointerType }: PointerEvent) => (pointerType === "mouse" ? REACH.mouse : REACH.finger);

function playerUnder(event: PointerEvent) {
  const { offsetX: x, offsetY: y, shiftKey, ctrlKey, metaKey, altKey } = event;
  const agent = shiftKey || ctrlKey || metaKey || altKey ? undefined : studio.playerAt(x, y, reachOf(event));
  return agent === undefined ? undefined : { agent, x, y };
}

/** Listens until the signal aborts. It must be called before the editor listens. */
export function listenForPicks(canvas: HTMLCanvasElement, signal: AbortSignal) {
  const on = (name: `pointer${"down" | "move" | "up" | "leave"}`, listener: (event: PointerEvent) => void) =>
    canvas.addEventListener(name, listener, { signal });
  /** Taken at the press, since a player walks on. */
  let pressed: typeof pointedAt.value;

  on("pointerdown", (event) => {
    pressed = event.button === 0 && event.isPrimary ? playerUnder(event) : undefined;
  });
  on("pointermove", (event) => {
    if (pressed && Math.hypot(event.offsetX - pressed.x, event.offsetY - pressed.y) > reachOf(event))
      pressed = undefined;
    pointedAt.value = event.buttons === 0 ? playerUnder(event) : undefined;
  });
  on("pointerup", () => {
    if (!pressed) return;
    send({ type: "interrupt" });
    // From a replay of everyone, or from another player, it goes on at the same moment.
    watch(pressed.agent, timeline.peek() && seconds.peek());
    [pressed, pointedAt.value] = [undefined, undefined];
  });
  on("pointerleave", () => {
    pointedAt.value = undefined;
  });
}
