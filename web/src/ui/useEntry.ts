import { useSignal } from "@preact/signals";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { isRefusal, send } from "../state/editor";
import { notify } from "../state/notices";

type Input = HTMLInputElement | HTMLTextAreaElement;

/** Runs a change, and gives why it was refused, without the place: the field is the place. */
function refusalOf(change: () => void) {
  try {
    change();
    return undefined;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return error.message.replace(/^[^:]+: /, "");
  }
}

/** For a control that has no room for a refusal. */
export function reportRefusal(change: () => void) {
  const refusal = refusalOf(change);
  if (refusal) notify("error", "That change was not made", [refusal]);
}

/** In a field with nothing half typed, Ctrl+Z is the editor's, so that what was just set can be taken back. */
export function undoFromField(event: KeyboardEvent) {
  const isAtRest = event.target instanceof Element && event.target.matches("select, [data-typing=false]");
  if (!isAtRest || !isWithCtrl(event, "z")) return;
  event.preventDefault();
  send({ type: "action", action: event.shiftKey ? "redo" : "undo" });
}

function isWithCtrl({ ctrlKey, metaKey, key }: KeyboardEvent, letter: string) {
  return (ctrlKey || metaKey) && key.toLowerCase() === letter;
}

/**
 * Typing in a field. Enter or leaving it commits, as one step of undo; Escape goes back.
 * `onCommit` refuses by throwing, and then the text stays for mending.
 */
export function useEntry(value: string, onCommit: (text: string) => void) {
  const typed = useSignal<string>();
  const refusal = useSignal<string>();
  const element = useRef<Input | null>(null);
  const refusalId = useId();

  const reset = () => {
    typed.value = undefined;
    refusal.value = undefined;
  };
  const commit = (text = typed.value) => {
    if (text === undefined) return;
    // Cleared first: a commit that moves the focus must not commit again.
    typed.value = undefined;
    refusal.value = text === value ? undefined : refusalOf(() => onCommit(text));
    if (refusal.value) typed.value = text;
  };
  const leave = () => refusal.value ?? commit();
  useLayoutEffect(reset, [value]);

  // A click in the view changes the selection before the field loses the focus, and a closing page has no blur.
  useLayoutEffect(() => {
    if (typed.value === undefined) return;
    const onAway = ({ target }: Event) => {
      if (target === element.current) return;
      // A refusal that has been seen goes with the next click; not sooner, or the layout would shift under it.
      if (refusal.value) addEventListener("click", reset, { once: true });
      else commit();
    };
    const names = ["pointerdown", "beforeunload"];
    for (const name of names) addEventListener(name, onAway, true);
    return () => {
      for (const name of names) removeEventListener(name, onAway, true);
    };
  });

  const props = {
    ref: (input: Input | null) => {
      element.current = input;
    },
    value: typed.value ?? value,
    autocomplete: "off",
    "data-typing": String(typed.value !== undefined),
    "aria-invalid": refusal.value !== undefined,
    "aria-describedby": refusal.value && refusalId,
    onBlur: leave,
    onInput: ({ currentTarget }: { currentTarget: Input }) => {
      typed.value = currentTarget.value;
      refusal.value = undefined;
    },
    onKeyDown: (event: KeyboardEvent) => {
      if (event.isComposing) return;
      if (event.key === "Enter" && event.target instanceof HTMLInputElement) {
        // Or it would also press whatever the commit gives the focus to.
        event.preventDefault();
        commit();
      }
      if (isWithCtrl(event, "s")) commit();
      if (event.key === "Escape" && typed.value !== undefined) {
        event.preventDefault();
        event.stopPropagation();
        reset();
      }
    },
  };
  return { props, commit, refusal: refusal.value, refusalId };
}
