/** The figures that a step names: for the level as the lesson began, and as it is now. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { LessonFigure } from "../../generated/inputs.js";
import type { Summary } from "../../generated/outputs.js";
import { duration, percent } from "../panel/format";
import { RemoteSimulator } from "../sim/simulator";
import { results, stale } from "../state/run";
import { isChanged, origin } from "./state";

const NONE = "–";

let last: { text: string; summary: Summary | null } | undefined;

/** A run of the level as it began, in a worker of its own. `null` if it cannot be run. */
function useBefore(text: string | undefined) {
  const known = useSignal(last);
  useEffect(() => {
    if (text === undefined || last?.text === text) return undefined;
    const remote = new RemoteSimulator();
    let isWanted = true;
    const stop = () => {
      isWanted = false;
      remote.stop("it was cancelled");
    };
    const keep = (summary: Summary | null) => {
      if (isWanted) known.value = last = { text, summary };
      stop();
    };
    remote.call("summarise", text).then(keep, () => keep(null));
    return stop;
  }, [text]);
  return known.value?.text === text ? known.value?.summary : undefined;
}

function entityOf(figure: LessonFigure, summary?: Summary | null) {
  if (typeof figure === "string") return undefined;
  const id = "seen" in figure ? figure.seen : figure.visited;
  const found = summary?.entities.find((entity) => entity.id === id);
  return { name: found?.name || id, count: "seen" in figure ? found?.seen : found?.visited };
}

export function figureLabel(figure: LessonFigure, summary?: Summary | null) {
  if (typeof figure === "string") return figure === "finished" ? "Finished" : "Time to finish";
  return `${entityOf(figure, summary)?.name} ${"seen" in figure ? "seen" : "visited"}`;
}

function figureValue(figure: LessonFigure, summary: Summary | null | undefined) {
  if (!summary) return summary === null ? NONE : "…";
  if (figure === "time_to_finish")
    return typeof summary.mean_finish_seconds === "number" ? duration(summary.mean_finish_seconds) : NONE;
  const count = figure === "finished" ? summary.outcomes.finished : entityOf(figure, summary)?.count;
  return count === undefined ? NONE : percent(count, summary.agents);
}

export function Figures({ figures }: { figures: LessonFigure[] }) {
  const before = useBefore(isChanged.value ? origin.value : undefined);
  const latest = results.value?.summary;
  const now = stale.value ? undefined : latest;
  return (
    <table class="lesson-figures" aria-label="Figures">
      <thead>
        <tr>
          <td />
          {isChanged.value && <th scope="col">Before</th>}
          <th scope="col">Now</th>
        </tr>
      </thead>
      <tbody>
        {figures.map((figure) => (
          <tr key={JSON.stringify(figure)}>
            <th scope="row">{figureLabel(figure, before ?? latest)}</th>
            {isChanged.value && <td class="quiet">{figureValue(figure, before)}</td>}
            <td>
              <b>{figureValue(figure, now)}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
