/** Flies the camera to where a finding is. */
import type { Finding } from "../../generated/outputs.js";
import { studio } from "../engine";
import { send } from "../state/editor";
import { redraw } from "../view/painter";

const MILLISECONDS = 450;

let frame = 0;

/** Frames all of `spots`, and cuts away whatever would hide their middle. */
export function flyTo(spots: Pick<Finding, "at" | "radius">[]) {
  const extent = (axis: number) => {
    const values = spots.map(({ at }) => at[axis] ?? 0);
    return [Math.min(...values), Math.max(...values)] as const;
  };
  const [[left, right], [, top], [back, front]] = [extent(0), extent(1), extent(2)];
  const radius = Math.max(right - left, front - back) / 2 + (spots[0]?.radius ?? 0);
  const slice = studio.planFlight((left + right) / 2, top, (back + front) / 2, radius);
  send({ type: "slice", height: slice ?? null });

  const start = performance.now();
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const step = () => {
    const share = isStill ? 1 : Math.min(1, (performance.now() - start) / MILLISECONDS);
    studio.fly(share * share * (3 - 2 * share));
    redraw();
    if (share < 1) frame = requestAnimationFrame(step);
  };
  cancelAnimationFrame(frame);
  step();
}
