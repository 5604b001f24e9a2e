/** Keys, the mouse and fingers while a person plays. */
import { signal } from "@preact/signals";
import { studio } from "../engine";
import { eachFrame } from "../state/clock";
import { setup } from "../state/editor";
import { advance, leavePlay, ownWalk } from "../state/play";
import { isTyping } from "../view/keys";

const DEGREES_PER_PIXEL = { locked: 0.12, dragged: 0.3 };
/** Pixels that a thumb moves for full speed. */
export const STICK_REACH = 48;
/** By their place on the keyboard, so that they lie alike on QWERTY and AZERTY. */
const AXES = {
  forward: [
    ["KeyW", "ArrowUp"],
    ["KeyS", "ArrowDown"],
  ],
  right: [["KeyD"], ["KeyA"]],
  turn: [
    ["ArrowRight", "KeyE"],
    ["ArrowLeft", "KeyQ"],
  ],
  tilt: [["PageUp"], ["PageDown"]],
};
const JUMP = "Space";
const FIRE = "KeyF";
const CODES = [JUMP, FIRE, ...Object.values(AXES).flat(2)];

/** Where a thumb went down on the left half of the view, and how far it has moved, from -1 to 1. */
export const stick = signal<{ id: number; x: number; y: number; right: number; down: number }>();
export const isLocked = signal(false);

let wantsJump = false;
let holdsTrigger = false;
/** A click may be over before the next frame. */
let hasFired = false;

export function pullTrigger(isPulled: boolean) {
  holdsTrigger = isPulled;
  hasFired ||= isPulled;
}

export function jump() {
  wantsJump = true;
}

/** Plays until the function that this returns is called. */
export function takeControls(canvas: HTMLCanvasElement) {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const isSide = setup.peek().player.view === "side";
  const jumpCodes = isSide ? [JUMP, "ArrowUp", "KeyW"] : [JUMP];
  const held = new Set<string>();
  const look = { right: 0, up: 0 };
  const dragged = new Map<number, [number, number]>();

  const onKeyDown = (event: KeyboardEvent) => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") leavePlay();
    else if (event.key.toLowerCase() === "v" && !event.repeat) studio.switchView();
    else if (
      CODES.includes(event.code) &&
      !(event.code === JUMP && event.target instanceof HTMLButtonElement)
    ) {
      event.preventDefault();
      if (jumpCodes.includes(event.code) && !event.repeat) jump();
      hasFired ||= event.code === FIRE;
      held.add(event.code);
    }
  };
  const onPointerDown = ({ pointerId: id, pointerType, offsetX: x, offsetY: y }: PointerEvent) => {
    if (isLocked.value) return pullTrigger(true);
    canvas.setPointerCapture(id);
    if (pointerType === "touch" && x < canvas.clientWidth / 2) stick.value = { id, x, y, right: 0, down: 0 };
    else dragged.set(id, [x, y]);
    // Where the browser refuses the lock, dragging still looks around.
    if (pointerType === "mouse" && !isSide && !ownWalk.value?.outcome)
      canvas.requestPointerLock?.()?.catch(() => {});
  };
  const turn = (right: number, down: number, rate: number) => {
    look.right += right * rate;
    look.up -= down * rate;
  };
  const onPointerMove = ({ pointerId: id, offsetX: x, offsetY: y, movementX, movementY }: PointerEvent) => {
    const [thumb, last] = [stick.value, dragged.get(id)];
    if (isLocked.value) {
      turn(movementX, movementY, DEGREES_PER_PIXEL.locked);
    } else if (thumb?.id === id) {
      const reach = Math.max(STICK_REACH, Math.hypot(x - thumb.x, y - thumb.y));
      stick.value = { ...thumb, right: (x - thumb.x) / reach, down: (y - thumb.y) / reach };
    } else if (last) {
      turn(x - last[0], y - last[1], DEGREES_PER_PIXEL.dragged);
      dragged.set(id, [x, y]);
    }
  };
  const onPointerUp = ({ pointerId }: PointerEvent) => {
    if (isLocked.value) pullTrigger(false);
    dragged.delete(pointerId);
    if (stick.value?.id === pointerId) stick.value = undefined;
  };
  const onLockChange = () => {
    isLocked.value = document.pointerLockElement === canvas;
    dragged.clear();
    pullTrigger(false);
    // The browser keeps for itself the Escape that frees the pointer.
    if (!isLocked.value && document.hasFocus() && !ownWalk.value?.outcome) leavePlay();
  };
  addEventListener("keydown", onKeyDown, options);
  addEventListener("keyup", (event) => held.delete(event.code), options);
  addEventListener("blur", () => held.clear(), options);
  canvas.addEventListener("pointerdown", onPointerDown, options);
  canvas.addEventListener("pointermove", onPointerMove, options);
  canvas.addEventListener("pointerup", onPointerUp, options);
  canvas.addEventListener("pointercancel", onPointerUp, options);
  document.addEventListener("pointerlockchange", onLockChange, options);
  canvas.focus();

  const axis = (name: keyof typeof AXES) => {
    const [more = 0, less = 0] = AXES[name].map((codes) => Number(codes.some((code) => held.has(code))));
    return more - less;
  };
  const stopFrames = eachFrame((seconds) => {
    const input = {
      forward: axis("forward") - (stick.value?.down ?? 0),
      right: axis("right") + (stick.value?.right ?? 0),
      turn: axis("turn"),
      tilt: axis("tilt"),
      look_right: look.right,
      look_up: look.up,
      jump: wantsJump,
      fire: hasFired || holdsTrigger || held.has(FIRE),
    };
    [look.right, look.up, wantsJump, hasFired] = [0, 0, false, false];
    advance(input, seconds);
    if (ownWalk.value?.outcome && isLocked.value) document.exitPointerLock();
  });
  return () => {
    listening.abort();
    stopFrames();
    pullTrigger(false);
    if (isLocked.value) document.exitPointerLock();
    isLocked.value = false;
    stick.value = undefined;
  };
}
