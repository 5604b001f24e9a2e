/** Puts the solutions in the view and on the timeline. */
import { computed, effect, signal } from "@preact/signals";
import { hideExhibit, showExhibit } from "../../lab/exhibit";
import { heatColors, Ramp } from "../../panel/Legend";
import { releaseTimeline, seek, setPlaying, setTimeline } from "../../state/clock";
import { levelText } from "../../state/level";
import { chosen, type Solved, solver } from "./solving";

const OWNER = "jump";
/** Seconds: a frame of the physics. */
const FRAME = 0.02;
/** The most solutions that are replayed together. */
export const CROWD = 50;

/** The last result, unless an edit has outdated it. */
export const solved = computed(() =>
  solver.result.value?.text === levelText.value ? solver.result.value : undefined,
);
export const isTogether = signal(false);
const isReplaying = signal(true);

export function replay() {
  isReplaying.value = true;
  queueMicrotask(() => {
    seek(0);
    setPlaying(true);
  });
}

/** The chosen way first, and with it others from the fastest to the slowest. */
const shown = computed(() => {
  const ways = solved.value?.ways ?? [];
  const every = Math.ceil(ways.length / CROWD);
  const others = ways.filter((_, place) => isTogether.value && place % every === 0 && place !== chosen.value);
  return [...ways.slice(chosen.value, chosen.value + 1), ...others];
});

function Key({ report }: Solved) {
  return (
    <>
      {report.found > 0 && (
        <>
          <Ramp title="Time spent by solutions" colors={heatColors()} labels={["Little", "Most"]} />
          <p class="swatch">
            <span class="dot jump-way" /> The way shown
          </p>
        </>
      )}
      {report.unreachable.length > 0 && (
        <p class="swatch">
          <span class="dot jump-unreached" /> {report.is_survey_complete ? "Out of reach" : "Not reached"}
        </p>
      )}
    </>
  );
}

/** Keeps the view up to date, until the function that this returns is called. */
export function showSolutions() {
  const stops = [
    effect(() => {
      const result = solved.value;
      if (!result) return hideExhibit(OWNER);
      let isWanted = true;
      const hasKey = result.report.found > 0 || result.report.unreachable.length > 0;
      result.exhibit(shown.value.map(({ number }) => number)).then(
        (exhibit) => isWanted && showExhibit(OWNER, exhibit, hasKey && <Key {...result} />),
        (error: Error) => {
          if (isWanted) solver.error.value = error.message;
        },
      );
      return () => {
        isWanted = false;
      };
    }),
    effect(() => {
      if (shown.value.length === 0 || !isReplaying.value) return releaseTimeline(OWNER);
      setTimeline({
        owner: OWNER,
        label: isTogether.value ? "Solutions" : `Solution ${chosen.value + 1}`,
        length: Math.max(...shown.value.map(({ seconds }) => seconds)),
        step: FRAME,
        onClose: () => (isReplaying.value = false),
      });
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    hideExhibit(OWNER);
    releaseTimeline(OWNER);
  };
}
