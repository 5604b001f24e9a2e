import { useRef } from "preact/hooks";
import { tip } from "../tools/Tooltip";
import { reportRefusal } from "./useEntry";

interface Props {
  label: string;
  description?: string;
  value: number;
  range: [min: number, max: number];
  step: number;
  disabled?: boolean;
  /** Called with `sliding` while it is held and once without at the end, which makes one step of undo. */
  onSlide(value: number, sliding: boolean): void;
}

export function Slider({ label, description, value, range: [min, max], step, disabled, onSlide }: Props) {
  const held = useRef<number | undefined>(undefined);
  const isKeyHeld = useRef(false);
  const tooltip = description ? tip(label, description) : undefined;
  const onInput = ({ currentTarget: { valueAsNumber } }: { currentTarget: HTMLInputElement }) => {
    held.current = valueAsNumber;
    reportRefusal(() => onSlide(valueAsNumber, true));
  };
  // `change` is not enough: it does not come when a drag ends where it began, and comes for each repeat of a key.
  const release = () => {
    const last = held.current;
    held.current = undefined;
    isKeyHeld.current = false;
    if (last !== undefined) reportRefusal(() => onSlide(last, false));
  };
  return (
    <input
      type="range"
      aria-label={label}
      {...tooltip}
      {...{ min, max, step, value, disabled, onInput }}
      onPointerUp={release}
      onPointerCancel={release}
      onKeyUp={release}
      onBlur={() => {
        tooltip?.onBlur();
        release();
      }}
      onKeyDown={() => {
        isKeyHeld.current = true;
      }}
      onChange={() => isKeyHeld.current || release()}
    />
  );
}
