import { FastForward, Pause, Rewind, SkipBack, StepBack, StepForward, X } from "lucide-preact";
import { registerActions, type ShellAction } from "../state/actions";
import { changeRate, closeTimeline, playing, seek, setPlaying, stepBy, timeline } from "../state/clock";
import { showPlayers } from "../state/look";

type Row = [
  id: string,
  label: string,
  icon: ShellAction["icon"],
  key: string,
  tooltip: string,
  run: () => void,
];

const ROWS: Row[] = [
  ["rewind", "Back to the beginning", SkipBack, "Shift+Home", "Go to the first moment", () => seek(0)],
  ["step_back", "Step back", StepBack, ",", "Pause, one moment earlier", () => stepBy(-1)],
  ["step_forward", "Step forward", StepForward, ".", "Pause, one moment later", () => stepBy(1)],
  ["slower", "Slower", Rewind, "[", "Halve the replay's speed", () => changeRate(-1)],
  ["faster", "Faster", FastForward, "]", "Double the replay's speed", () => changeRate(1)],
  ["close_timeline", "Leave the timeline", X, "Shift+Escape", "Go back to the overview", closeTimeline],
];

export function registerTimelineActions() {
  registerActions([
    {
      id: "pause",
      label: "Pause the replay",
      icon: Pause,
      group: "timeline",
      shortcuts: ["Shift+Space"],
      tooltip: "Hold the players still",
      run: () => setPlaying(!playing.value),
      isChecked: () => !playing.value,
      isDisabled: () => !showPlayers.value && !timeline.value,
    },
    ...ROWS.map(
      ([id, label, icon, key, tooltip, run]): ShellAction => ({
        ...{ id, label, icon, tooltip, run },
        group: "timeline",
        shortcuts: [key],
        repeats: id.startsWith("step"),
        isDisabled: () => !timeline.value,
      }),
    ),
  ]);
}
