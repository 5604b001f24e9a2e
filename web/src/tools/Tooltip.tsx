import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Milliseconds that the pointer rests before a tooltip shows. */
const DELAY = 350;
const GAP = 8;

const shown = signal<{ title: string; text: string; shortcut: string; around: DOMRect }>();
let timer: ReturnType<typeof setTimeout> | undefined;

function hide() {
  clearTimeout(timer);
  shown.value = undefined;
}

/** The props that give a control a tooltip, for the pointer and for the keyboard. */
export function tip(title: string, text: string, shortcut = "") {
  const show = (control: Element) => {
    hide();
    timer = setTimeout(() => {
      if (control.isConnected)
        shown.value = { title, text, shortcut, around: control.getBoundingClientRect() };
    }, DELAY);
  };
  return {
    "aria-description": text,
    onPointerEnter: (event: PointerEvent) =>
      event.pointerType === "mouse" && show(event.currentTarget as Element),
    onFocus: ({ currentTarget }: FocusEvent) =>
      (currentTarget as Element).matches(":focus-visible") && show(currentTarget as Element),
    onPointerLeave: hide,
    onPointerDown: hide,
    onBlur: hide,
  };
}

export function Tooltip() {
  const ref = useRef<HTMLDivElement>(null);
  const content = shown.value;
  useLayoutEffect(() => {
    if (!content || !ref.current) return undefined;
    const [{ around }, { style, offsetWidth, offsetHeight }] = [content, ref.current];
    const left = around.left + (around.width - offsetWidth) / 2;
    style.left = `${Math.max(GAP, Math.min(left, innerWidth - offsetWidth - GAP))}px`;
    style.top = `${around.top > innerHeight / 2 ? around.top - offsetHeight - GAP : around.bottom + GAP}px`;
    addEventListener("keydown", hide);
    return () => removeEventListener("keydown", hide);
  }, [content]);
  if (!content) return null;
  return (
    <div ref={ref} class="tooltip" aria-hidden="true">
      <b>{content.title}</b> <kbd>{content.shortcut}</kbd>
      <p>{content.text}</p>
    </div>
  );
}
