/** The 3D view, kept in step with the page's state. */
import { computed, effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { followPin } from "../compare/state";
import { followCrowd } from "../crowd/counting";
import { studio } from "../engine";
import { followFindings } from "../findings/state";
import { exhibited } from "../lab/exhibit";
import { startPeople } from "../people/start";
import { takeControls } from "../play/controls";
import { mode } from "../share/mode";
import { takeViewing } from "../share/viewing";
import { playing, seconds, timeline } from "../state/clock";
import { panel, send, setup } from "../state/editor";
import { type LevelInfo, level } from "../state/level";
import { followEdits } from "../state/live";
import { dark, showHeat, showPaths, showPlayers, showWalkable } from "../state/look";
import { describe, notify } from "../state/notices";
import { inPlay, ownWalk, stopPlaying } from "../state/play";
import { results, stale } from "../state/run";
import { followSketch } from "../state/sketch";
import { listenForPicks, pointedAt } from "../watch/picking";
import { followWatched } from "../watch/session";
import { isFogged } from "../watch/state";
import { PickLabel, WatchOverlay } from "../watch/WatchOverlay";
import { drawIconSheet } from "./iconSheet";
import { listenForPointers } from "./input";
import { listenForKeys } from "./keys";
import { Marks } from "./Marks";
import { redraw, redrawLazily, startPainting, viewFault } from "./painter";

export function Viewport() {
  const canvasRef = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    const canvas = canvasRef.current as HTMLCanvasElement;
    const resize = () => send({ type: "viewport", size: [canvas.clientWidth, canvas.clientHeight] });
    resize();
    studio.frameLevel();
    new ResizeObserver(resize).observe(canvas);
    startPainting(canvas);
    followState(canvas);
    followIcons();
    followSketch();
    followEdits();
    followWatched();
    followFindings();
    followPin();
    followCrowd();
    effect(() => {
      const take = inPlay.value ? takeControls : mode.value === "edit" ? takeEditing : takeViewing;
      return untracked(() => take(canvas));
    });
  }, []);

  return (
    <>
      <canvas
        ref={canvasRef}
        tabIndex={viewFault.value ? -1 : 0}
        aria-label="The level. Arrow keys orbit, or move the selection. Control K lists every command."
      />
      <Marks />
      <WatchOverlay />
      <PickLabel />
      {viewFault.value && (
        <p class="plain-message view-fault" role="alert">
          {viewFault.value}
        </p>
      )}
    </>
  );
}

function takeEditing(canvas: HTMLCanvasElement) {
  const listening = new AbortController();
  listenForPicks(canvas, listening.signal);
  listenForPointers(canvas, listening.signal);
  listenForKeys(canvas, listening.signal);
  return () => listening.abort();
}

/** These run at once, so that the next frame already shows a change. */
function followState(canvas: HTMLCanvasElement) {
  effect(() => {
    // A person who plays gets no more help than the simulated players do.
    const editing = !inPlay.value;
    const isExhibited = exhibited.value !== undefined;
    const heat = editing && (showHeat.value || isExhibited) && !showWalkable.value && !isFogged.value;
    studio.setLook(
      dark.value,
      heat,
      editing && showPaths.value,
      editing && showPlayers.value,
      stale.value && !isExhibited,
    );
    redraw();
  });
  effect(() => {
    // A clock that runs is drawn at the painter's own pace.
    void [timeline.value, playing.value || seconds.value];
    redraw();
  });
  effect(() => {
    // For scripts: how many players of the level as it stands are in the picture.
    canvas.dataset.players = String(stale.value ? 0 : (results.value?.summary.agents ?? 0));
    redrawLazily();
  });
  effect(() => {
    canvas.style.cursor = inPlay.value ? "default" : pointedAt.value ? "pointer" : panel.value.cursor;
  });
  const opened = computed(() => level.value.opened);
  opened.subscribe(() => {
    stopPlaying();
    ownWalk.value = undefined;
  });
  startPeople();
}

/** The sheet has every type that can be placed, so that a new entity has its icon at once. */
function followIcons() {
  const wanted = computed(() => JSON.stringify(setup.value.types.map(({ name, color }) => [name, color])));
  wanted.subscribe(async (text) => {
    const sheet = await drawIconSheet(JSON.parse(text) as LevelInfo["types"]).catch((error) =>
      notify("warning", "The entity icons could not be drawn", [describe(error)]),
    );
    if (!sheet || wanted.value !== text) return;
    studio.setIcons(sheet.names, sheet.columns, sheet.pixels);
    redraw();
  });
}
