/** Hands the mouse, a trackpad, a pen and fingers to the editor. */
import { computed, effect } from "@preact/signals";
import type { Pointer } from "../../generated/inputs.js";
import { eachFrame } from "../state/clock";
import { panel, send } from "../state/editor";
import { menu, openContextMenu } from "../tools/menus";
import { modifiers } from "./keys";

/** Pixels that a right click may slip and still open the menu. */
const SLIP = 4;
/** The bit of `event.buttons` for each `event.button`. */
const BUTTON_BITS = [1, 4, 2];

function pointer(event: MouseEvent): Pointer {
  const { pointerType: kind, pointerId: id } = event as Partial<PointerEvent>;
  return {
    at: [event.offsetX, event.offsetY],
    id,
    kind: kind === "touch" || kind === "pen" ? kind : "mouse",
    button: event.button === 1 ? "middle" : event.button === 2 ? "right" : "left",
    modifiers: modifiers(event),
  };
}

/** Listens until the signal aborts. */
export function listenForPointers(canvas: HTMLCanvasElement, signal: AbortSignal) {
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => canvas.addEventListener(name, listener, { signal, passive: false });
  /** A right press that has neither orbited nor flown. */
  let rightClick: MouseEvent | undefined;

  on("pointerdown", (event) => {
    if (event.button > 2) return;
    canvas.setPointerCapture(event.pointerId);
    // First, so that a field which is being typed in is done before the press.
    canvas.focus({ preventScroll: true });
    canvas.dataset.pointed = "";
    rightClick = event.button === 2 ? event : undefined;
    send({ type: "pointer_down", ...pointer(event) });
  });
  on("pointermove", (event) => {
    const slip = rightClick && Math.hypot(event.x - rightClick.x, event.y - rightClick.y);
    if (slip && slip > SLIP) rightClick = undefined;
    // A second button comes as a move.
    const bit = BUTTON_BITS[event.button];
    const type = bit === undefined ? "pointer_move" : event.buttons & bit ? "pointer_down" : "pointer_up";
    send({ type, ...pointer(event) });
  });
  on("pointerup", (event) => {
    send({ type: "pointer_up", ...pointer(event) });
    if (rightClick) showMenuFor(event);
    rightClick = undefined;
  });
  on("keydown", () => {
    rightClick = undefined;
  });
  on("pointercancel", () => send({ type: "interrupt" }));
  // An open menu still acts where the pointer was.
  on("pointerleave", () => menu.value || send({ type: "pointer_leave" }));
  on("dblclick", (event) => send({ type: "double_click", ...pointer(event) }));
  // A field that the release gave the focus would lose it to the mouse events that follow a tap.
  on("mousedown", (event) => event.preventDefault());
  on("contextmenu", (event) => {
    event.preventDefault();
    if (pointer(event).kind === "touch" && panel.value.tool === "select") {
      send({ type: "interrupt" });
      showMenuFor(event);
    } else if (event.button !== 2 && !event.ctrlKey && pointer(event).kind !== "touch") {
      openContextMenu(event.x, event.y);
    }
  });
  on("wheel", (event) => {
    event.preventDefault();
    // Read first, since Firefox gives pixels to a page that has not asked for the mode.
    const in_lines = event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL;
    const { at, modifiers } = pointer(event);
    send({
      type: "wheel",
      at,
      delta: [event.deltaX, event.deltaY],
      in_lines,
      time: event.timeStamp,
      modifiers,
    });
  });

  const isAnimating = computed(() => panel.value.animating);
  const tick = (seconds: number) => send({ type: "tick", seconds });
  signal.addEventListener(
    "abort",
    effect(() => (isAnimating.value ? eachFrame(tick) : undefined)),
  );
}

/** The menu is for the selection if the pointer is on it, and otherwise for what the pointer is on. */
function showMenuFor(event: MouseEvent) {
  const { at } = pointer(event);
  send({ type: "pointer_move", at });
  if (panel.value.tool === "select" && panel.value.cursor === "default") {
    send({ type: "pointer_down", at });
    send({ type: "pointer_up", at });
  }
  openContextMenu(event.x, event.y);
}
