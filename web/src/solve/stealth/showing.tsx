/** Keeps the view and the timeline in step with the stealth results. */
import { effect, untracked } from "@preact/signals";
import type { Stroke } from "../../../generated/inputs.js";
import { hideExhibit, showExhibit } from "../../lab/exhibit";
import { heatColors, heatLabels, Ramp } from "../../panel/Legend";
import { releaseTimeline, setTimeline } from "../../state/clock";
import { fresh, layer, play, type Replay, type Result, replay } from "./state";

const OWNER = "stealth";
/** Metres above the floor. */
const LIFT = 0.08;

type Ink = [number, number, number];
export const INKS: Record<"fastest" | "safest" | "chosen", Ink> = {
  fastest: [20, 110, 245],
  safest: [0, 160, 95],
  chosen: [170, 60, 220],
};

export function Dot({ ink }: { ink: Ink }) {
  return <span class="dot" style={{ background: `rgb(${ink.join(" ")})` }} />;
}

function stroke({ actor }: Replay, ink: Ink, isPlaying: boolean): Stroke {
  const points: Stroke["points"] = actor.track.map(([, [x, y, z]]) => [x, y + LIFT, z]);
  return { points, color: [...ink, 255], width: isPlaying ? 4 : 2, is_on_top: isPlaying };
}

function show({ fastest, safest, heat, watch }: Result, playing: Replay | undefined, isWatch: boolean) {
  const chosen = playing === fastest || playing === safest ? undefined : playing;
  const all = [
    [fastest, INKS.fastest],
    [safest, INKS.safest],
    [chosen, INKS.chosen],
  ] as const;
  const lines = all.flatMap(([line, ink]) => (line ? [{ line, ink }] : []));
  const [shading, key] = isWatch ? watch : heat;
  const exhibit = {
    shading,
    strokes: lines.map(({ line, ink }) => stroke(line, ink, line === playing)),
    actors: playing ? [playing.actor] : [],
  };
  showExhibit(
    OWNER,
    exhibit,
    <>
      <div>
        {lines.map(({ line, ink }) => (
          <p key={line.label} class="swatch">
            <Dot ink={ink} /> {line.label}
          </p>
        ))}
      </div>
      <Ramp
        title={isWatch ? "Time watched" : "Time spent, per solution"}
        colors={heatColors()}
        labels={heatLabels(key)}
      />
    </>,
  );
}

/** Until the function that it returns is called. */
export function followResults() {
  const hide = () => {
    hideExhibit(OWNER);
    releaseTimeline(OWNER);
  };
  const stop = effect(() => {
    const [result, playing, isWatch] = [fresh.value, replay.value, layer.value === "watch"];
    untracked(() => {
      if (!result) return hide();
      show(result, playing, isWatch || result.report.found === 0);
      if (!playing) return releaseTimeline(OWNER);
      const { label, way } = playing;
      setTimeline({ owner: OWNER, label, length: way.seconds, step: 0.1, onClose: () => play(undefined) });
    });
  });
  return () => {
    stop();
    hide();
  };
}
