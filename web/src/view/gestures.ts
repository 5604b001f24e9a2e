/** Turns the mouse, a trackpad, fingers and keys into camera moves. */
import { studio } from "../engine";
import { topView } from "../state/look";
import { redraw } from "./painter";

export interface Pixel {
  x: number;
  y: number;
}

const ZOOM_PER_PIXEL = 0.0015;
/** A trackpad's pinch comes as a wheel with Ctrl held, in much smaller steps. */
const PINCH_PER_PIXEL = 0.01;
const PIXELS_PER_LINE = 30;
const KEY_PIXELS = 40;
const KEY_ZOOM = 1.25;
const ARROWS: Record<string, Pixel> = {
  ArrowLeft: { x: 1, y: 0 },
  ArrowRight: { x: -1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

export function frameLevel() {
  studio.frameLevel();
  redraw();
}

/** `onHover` gets the pointer's place while no button is down. */
export function listenForGestures(canvas: HTMLCanvasElement, onHover: (at?: Pixel) => void) {
  const pointers = new Map<number, Pixel>();
  const place = (event: MouseEvent): Pixel => ({ x: event.offsetX, y: event.offsetY });
  const release = (event: PointerEvent) => pointers.delete(event.pointerId);

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place(event));
    onHover();
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), place(event)];
    if (!from) return onHover(to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    if (other) pinch(other, from, to);
    else drag(from, to, event.shiftKey || event.buttons > 1);
    redraw();
  });
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", () => onHover());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      onHover();
      wheel(event, place(event));
      redraw();
    },
    { passive: false },
  );
  canvas.addEventListener("keydown", (event) => {
    if (!press(event, { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 })) return;
    event.preventDefault();
    redraw();
  });
}

function drag(from: Pixel, to: Pixel, pans: boolean) {
  if (pans || topView.value) studio.pan(from.x, from.y, to.x, to.y);
  else studio.orbit(to.x - from.x, to.y - from.y);
}

/** One finger has moved, and the other is `still`. */
function pinch(still: Pixel, from: Pixel, to: Pixel) {
  const middle = ({ x, y }: Pixel) => ({ x: (x + still.x) / 2, y: (y + still.y) / 2 });
  const spread = ({ x, y }: Pixel) => Math.max(1, Math.hypot(x - still.x, y - still.y));
  drag(middle(from), middle(to), true);
  studio.zoom(middle(to).x, middle(to).y, spread(to) / spread(from));
}

function wheel(event: WheelEvent, at: Pixel) {
  const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_LINE;
  const [right, down] = [event.deltaX * scale, event.deltaY * scale];
  if (event.shiftKey || Math.abs(right) > Math.abs(down)) {
    drag(at, { x: at.x - right, y: at.y - down }, true);
  } else {
    const amount = down * (event.ctrlKey ? PINCH_PER_PIXEL : ZOOM_PER_PIXEL);
    studio.zoom(at.x, at.y, Math.exp(-Math.max(-0.5, Math.min(0.5, amount))));
  }
}

/** Says whether the key was one of the camera's. */
function press(event: KeyboardEvent, centre: Pixel) {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const arrow = ARROWS[event.key];
  if (arrow)
    drag(centre, { x: centre.x + arrow.x * KEY_PIXELS, y: centre.y + arrow.y * KEY_PIXELS }, event.shiftKey);
  else if (event.key === "+" || event.key === "=") studio.zoom(centre.x, centre.y, KEY_ZOOM);
  else if (event.key === "-") studio.zoom(centre.x, centre.y, 1 / KEY_ZOOM);
  else if (event.key.toLowerCase() === "f") studio.frameLevel();
  else return false;
  return true;
}
