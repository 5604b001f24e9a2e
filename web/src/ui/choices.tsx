/** Controls that pick, and so commit at once. */
import { RotateCcw } from "lucide-preact";
import { IconButton } from "./IconButton";
import { type FieldProps, Labelled } from "./Labelled";
import { reportRefusal } from "./useEntry";

interface Props<T> extends FieldProps {
  /** `null` where the selected things differ. */
  value: T | null;
  onCommit(value: T): void;
}

interface SelectProps extends Props<string> {
  choices: readonly { value: string; label: string }[];
  /** Shown when there is no value. */
  placeholder?: string;
}

export function SelectField({ value, choices, placeholder = "Mixed", onCommit, ...field }: SelectProps) {
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    const chosen = currentTarget.value;
    // It shows what the level holds, also if that does not change.
    currentTarget.value = value ?? "";
    reportRefusal(() => onCommit(chosen));
  };
  return (
    <Labelled {...field}>
      {(id) => (
        <select id={id} value={value ?? ""} disabled={field.disabled} onChange={onChange}>
          {value === null && (
            <option value="" disabled>
              {placeholder}
            </option>
          )}
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

export function Checkbox({ label, tooltip, disabled, value, onCommit, ...rest }: Props<boolean>) {
  return (
    <label class={`check ${rest.class ?? ""}`} title={tooltip}>
      <input
        type="checkbox"
        checked={value ?? false}
        indeterminate={value === null}
        disabled={disabled}
        onChange={({ currentTarget }) => reportRefusal(() => onCommit(currentTarget.checked))}
      />
      {label}
    </label>
  );
}

/** The empty text is the usual colour. */
export function ColorField({ value, usual, onCommit, ...field }: Props<string> & { usual: string }) {
  const commit = (color: string) => reportRefusal(() => onCommit(color));
  return (
    <Labelled {...field}>
      {(id) => (
        <div class="control">
          <input
            id={id}
            type="color"
            value={value || usual}
            disabled={field.disabled}
            onChange={({ currentTarget }) => commit(currentTarget.value)}
          />
          <IconButton
            icon={RotateCcw}
            label={`Reset ${field.label}`}
            disabled={field.disabled || value === ""}
            onClick={() => commit("")}
          />
        </div>
      )}
    </Labelled>
  );
}
