import { FileText, Play } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { DropStatus, FrameDrop, ScoutFindings } from "../../generated/outputs.js";
import { flyTo } from "../findings/flight";
import { clockTime, grouped } from "../panel/format";
import { seek, setPlaying, setTimeline } from "../state/clock";
import { chosen, debrief, downloadReport, isStale, progress } from "./mission";
import { milliseconds, placeText, ViewPicture } from "./parts";
import { showsRoute } from "./route";

/** Who holds the view and the timeline. */
export const OWNER = "scout";

const STATUSES: Record<DropStatus, string> = {
  new: "New",
  still_there: "Still there",
  fixed: "Fixed",
  not_reached: "Not reached",
};
/** Seconds before a drop at which its replay begins. */
const LEAD = 4;
const MOST_LISTED = 200;

function replay({ simulated_seconds: length, drops }: ScoutFindings, from: number) {
  showsRoute.value = false;
  const marks = drops
    .slice(0, MOST_LISTED)
    .map(({ seconds, title }) => ({ seconds, label: title, color: "#d62828" }));
  // After the view has changed hands, which lets go of the timeline.
  requestAnimationFrame(() => {
    setTimeline({ owner: OWNER, label: "Scout", length, step: 0.1, marks, onClose() {} });
    seek(from);
    setPlaying(true);
  });
}

export function Drops() {
  const findings = debrief.value?.findings;
  if (!findings) return null;
  const { drops, fixed, not_reached: missed, mode, story } = findings;
  const listed = [...drops, ...missed, ...fixed];
  return (
    <section aria-label="Drops">
      <h3 aria-live="polite">
        {drops.length === 0 ? "No drops" : `${grouped(drops.length)} drop${drops.length === 1 ? "" : "s"}`}
        {mode === "retest" && `, ${grouped(fixed.length)} fixed`}
      </h3>
      <p class="quiet">{isStale.value ? "From before your last change." : story}</p>
      <div class="fields two">
        <button type="button" class="outlined" disabled={isStale.value} onClick={() => replay(findings, 0)}>
          <Play /> Replay all
        </button>
        <button
          type="button"
          class="outlined"
          disabled={progress.value !== undefined}
          onClick={downloadReport}
        >
          <FileText /> Report
        </button>
      </div>
      <ul class="scout-list">
        {listed.slice(0, MOST_LISTED).map((drop, index) => (
          <Row key={index} drop={drop} index={index} findings={findings} />
        ))}
      </ul>
      {listed.length > MOST_LISTED && <p class="quiet">The report lists them all.</p>}
    </section>
  );
}

interface Props {
  drop: FrameDrop;
  index: number;
  findings: ScoutFindings;
}

function Row(props: Props) {
  const { drop, index, findings } = props;
  const [isOpen, isMet] = [chosen.value === index, index < findings.drops.length];
  const toggle = () => {
    chosen.value = isOpen ? undefined : index;
    if (!isOpen) flyTo([{ at: drop.at, radius: 6 }]);
  };
  return (
    <li>
      <button type="button" aria-expanded={isOpen} title={drop.title} onClick={toggle}>
        <span class="scout-number">{isMet && index + 1}</span>
        <span class="grow clipped">{drop.title}</span>
        {findings.mode === "retest" && (
          <span class="scout-status" data-status={drop.status}>
            {STATUSES[drop.status]}
          </span>
        )}
        {isMet && <strong>{milliseconds(drop.ms)}</strong>}
      </button>
      {isOpen && (
        <div class="scout-details">
          {isMet && <Picture index={index} />}
          <p>
            {isMet ? "At" : `It took ${milliseconds(drop.ms)} at`} {placeText(drop.at)}, facing{" "}
            {Math.round(drop.yaw)}°, with {grouped(drop.triangles)} triangles and {grouped(drop.objects)}{" "}
            objects in view.
            {drop.with.length > 0 && ` Also in the frame: ${drop.with.join(", ")}.`}
            {isMet && ` First met at ${clockTime(drop.found_seconds)}.`}
          </p>
          {isMet && (
            <button
              type="button"
              class="outlined"
              disabled={isStale.value}
              onClick={() => replay(findings, drop.seconds - LEAD)}
            >
              <Play /> Replay this drop
            </button>
          )}
        </div>
      )}
    </li>
  );
}

function Picture({ index }: { index: number }) {
  const [picture, setPicture] = useState<Blob>();
  const post = debrief.value?.post;
  // A worker that has been replaced leaves the frame empty.
  useEffect(() => void post?.call("dropPicture", index).then(setPicture, () => {}), [post, index]);
  return <ViewPicture picture={picture} alt="The scout's view" />;
}
