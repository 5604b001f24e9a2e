import { useComputed } from "@preact/signals";
import { Pause, Play } from "lucide-preact";
import { clockTime } from "../panel/format";
import {
  playing,
  RATES,
  rate,
  seconds,
  seek,
  setPlaying,
  stepBy,
  type Timeline,
  timeline,
} from "../state/clock";
import { ActionButton, thenView } from "../tools/ActionButton";
import { tip } from "../tools/Tooltip";
import "./timeline.css";

/** More would be a solid band. */
const MOST_MARKS = 200;

export function TimelineBar() {
  const shown = timeline.value;
  if (!shown) return null;
  return (
    <section class="island bar timeline" aria-label="Timeline">
      <b class="clipped">{shown.label}</b>
      <ActionButton id="step_back" look="icon" />
      <PlayButton />
      <ActionButton id="step_forward" look="icon" />
      <div class="track">
        <Scrubber {...shown} />
        <TrackMarks {...shown} />
      </div>
      <ReadOut {...shown} />
      <RateChoice />
      <ActionButton id="close_timeline" look="icon" />
    </section>
  );
}

function PlayButton() {
  const [label, Icon] = playing.value ? ["Pause", Pause] : ["Resume", Play];
  return (
    <button
      type="button"
      class="icon"
      aria-label={label}
      onClick={thenView(() => setPlaying(!playing.value))}
      {...tip(label, "Let time run, or hold it still", "Shift+Space")}
    >
      <Icon />
    </button>
  );
}

function Scrubber({ length, step }: Timeline) {
  const at = useComputed(() => Number(seconds.value.toFixed(2))).value;
  const onKeyDown = (event: KeyboardEvent) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (steps) stepBy(event.shiftKey ? 10 * steps : steps);
    else if (event.key === " " && !event.shiftKey) setPlaying(!playing.value);
    else return;
    event.preventDefault();
  };
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    setPlaying(false);
    seek(currentTarget.valueAsNumber);
  };
  return (
    <input
      type="range"
      aria-label="Moment"
      aria-valuetext={`${clockTime(at)} of ${clockTime(length)}`}
      min={0}
      max={length}
      {...{ step, onInput, onKeyDown }}
      value={at}
    />
  );
}

function TrackMarks({ length, marks = [] }: Timeline) {
  return (
    <ul aria-label="Events">
      {marks.slice(0, MOST_MARKS).map((mark) => (
        <li
          key={`${mark.seconds} ${mark.label}`}
          style={{ left: `${(100 * mark.seconds) / (length || 1)}%` }}
        >
          <button
            type="button"
            tabIndex={-1}
            aria-label={`${mark.label} at ${clockTime(mark.seconds)}`}
            style={{ color: mark.color }}
            onClick={thenView(() => seek(mark.seconds))}
            {...tip(mark.label, clockTime(mark.seconds))}
          />
        </li>
      ))}
    </ul>
  );
}

function ReadOut({ length }: Timeline) {
  const now = useComputed(() => clockTime(seconds.value));
  return (
    <p class="read-out">
      {now} <span class="quiet">/ {clockTime(length)}</span>
    </p>
  );
}

function RateChoice() {
  const choose = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    rate.value = Number(currentTarget.value);
  };
  return (
    <select aria-label="Replay rate" value={String(rate.value)} onChange={choose}>
      {RATES.map((each) => (
        <option key={each} value={String(each)}>
          {Number.isFinite(each) ? `${each}×` : "Max"}
        </option>
      ))}
    </select>
  );
}
