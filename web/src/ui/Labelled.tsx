import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export interface FieldProps {
  label: string;
  tooltip?: string;
  /** The label is then only for screen readers. */
  hidesLabel?: boolean;
  disabled?: boolean;
  class?: string;
}

interface Props extends FieldProps {
  refusal?: string;
  refusalId?: string;
  /** Gets the id for the control that the label names. */
  children(id: string): ComponentChildren;
}

/** A control with its label. A refusal follows it, so that in a grid it can take a row of its own. */
export function Labelled({ label, tooltip, hidesLabel, refusal, refusalId, children, ...rest }: Props) {
  const id = useId();
  return (
    <>
      <div class={`field ${rest.class ?? ""}`} title={tooltip}>
        <label for={id} class={hidesLabel ? "unseen" : undefined}>
          {label}
        </label>
        {children(id)}
      </div>
      {refusal && (
        <p class="refusal" role="alert" id={refusalId}>
          {label}: {refusal}
        </p>
      )}
    </>
  );
}
