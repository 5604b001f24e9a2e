/** The shell's actions that belong to the view. */
import type { Signal } from "@preact/signals";
import { Flame, Gamepad2, LandPlot, Moon, Route, Search, Users, Zap } from "lucide-preact";
import { registerCrowdActions } from "../crowd/actions";
import { arePathsShown, isHeatShown, revealHeat } from "../crowd/state";
import { registerActions, type ShellAction } from "../state/actions";
import { live } from "../state/live";
import { dark, showHeat, showPaths, showPlayers, showWalkable } from "../state/look";
import { startPlaying } from "../state/play";
import { registerTimelineActions } from "../timeline/actions";
import { registerWatchActions } from "../watch/actions";
import { changes, watched } from "../watch/state";
import { isPaletteOpen } from "./menus";

type Row = [id: string, label: string, icon: ShellAction["icon"], state: Signal<boolean>, tooltip: string];

function toggle(group: ShellAction["group"], [id, label, icon, state, tooltip]: Row): ShellAction {
  const run = () => {
    state.value = !state.value;
  };
  return { id, label, icon, group, tooltip, run, isChecked: () => state.value };
}

/** A watched player displaces some of the crowd's layers. A button is pressed only while its layer shows. */
const WHILE_WATCHING: Record<string, Partial<ShellAction>> = {
  heat: {
    run: () => {
      if (isHeatShown.value) showHeat.value = false;
      else revealHeat();
    },
    isChecked: () => isHeatShown.value,
  },
  paths: { isChecked: () => arePathsShown.value, isDisabled: () => changes.value !== undefined },
  replay: {
    isChecked: () => showPlayers.value && watched.value === undefined,
    isDisabled: () => watched.value !== undefined,
  },
};

export function registerViewActions() {
  const layers: Row[] = [
    ["live", "Live", Zap, live, "Run again after every edit"],
    ["heat", "Heat", Flame, showHeat, "Show the heatmap"],
    ["paths", "Paths", Route, showPaths, "Show players' paths"],
    ["replay", "Replay", Users, showPlayers, "Show the first players on their way"],
    ["walkable", "Walkable", LandPlot, showWalkable, "Show where a player can stand, and can get to"],
  ];
  registerActions([
    {
      id: "play",
      label: "Play",
      icon: Gamepad2,
      group: "playtest",
      shortcuts: ["Shift+P"],
      tooltip: "Walk the level yourself",
      run: startPlaying,
    },
    ...layers.map((row) => ({ ...toggle("playtest", row), ...WHILE_WATCHING[row[0]] })),
    toggle("view", ["dark", "Dark theme", Moon, dark, "Change between light and dark"]),
    {
      ...toggle("view", [
        "palette",
        "Find a command",
        Search,
        isPaletteOpen,
        "Search every tool and command",
      ]),
      isChecked: undefined,
      shortcuts: ["Ctrl+K"],
    },
  ]);
  registerCrowdActions();
  registerTimelineActions();
  registerWatchActions();
}
