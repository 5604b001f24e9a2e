import { computed, useSignal } from "@preact/signals";
import { Info } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Standing } from "../../generated/outputs.js";
import { inPlay } from "../state/play";
import { ActionButton } from "../tools/ActionButton";
import { tip } from "../tools/Tooltip";
import { Toggle } from "../ui/Toggle";
import { viewFault } from "../view/painter";
import { MentalMap } from "./MentalMap";
import { MindMarks } from "./MindMarks";
import { pointedAt } from "./picking";
import { Badge, STANDINGS } from "./standings";
import {
  eyeViewFills,
  inset,
  showEyeView,
  showMarks,
  showMentalMap,
  snapshot,
  stories,
  watched,
} from "./state";
import { Vitals } from "./Vitals";
import "./marks.css";
import "./insets.css";

const SWITCHES = ["follow", "cone", "fog", "marks", "why", "thought", "eye_view", "mental_map"];
/** For scripts: the moment that shows. */
const shownTick = computed(() => snapshot.value?.tick);

/** What lies over the view while a player is watched. */
export function WatchOverlay() {
  const showsLegend = useSignal(true);
  if (watched.value === undefined || inPlay.value || viewFault.value) return null;
  const isKnown = stories.value !== undefined;
  return (
    <>
      {/* The editor's camera is not the one that shows, so a click must not reach it. */}
      <div class="mind-marks" data-fills={eyeViewFills.value} data-tick={shownTick}>
        <MindMarks />
      </div>
      <section class="watch-insets" aria-label="The watched player's view and map">
        <div class="island bar">
          {SWITCHES.map((name) => (
            <ActionButton key={name} id={`watch_${name}`} look="icon" />
          ))}
          <Toggle state={showsLegend} title="Key to the marks" iconOnly>
            <Info />
          </Toggle>
        </div>
        <WatchedVitals />
        {isKnown && (showEyeView.value || eyeViewFills.value) && <InsetView />}
        {isKnown && showMentalMap.value && <MentalMap showsLegend={showsLegend.value} />}
        {isKnown && showsLegend.value && showMarks.value && <MarkLegend />}
      </section>
    </>
  );
}

function WatchedVitals() {
  const status = snapshot.value?.status;
  return status ? <Vitals {...status} /> : null;
}

/** Says that a click will watch the player under the pointer. */
export function PickLabel() {
  if (!pointedAt.value) return null;
  const { agent, x, y } = pointedAt.value;
  return (
    <span class="mark-label pick-label" aria-hidden="true" style={{ left: `${x}px`, top: `${y - 22}px` }}>
      Watch player {agent}
    </span>
  );
}

/** A window onto the canvas below, which draws the inset there. */
function InsetView() {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const hole = ref.current as HTMLElement;
    const stage = hole.closest(".stage") as HTMLElement;
    const measure = () => {
      const [own, outer] = [hole.getBoundingClientRect(), stage.getBoundingClientRect()];
      inset.value =
        own.width > 0 ? [own.left - outer.left, own.top - outer.top, own.width, own.height] : undefined;
    };
    const observer = new ResizeObserver(measure);
    for (const element of [hole, stage, hole.closest("section") as HTMLElement]) observer.observe(element);
    // Another panel may push it aside without changing its size.
    const panels = new MutationObserver(measure);
    panels.observe(stage, { childList: true });
    measure();
    return () => {
      observer.disconnect();
      panels.disconnect();
      inset.value = undefined;
    };
  }, []);
  return (
    <figure class="inset eye-view">
      <div ref={ref} />
      <figcaption>{eyeViewFills.value ? "The level" : "Its eyes"}</figcaption>
      <ActionButton id="watch_eye_view_fills" look="icon" />
    </figure>
  );
}

function MarkLegend() {
  return (
    <ul class="island mark-legend" aria-label="Marks">
      {Object.entries(STANDINGS).map(([standing, [label, , meaning]]) => (
        <li key={standing} {...tip(label, meaning)}>
          <Badge standing={standing as Standing} /> {label}
        </li>
      ))}
      <li {...tip("Ghost", "Out of view, a thing is remembered up to 2 m from where it is")}>
        <span class="ghost" /> Where it remembers a thing
      </li>
    </ul>
  );
}
