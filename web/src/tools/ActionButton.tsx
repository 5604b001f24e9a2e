import { useComputed } from "@preact/signals";
import { findAction } from "../state/actions";
import { focusView } from "../view/keys";
import { shortcutText } from "./shortcuts";
import { tip } from "./Tooltip";

interface Props {
  id: string;
  /** A `tool` has its label under its icon, and an `icon` has none. */
  look?: "tool" | "icon" | "primary";
}

/** Runs `action`, and after a click, as opposed to a key, hands the keys back to the view. */
export function thenView(action: () => void) {
  return (event: MouseEvent) => {
    if (event.detail > 0) focusView();
    action();
  };
}

export function ActionButton({ id, look }: Props) {
  // As computed signals, so that a drag draws no button again.
  const action = useComputed(() => findAction(id)).value;
  const isChecked = useComputed(() => findAction(id)?.isChecked?.()).value;
  const isDisabled = useComputed(() => findAction(id)?.isDisabled?.()).value;
  if (!action) return null;
  return (
    <button
      type="button"
      class={look}
      aria-label={action.label}
      aria-pressed={isChecked}
      aria-keyshortcuts={action.shortcuts?.[0]?.replace("Ctrl", "Control")}
      disabled={isDisabled}
      onClick={thenView(action.run)}
      {...tip(action.label, action.tooltip, shortcutText(action))}
    >
      {action.icon && <action.icon />}
      {look !== "icon" && <span>{action.label}</span>}
    </button>
  );
}
