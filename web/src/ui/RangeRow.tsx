import { tip } from "../tools/Tooltip";
import { Slider } from "./Slider";

type Range = [low: number, high: number];

interface Props {
  label: string;
  tooltip: string;
  value: Range;
  /** One slider sets both ends. */
  isFixed?: boolean;
  /** The top of the scale, which begins at 0. */
  most?: number;
  step?: number;
  show?(value: number): string | number;
  onSlide(value: Range, sliding: boolean): void;
}

const hundredths = (value: number) => Math.round(100 * value);

/** A labelled range, by default a motive's. */
export function RangeRow({ label, tooltip, value, isFixed, most = 1, step = 0.05, onSlide, ...rest }: Props) {
  const [[low, high], show] = [value, rest.show ?? hundredths];
  const shared = { range: [0, most] as Range, step, description: tooltip };
  return (
    <div class="slider-row">
      <span {...tip(label, tooltip)}>{label}</span>
      {isFixed ? (
        <Slider {...shared} label={label} value={low} onSlide={(to, sliding) => onSlide([to, to], sliding)} />
      ) : (
        <div class="span" style={{ "--low": low / most, "--high": Math.min(1, high / most) }}>
          <Slider
            {...shared}
            label={`${label}, lowest`}
            value={low}
            onSlide={(to, sliding) => onSlide([to, Math.max(to, high)], sliding)}
          />
          <Slider
            {...shared}
            label={`${label}, highest`}
            value={high}
            onSlide={(to, sliding) => onSlide([Math.min(to, low), to], sliding)}
          />
        </div>
      )}
      <span class="quiet">{isFixed ? show(low) : `${show(low)}–${show(high)}`}</span>
    </div>
  );
}
