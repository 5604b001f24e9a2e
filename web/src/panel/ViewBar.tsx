import { Flame, Maximize, Moon, Pause, Play, Route, Scissors, Users } from "lucide-preact";
import { panel, send } from "../state/editor";
import { dark, playing, showHeat, showPaths, showPlayers } from "../state/look";
import { Toggle } from "../ui/Toggle";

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
      <button
        type="button"
        class="icon"
        title="Fit the level in view (F)"
        aria-label="Fit the level in view"
        onClick={() => send({ type: "action", action: "frame_all" })}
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
  const { heights, slice } = panel.value;
  const min = Math.floor(heights[0] / SLICE_STEP + 1) * SLICE_STEP;
  const max = Math.ceil(heights[1] / SLICE_STEP) * SLICE_STEP;
  const text = slice === null ? "Off" : `${slice} m`;
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    send({ type: "slice", height: currentTarget.valueAsNumber < max ? currentTarget.valueAsNumber : null });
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
        value={slice ?? max}
        onInput={onInput}
      />
      <span>{text}</span>
    </label>
  );
}
