import { type FieldProps, Labelled } from "./Labelled";
import { Slider } from "./Slider";
import { useEntry } from "./useEntry";

interface Props extends FieldProps {
  /** `null` where the selected things differ. */
  value: number | null;
  /** Shown when there is no value. */
  placeholder?: string;
  unit?: string;
  /** What an arrow key adds. */
  step?: number;
  /** A count, in which a comma can only part thousands. */
  isWhole?: boolean;
  /** Its numbers may be tiny, so digits are counted from the first that is not zero. */
  isFine?: boolean;
  /** The usual range, for a slider beside the field. */
  range?: [min: number, max: number];
  /** Refuses by throwing. */
  onCommit(value: number, sliding: boolean): void;
}

/** Characters. A longer number needs the unit's room. */
const LONGEST_WITH_UNIT = 5;

/** Takes a decimal comma as well as a point, and the field's own unit. */
function parseNumber(text: string, unit: string, isWhole: boolean) {
  let digits = text.trim().replace("−", "-");
  if (unit && digits.endsWith(unit)) digits = digits.slice(0, -unit.length).trim();
  if (isWhole && /^\d{1,3}([,\s]\d{3})+$/.test(digits)) digits = digits.replace(/\D/g, "");
  digits = digits.replace(",", ".");
  const isNumber = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(digits) && Number.isFinite(Number(digits));
  if (!isNumber) throw new Error("needs a number");
  return Number(digits);
}

/** Without the noise that sums of binary fractions leave. */
const tidy = (value: number, isFine = false) =>
  String(Number(isFine ? value.toPrecision(12) : value.toFixed(6)));

export function NumberField({
  value,
  placeholder = "Mixed",
  unit = "",
  step = 1,
  isWhole = false,
  isFine,
  range,
  onCommit,
  ...field
}: Props) {
  const show = (number: number) => tidy(number, isFine);
  const { props, commit, refusal, refusalId } = useEntry(value === null ? "" : show(value), (text) =>
    onCommit(parseNumber(text, unit, isWhole), false),
  );
  const shownUnit = props.value.length <= LONGEST_WITH_UNIT ? unit : "";
  const onKeyDown = (event: KeyboardEvent) => {
    const sign = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!sign || value === null) return props.onKeyDown(event);
    event.preventDefault();
    commit(show(value + sign * step));
  };
  return (
    <Labelled {...field} refusal={refusal} refusalId={refusalId}>
      {(id) => (
        <div class="control">
          {range && (
            <Slider
              label={`${field.label} slider`}
              value={value ?? range[0]}
              range={range}
              step={step}
              disabled={field.disabled}
              onSlide={onCommit}
            />
          )}
          <span class="number" style={{ "--unit": `${shownUnit.length}ch` }}>
            <input
              id={id}
              type="text"
              {...props}
              placeholder={value === null ? placeholder : undefined}
              disabled={field.disabled}
              onFocus={({ currentTarget }) => currentTarget.select()}
              onKeyDown={onKeyDown}
            />
            <span class="unit">{shownUnit}</span>
          </span>
        </div>
      )}
    </Labelled>
  );
}
