/** The 3D view, kept in step with the page's state. */
import { effect, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { studio } from "../engine";
import { level } from "../state/level";
import { dark, playing, showHeat, showPaths, showPlayers, slice, topView } from "../state/look";
import { results } from "../state/run";
import { listenForGestures, type Pixel } from "./gestures";
import { drawIconSheet } from "./iconSheet";
import { redraw, redrawLazily, startPainting, viewFault } from "./painter";

export function Viewport() {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  const label = useSignal<Pixel & { text: string }>();

  useLayoutEffect(() => {
    const canvas = canvasRef.current as HTMLCanvasElement;
    const resize = () => {
      studio.resize(canvas.clientWidth, canvas.clientHeight);
      redraw();
    };
    resize();
    studio.frameLevel();
    new ResizeObserver(resize).observe(canvas);
    startPainting(canvas);
    followState();
    listenForGestures(canvas, (at) => {
      const text = at && studio.labelAt(at.x, at.y);
      label.value = at && text ? { ...at, text } : undefined;
    });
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
      {label.value && (
        <div class="hover-label" style={{ left: `${label.value.x}px`, top: `${label.value.y}px` }}>
          {label.value.text}
        </div>
      )}
    </>
  );
}

/** These run at once, so that the next frame already shows a change. */
function followState() {
  effect(() => {
    studio.setLook(dark.value, showHeat.value ? 1 : 0, showPaths.value, showPlayers.value, slice.value);
    studio.setTopView(topView.value);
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
