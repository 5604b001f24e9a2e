import { Flame, Map as MapIcon, Maximize, Moon, Pause, Play, Route, Scissors, Users } from "lucide-preact";
import { level } from "../state/level";
import { dark, playing, showHeat, showPaths, showPlayers, slice, topView } from "../state/look";
import { Toggle } from "../ui/Toggle";
import { frameLevel } from "../view/gestures";

/** Metres. */
const SLICE_STEP = 0.25;

export function ViewBar() {
  const pauseLabel = playing.value ? "Pause the replay" : "Play the replay";
  const togglePlaying = () => {
    playing.value = !playing.value;
  };
  return (
    <div class="island bar view-bar">
      <Toggle state={showHeat} title="Where players spent their time">
        <Flame /> Heat
      </Toggle>
      <Toggle state={showPaths} title="The paths of the first players">
        <Route /> Paths
      </Toggle>
      <Toggle state={showPlayers} title="A replay of the first players">
        <Users /> Replay
      </Toggle>
      <button
        type="button"
        class="icon"
        title={pauseLabel}
        aria-label={pauseLabel}
        disabled={!showPlayers.value}
        onClick={togglePlaying}
      >
        {playing.value ? <Pause /> : <Play />}
      </button>
      <hr />
      <SliceSlider />
      <Toggle state={topView} title="View from above" iconOnly>
        <MapIcon />
      </Toggle>
      <button
        type="button"
        class="icon"
        title="Fit the level in view (F)"
        aria-label="Fit the level in view"
        onClick={frameLevel}
      >
        <Maximize />
      </button>
      <Toggle state={dark} title="Dark theme" iconOnly>
        <Moon />
      </Toggle>
    </div>
  );
}

function SliceSlider() {
  const { heights } = level.value;
  if (!heights) return null;
  const min = Math.floor(heights.low / SLICE_STEP + 1) * SLICE_STEP;
  const max = Math.ceil(heights.high / SLICE_STEP) * SLICE_STEP;
  const text = slice.value === undefined ? "Off" : `${slice.value} m`;
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    slice.value = currentTarget.valueAsNumber < max ? currentTarget.valueAsNumber : undefined;
  };
  return (
    <label class="slice" title="Hide everything above a height, to see under roofs and upper floors">
      <Scissors />
      <input
        type="range"
        aria-label="Height slice"
        aria-valuetext={text}
        min={min}
        max={max}
        step={SLICE_STEP}
        value={slice.value ?? max}
        onInput={onInput}
      />
      <span>{text}</span>
    </label>
  );
}
