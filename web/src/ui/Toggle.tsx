import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";

interface Props {
  state: Signal<boolean>;
  /** The tooltip, and the name of a button that shows only an icon. */
  title: string;
  iconOnly?: boolean;
  children: ComponentChildren;
}

/** A button that stays pressed. */
export function Toggle({ state, title, iconOnly, children }: Props) {
  const flip = () => {
    state.value = !state.value;
  };
  return (
    <button
      type="button"
      class={iconOnly ? "icon" : undefined}
      title={title}
      aria-label={iconOnly ? title : undefined}
      aria-pressed={state.value}
      onClick={flip}
    >
      {children}
    </button>
  );
}
