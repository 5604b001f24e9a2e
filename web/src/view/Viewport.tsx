/** The 3D view, kept in step with the page's state. */
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { studio } from "../engine";
import { send } from "../state/editor";
import { level } from "../state/level";
import { dark, playing, showHeat, showPaths, showPlayers } from "../state/look";
import { results } from "../state/run";
import { drawIconSheet } from "./iconSheet";
import { listenForInput } from "./input";
import { redraw, redrawLazily, startPainting, viewFault } from "./painter";

export function Viewport() {
  const canvasRef = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    const canvas = canvasRef.current as HTMLCanvasElement;
    const resize = () => {
      send({ type: "viewport", size: [canvas.clientWidth, canvas.clientHeight] });
      redraw();
    };
    resize();
    studio.frameLevel();
    new ResizeObserver(resize).observe(canvas);
    startPainting(canvas);
    followState();
    listenForInput(canvas);
  }, []);

  return (
    <>
      <canvas
        ref={canvasRef}
        tabIndex={viewFault.value ? -1 : 0}
        aria-label="The level. Arrow keys orbit, Shift and arrows pan, plus and minus zoom, F fits it in view."
      />
      {viewFault.value && (
        <p class="plain-message view-fault" role="alert">
          {viewFault.value}
        </p>
      )}
    </>
  );
}

/** These run at once, so that the next frame already shows a change. */
function followState() {
  effect(() => {
    studio.setLook(dark.value, showHeat.value ? 1 : 0, showPaths.value, showPlayers.value);
    void playing.value;
    redraw();
  });
  effect(() => {
    void results.value;
    redrawLazily();
  });
  effect(() => {
    const { types } = level.value;
    redraw();
    void drawIconSheet(types).then(({ names, columns, pixels }) => {
      if (level.value.types !== types) return;
      studio.setIcons(names, columns, pixels);
      redraw();
    });
  });
}
