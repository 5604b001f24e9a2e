/** Hands the mouse, a trackpad, a pen and fingers to the editor. */
import type { Modifiers, Pointer } from "../../generated/inputs.js";
import { send } from "../state/editor";

export function modifiers(event: MouseEvent | KeyboardEvent): Modifiers {
  return { shift: event.shiftKey, ctrl: event.ctrlKey || event.metaKey, alt: event.altKey };
}

function pointer(event: PointerEvent): Pointer {
  const { pointerType: kind } = event;
  return {
    at: [event.offsetX, event.offsetY],
    id: event.pointerId,
    kind: kind === "touch" || kind === "pen" ? kind : "mouse",
    button: event.button === 1 ? "middle" : event.button === 2 ? "right" : "left",
    modifiers: modifiers(event),
  };
}

export function listenForInput(canvas: HTMLCanvasElement) {
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    send({ type: "pointer_down", ...pointer(event) });
  });
  canvas.addEventListener("pointermove", (event) => send({ type: "pointer_move", ...pointer(event) }));
  canvas.addEventListener("pointerup", (event) => send({ type: "pointer_up", ...pointer(event) }));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
