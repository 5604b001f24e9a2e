/** The view's input when the level may be looked at but not changed. */
import { send } from "../state/editor";
import { menu } from "../tools/menus";
import { listenForPointers } from "../view/input";
import { modifiers } from "../view/keys";

/** Listens until the function that this returns is called. */
export function takeViewing(canvas: HTMLCanvasElement) {
  const listening = new AbortController();
  const steer = (event: KeyboardEvent) => {
    if (!event.key?.startsWith("Arrow")) return;
    event.preventDefault();
    // The arrows would move a selection.
    send({ type: "select", things: [] });
    const key = { key: event.key, code: event.code, modifiers: modifiers(event) };
    send({ type: "key_down", ...key });
  };
  listenForPointers(canvas, listening.signal);
  canvas.addEventListener("keydown", steer, { signal: listening.signal });
  return () => {
    listening.abort();
    // A right click has asked for the editor's menu, which does not show here.
    menu.value = undefined;
  };
}
