/** Hands keys and the clipboard to the shell's actions and to the editor. */
import type { Key, Modifiers } from "../../generated/inputs.js";
import { openIfLinks } from "../share/opening";
import { shellActions } from "../state/actions";
import { send } from "../state/editor";
import { isPicture, laySketch } from "../state/sketch";

const TEXT_FIELD =
  "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=color])";
/** Whatever control has the focus uses these itself. */
const CONTROL_KEYS = /^(Arrow.*|Page.*|Home|End|Enter| )$/;

export function modifiers(event: MouseEvent | KeyboardEvent): Modifiers {
  return { shift: event.shiftKey, ctrl: event.ctrlKey || event.metaKey, alt: event.altKey };
}

export function isTextField({ target }: Event) {
  return target instanceof Element && target.closest(TEXT_FIELD) !== null;
}

/** The keys belong to a text field, a menu or a dialog. */
export function isTyping({ target }: Event) {
  return target instanceof Element && target.closest(`${TEXT_FIELD}, dialog, [role=menu]`) !== null;
}

/** After a click on a button, so that Space and the arrows go on steering the view. */
export function focusView() {
  const canvas = document.querySelector<HTMLElement>(".stage > canvas");
  canvas?.setAttribute("data-pointed", "");
  canvas?.focus({ preventScroll: true });
}

/** Listens until the signal aborts. */
export function listenForKeys(canvas: HTMLCanvasElement, signal: AbortSignal) {
  const onKeyDown = (event: KeyboardEvent) => {
    // A browser's autofill sends this event with no key.
    if (!event.key || event.defaultPrevented || event.isComposing) return;
    if (event.key === "Tab") delete canvas.dataset.pointed;
    const name = shortcut(event);
    const own = shellActions.value.find((action) => action.shortcuts?.includes(name));
    const isModal = document.querySelector("dialog[open]") !== null;
    if (own && !isModal && (name.startsWith("Ctrl+") || !isTyping(event))) {
      event.preventDefault();
      if (!own.isDisabled?.() && (!event.repeat || own.repeats)) own.run();
      return;
    }
    const isOnView = event.target === canvas || event.target === document.body;
    if (isModal || isTyping(event) || (!isOnView && CONTROL_KEYS.test(event.key))) return;
    if (name === "Ctrl+C" && !isOnView && getSelection()?.toString()) return;
    const reply = send({ type: "key_down", ...key(event) });
    if (!reply?.ignored || event.key === " ") event.preventDefault();
  };
  const onKeyUp = (event: KeyboardEvent) => {
    if (!event.key) return;
    // Alt orbits, and on Windows would also open the browser's menu.
    if (event.key === "Alt" && event.target === canvas) event.preventDefault();
    send({ type: "key_up", ...key(event) });
  };
  const onPaste = (event: ClipboardEvent) => {
    if (isTyping(event) || !event.clipboardData) return;
    event.preventDefault();
    const picture = [...event.clipboardData.files].find(isPicture);
    const text = event.clipboardData.getData("text/plain");
    if (picture) void laySketch(picture);
    else if (text && !openIfLinks(text)) send({ type: "paste", text });
  };
  addEventListener("keydown", onKeyDown, { signal });
  addEventListener("keyup", onKeyUp, { signal });
  addEventListener("paste", onPaste, { signal });
  addEventListener("blur", () => send({ type: "interrupt" }), { signal });
}

function key(event: KeyboardEvent): Key {
  return { key: event.key, code: event.code, modifiers: modifiers(event) };
}

/** Such as `Ctrl+Shift+S`. A letter of another script counts as the Latin one in its place. */
export function shortcut(event: KeyboardEvent) {
  const { ctrl, alt, shift } = modifiers(event);
  const isOtherScript = /^(?!\p{Script=Latin})\p{L}$/u.test(event.key) && event.code.startsWith("Key");
  const name = isOtherScript
    ? event.code.slice(3)
    : event.key.length > 1
      ? event.key
      : event.key.toUpperCase();
  return [ctrl && "Ctrl", alt && "Alt", shift && "Shift", name.replace(" ", "Space")]
    .filter(Boolean)
    .join("+");
}
