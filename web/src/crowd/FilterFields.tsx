import { traits } from "../panel/players/traits";
import { results } from "../state/run";
import { readSettings } from "../state/settings";
import { sentenceCase } from "../ui/EntityIcon";
import { NumberField } from "../ui/NumberField";
import { RangeRow } from "../ui/RangeRow";
import { changeFilter, crowd, filter } from "./state";
import { OUTCOMES } from "./words";

type Range = [number, number];

export function FilterFields() {
  const { profiles = [], outcomes = [] } = filter.value;
  const names = crowd.value?.profiles ?? profiles;
  return (
    <div class="filter-fields">
      <Choices
        label="Profiles"
        all={names}
        chosen={profiles}
        onChange={(profiles) => changeFilter({ profiles })}
      />
      <Choices
        label="Endings"
        all={OUTCOMES.map(([outcome]) => outcome)}
        chosen={outcomes}
        onChange={(outcomes) => changeFilter({ outcomes })}
      />
      <TimeRange />
      <Motives />
    </div>
  );
}

interface ChoicesProps<Name> {
  label: string;
  all: Name[];
  chosen: Name[];
  onChange(chosen: Name[]): void;
}

function Choices<Name extends string>({ label, all, chosen, onChange }: ChoicesProps<Name>) {
  const flip = (name: Name) => onChange(all.filter((other) => chosen.includes(other) !== (other === name)));
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="chips">
        {all.map((name) => (
          <button key={name} type="button" aria-pressed={chosen.includes(name)} onClick={() => flip(name)}>
            <span class="clipped">{sentenceCase(name)}</span>
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function TimeRange() {
  const most = (results.value?.settings ?? readSettings()).time;
  const [from, to] = filter.value.time ?? [0, most];
  const change = (range: Range) => {
    const [from, to] = range.map((seconds) => Math.max(0, Math.min(seconds, most))) as Range;
    changeFilter({ time: from === 0 && to === most ? undefined : [from, to] });
  };
  return (
    <fieldset>
      <legend>Time</legend>
      <div class="time-range">
        <NumberField
          label="From"
          hidesLabel
          unit="s"
          value={from}
          onCommit={(at) => change([at, Math.max(at, to)])}
        />
        <RangeRow
          label="Time"
          tooltip="Only what happened between these moments counts"
          value={[from, to]}
          most={Math.ceil(most)}
          step={1}
          onSlide={change}
        />
        <NumberField
          label="To"
          hidesLabel
          unit="s"
          value={to}
          onCommit={(at) => change([Math.min(at, from), at])}
        />
      </div>
    </fieldset>
  );
}

function Motives() {
  const ranges: Record<string, Range | undefined> = {
    ...filter.value.motives,
    experience: filter.value.experience ?? undefined,
  };
  const change = (name: string, [low, high]: Range) => {
    const { experience, ...motives } = {
      ...ranges,
      [name]: low > 0 || high < 1 ? [low, high] : undefined,
    } as typeof ranges;
    changeFilter({
      experience,
      motives: Object.fromEntries(Object.entries(motives).filter(([, range]) => range)),
    });
  };
  return (
    <fieldset>
      <legend>Motives</legend>
      {traits().map(({ motive, label, tooltip }) => (
        <RangeRow
          key={motive}
          {...{ label, tooltip }}
          value={ranges[motive] ?? [0, 1]}
          onSlide={(range) => change(motive, range)}
        />
      ))}
    </fieldset>
  );
}
