import {
  ChartColumnStacked,
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  CloudFog,
  Flashlight,
  LocateFixed,
  Map as MapIcon,
  Maximize2,
  MessageCircleMore,
  ScanEye,
  Tags,
  Video,
  X,
} from "lucide-preact";
import { registerActions, type ShellAction } from "../state/actions";
import { seconds, seek, setPlaying } from "../state/clock";
import { watchNext } from "./players";
import { layers, stopWatching, story, watched } from "./state";

type Words = [label: string, icon: ShellAction["icon"], tooltip: string];

const LAYERS: Record<keyof typeof layers, Words> = {
  follow: ["Follow", LocateFixed, "Keep the camera on the watched player"],
  cone: ["View cone", Flashlight, "Show what the player's eyes can reach"],
  fog: ["Fog", CloudFog, "Dim what the player has not seen"],
  marks: ["Memory marks", Tags, "Mark each entity by its place in the player's mind"],
  why: ["Candidates", ChartColumnStacked, "Show everything that the player weighed, and its scores"],
  thought: ["Thought bubble", MessageCircleMore, "Say what the player is up to"],
  eye_view: ["Eye view", Video, "Show the level through the player's eyes, in an inset"],
  eye_view_fills: ["Full eye view", Maximize2, "Swap the eye view with the level"],
  mental_map: ["Mental map", MapIcon, "Show the layout as the player knows it, in an inset"],
};
/** Seconds. A choice this near counts as the present one. */
const SAME_MOMENT = 0.01;

const isIdle = () => watched.value === undefined;

function action(id: string, [label, icon, tooltip]: Words, run: () => void, more?: Partial<ShellAction>) {
  return { id, label, icon, tooltip, run, group: "watch", isDisabled: isIdle, ...more } satisfies ShellAction;
}

function goToChoice(way: 1 | -1) {
  const ahead = story.value?.choices.filter((at) => way * (at - seconds.value) > SAME_MOMENT) ?? [];
  setPlaying(false);
  seek(ahead.at(way > 0 ? 0 : -1) ?? (way > 0 ? Number.POSITIVE_INFINITY : 0));
}

export function registerWatchActions() {
  const switches = Object.entries(layers).map(([name, isOn]) => {
    const flip = () => {
      isOn.value = !isOn.value;
    };
    return action(`watch_${name}`, LAYERS[name as keyof typeof layers], flip, {
      isChecked: () => isOn.value,
    });
  });
  registerActions([
    action("watch", ["Watch a player", ScanEye, "See inside one player's head"], () => watchNext(1), {
      group: "playtest",
      shortcuts: ["Shift+V"],
      isDisabled: undefined,
    }),
    action("previous_player", ["Previous player", ChevronLeft, "Watch the one before in the list"], () =>
      watchNext(-1),
    ),
    action("next_player", ["Next player", ChevronRight, "Watch the next in the list"], () => watchNext(1)),
    action(
      "previous_choice",
      ["Previous choice", ChevronFirst, "Go back to when it last chose a new target"],
      () => goToChoice(-1),
      { shortcuts: ["Shift+<"] },
    ),
    action(
      "next_choice",
      ["Next choice", ChevronLast, "Go on to when it next chooses a new target"],
      () => goToChoice(1),
      { shortcuts: ["Shift+>"] },
    ),
    ...switches,
    action("stop_watching", ["Stop watching", X, "Go back to the crowd"], stopWatching),
  ]);
}
