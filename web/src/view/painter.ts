/** Draws the canvas when something has changed, and no faster than the graphics can take. */
import { signal } from "@preact/signals";
import type { Handle, Label } from "../../generated/outputs.js";
import { studio } from "../engine";
import { playing, secondsToDraw, timeline } from "../state/clock";
import { describe } from "../state/notices";

/** Milliseconds. After a frame that took longer, the replay rests, to leave the machine to the simulation. */
const SLOW_FRAME = 60;
const REST_PER_MILLISECOND = 2;
const MOST_PIXEL_RATIO = 2;

/** Why there is no picture. */
export const viewFault = signal<string>();

/** What the editor draws flat on the screen, as of the last frame. */
export const marks = signal<Marks>({ handles: [], labels: [], marquee: null, spots: [] });

/** Counts frames, for what the page lays over points of the level. */
export const framesDrawn = signal(0);

interface Marks {
  handles: Handle[];
  labels: Label[];
  /** Of findings: each one's place among those marked, its middle and its ring. */
  spots: [number, [number, number], [number, number][]][];
  marquee: [[number, number], [number, number]] | null;
}

let painter: Painter | undefined;

/** Asks for a frame soon: for what the user did. */
export function redraw() {
  painter?.request(true);
}

/** Asks for a frame when there is time: for results that stream in. */
export function redrawLazily() {
  painter?.request(false);
}

export function startPainting(canvas: HTMLCanvasElement) {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: true });
  if (gl) {
    painter = new Painter(canvas, gl);
  } else {
    viewFault.value =
      "Footfall needs WebGL 2 to draw the level, and this browser has none. Turn on hardware acceleration, or try another browser. Runs and their results still work.";
  }
}

class Painter {
  #isScheduled = false;
  #isStale = false;
  #isUrgent = false;
  #inFlight?: { fence: WebGLSync | null; since: number };
  #wasSlow = true;
  #restUntil = 0;
  #lastTick = performance.now();
  #marksText = "";

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly gl: WebGL2RenderingContext,
  ) {
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this the browser never restores it.
      event.preventDefault();
      studio.detach();
      this.#inFlight = undefined;
      viewFault.value =
        "The browser has taken the graphics away. The view returns as soon as it gives them back.";
    });
    canvas.addEventListener("webglcontextrestored", () => this.#attach());
    this.#attach();
  }

  request(isUrgent: boolean) {
    this.#isStale = true;
    this.#isUrgent ||= isUrgent;
    this.canvas.dataset.settled = "false";
    this.#schedule();
  }

  #attach() {
    try {
      studio.attach(this.gl);
      viewFault.value = undefined;
      this.request(true);
    } catch (error) {
      viewFault.value = `Footfall could not draw with this browser's WebGL 2: ${describe(error)}`;
    }
  }

  #schedule() {
    if (!this.#isScheduled) requestAnimationFrame(() => this.#tick());
    this.#isScheduled = true;
  }

  #tick() {
    this.#isScheduled = false;
    if (viewFault.value || this.gl.isContextLost()) return;
    const now = performance.now();
    const isMoving = playing.value && (timeline.value !== undefined || studio.isMoving());
    const seconds = secondsToDraw(isMoving ? (now - this.#lastTick) / 1000 : 0);
    this.#lastTick = now;

    const isBusy = this.#isBusy(now);
    // Quick frames may overlap. Slow ones would pile up.
    const mayDraw = !isBusy || (!this.#wasSlow && now - (this.#inFlight?.since ?? now) < SLOW_FRAME);
    const isDue = this.#isUrgent || ((this.#isStale || isMoving) && now >= this.#restUntil);
    if (mayDraw && isDue) this.#draw(now, seconds);
    if (this.#isStale || isMoving || this.#inFlight) this.#schedule();
  }

  #isBusy(now: number) {
    if (!this.#inFlight) return false;
    const { gl } = this;
    const { fence, since } = this.#inFlight;
    if (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) return true;
    gl.deleteSync(fence);
    this.#inFlight = undefined;
    this.#wasSlow = now - since > SLOW_FRAME;
    if (this.#wasSlow) this.#restUntil = now + Math.min(1500, (now - since) * REST_PER_MILLISECOND);
    return false;
  }

  #showMarks() {
    const text = studio.marks();
    if (text !== this.#marksText) marks.value = JSON.parse(text);
    this.#marksText = text;
  }

  #draw(now: number, seconds: number) {
    const { canvas, gl } = this;
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * ratio)),
    ) as [number, number];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    if (this.#isStale) this.#showMarks();
    studio.draw(gl.drawingBufferWidth, gl.drawingBufferHeight, seconds, timeline.value !== undefined);
    framesDrawn.value++;
    this.#inFlight ??= { fence: gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0), since: now };
    this.#isStale = false;
    this.#isUrgent = false;
    // Says that the picture is up to date, for whoever takes a screenshot.
    canvas.dataset.settled = "true";
  }
}
