import type { Signal } from "@preact/signals";
import {
  ChartColumn,
  CircleDot,
  Flame,
  Funnel,
  FunnelX,
  Route,
  SlidersHorizontal,
  UsersRound,
} from "lucide-preact";
import { registerActions, type ShellAction } from "../state/actions";
import { showPaths } from "../state/look";
import * as state from "./state";
import { entriesOf, HEAT_KINDS, PATH_STYLES } from "./words";

function flips(flag: Signal<boolean>) {
  const run = () => {
    flag.value = !flag.value;
  };
  return { run, isChecked: () => flag.value };
}

function opens(which: NonNullable<typeof state.popover.value>) {
  const isChecked = () => state.popover.value === which;
  const run = () => {
    state.popover.value = isChecked() ? undefined : which;
  };
  return { run, isChecked };
}

export function registerCrowdActions() {
  const isDisabled = () => !state.crowd.value;
  const heats = entriesOf(HEAT_KINDS).map(([kind, { label, meaning }]) => ({
    id: `heat_${kind}`,
    label: `Heat: ${label.toLowerCase()}`,
    icon: Flame,
    tooltip: meaning,
    run: () => state.showHeatOf(kind),
    isChecked: () => state.isHeatShown.value && state.heatKind.value === kind,
  }));
  const paths = entriesOf(PATH_STYLES).map(([style, { label, meaning }]) => ({
    id: `paths_${style}`,
    label: `Paths ${label.toLowerCase()}`,
    icon: Route,
    tooltip: meaning,
    run: () => state.showPathsBy(style),
    isChecked: () => showPaths.value && state.pathStyle.value === style,
  }));
  const rest: Omit<ShellAction, "group">[] = [
    {
      id: "crowd_look",
      label: "Map options",
      icon: SlidersHorizontal,
      tooltip: "Choose the heatmap, the storey, the paths and the circles",
      ...opens("look"),
    },
    {
      id: "circles",
      label: "Entity circles",
      icon: CircleDot,
      tooltip: "Fill a ring at each entity by the share of players who visited it",
      ...flips(state.showCircles),
    },
    {
      id: "filter",
      label: "Filter",
      icon: Funnel,
      tooltip: "Look at some of the players, or a part of the time",
      ...opens("filter"),
    },
    {
      id: "clear_filter",
      label: "Clear the filter",
      icon: FunnelX,
      tooltip: "Look at every player again",
      run: state.clearFilter,
      isDisabled: () => !state.isFiltered.value,
    },
    {
      id: "together",
      label: "Replay all",
      icon: UsersRound,
      tooltip: "Replay everyone at once, on a timeline",
      ...flips(state.together),
      isDisabled,
    },
    {
      id: "figures",
      label: "Plots",
      icon: ChartColumn,
      tooltip: "Plots of outcomes, time to finish, the funnel and health, and the whole table of entities",
      run: flips(state.showsFigures).run,
      isDisabled,
    },
  ];
  registerActions([...rest, ...heats, ...paths].map((action) => ({ ...action, group: "results" })));
}
