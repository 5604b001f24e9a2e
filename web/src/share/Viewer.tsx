/** The page around a level that is only looked at: on a phone, or inside another page. */
import { signal } from "@preact/signals";
import { ChartColumn, Pencil } from "lucide-preact";
import { FilterNote } from "../crowd/FilterNote";
import { Legend } from "../panel/Legend";
import { Results } from "../panel/Results";
import { OwnWalk } from "../play/OwnWalk";
import { flatView } from "../state/editor";
import { level } from "../state/level";
import { inPlay } from "../state/play";
import { runStatus } from "../state/run";
import { TimelineBar } from "../timeline/TimelineBar";
import { ActionButton } from "../tools/ActionButton";
import { Toggle } from "../ui/Toggle";
import { watched } from "../watch/state";
import { WatchPanel } from "../watch/WatchPanel";
import { here } from "./address";
import { isFramed, mode } from "./mode";
import { arrived } from "./opening";
import "./viewer.css";

/** A small frame has room for the view alone. */
const showsResults = signal(matchMedia("(width >= 760px), (height >= 640px)").matches);
/** Another page shows this link. There the editor would be cramped, and a reload would undo the step. */
const isEmbedded = isFramed && location.hash !== "";

export function ViewerBar() {
  return (
    <div class="top viewer-top">
      <div class="island bar">
        <h1 class="clipped">{level.value.name}</h1>
      </div>
      <div class="island bar">
        <Toggle state={showsResults} title="Show the results">
          <ChartColumn /> <span>Results</span>
        </Toggle>
        <ActionButton id="play" />
        <ToEditor />
      </div>
    </div>
  );
}

function ToEditor() {
  const face = (
    <>
      <Pencil /> <span>Edit a copy</span>
    </>
  );
  const edit = () => {
    mode.value = "edit";
  };
  return isEmbedded ? (
    <a href={here + arrived.value?.editable} target="_blank" rel="noopener">
      {face}
    </a>
  ) : (
    <button type="button" onClick={edit}>
      {face}
    </button>
  );
}

export function ViewerDock() {
  return (
    <div class="dock viewer-dock">
      <OwnWalk />
      <FilterNote class="island" />
      <TimelineBar />
      <section class="island bar" aria-label="View">
        <ActionButton id="watch" />
        <hr />
        {["heat", "paths", "crowd_look", flatView.value, "frame_all"].map((id) => (
          <ActionButton key={id} id={id} look="icon" />
        ))}
      </section>
      <Legend />
    </div>
  );
}

export function ViewerSide() {
  const isShown = showsResults.value && !inPlay.value;
  return (
    <aside class={isShown ? "side viewer-side" : "unseen"} aria-label="Playtest">
      <p role="status">{runStatus.value}</p>
      {isShown && (watched.value === undefined ? <Results /> : <WatchPanel />)}
    </aside>
  );
}
