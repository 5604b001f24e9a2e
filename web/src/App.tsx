import { CrowdPanels } from "./crowd/CrowdPanels";
import { FilterNote } from "./crowd/FilterNote";
import { registerFindingActions } from "./findings/actions";
import { Importing } from "./import/Importing";
import { LessonCard } from "./lesson/LessonCard";
import { Lessons } from "./lesson/Lessons";
import { DropZone } from "./panel/DropZone";
import { FileBar } from "./panel/FileBar";
import { Inspector } from "./panel/Inspector";
import { Legend } from "./panel/Legend";
import { Notices } from "./panel/Notices";
import { Side } from "./panel/Side";
import { ViewBar } from "./panel/ViewBar";
import { Hud } from "./play/Hud";
import { OwnWalk } from "./play/OwnWalk";
import { Arrival } from "./share/Arrival";
import { LinkDialogs } from "./share/Dialogs";
import { isFramed, mode } from "./share/mode";
import { PasteBar } from "./share/PasteBox";
import { ViewerBar, ViewerDock, ViewerSide } from "./share/Viewer";
import { inPlay } from "./state/play";
import { TimelineBar } from "./timeline/TimelineBar";
import { CommandPalette } from "./tools/CommandPalette";
import { OpenedMenu } from "./tools/Menu";
import { Hint, HistoryBar, PlayBar, ToolBar } from "./tools/ToolBar";
import { Tooltip } from "./tools/Tooltip";
import { registerViewActions } from "./tools/viewActions";
import { isNarrow } from "./ui/screen";
import { viewFault } from "./view/painter";
import { Viewport } from "./view/Viewport";

registerViewActions();
registerFindingActions();

export function App() {
  const isEditor = mode.value === "edit";
  const isEditing = isEditor && !inPlay.value && !viewFault.value;
  const cards = (isEditor || mode.value === "view") && !inPlay.value && (
    <>
      <LessonCard />
      {isEditor && <Inspector />}
    </>
  );
  return (
    <>
      <main class={`stage${inPlay.value ? " in-play" : ""}${isEditor ? "" : " viewing"}`}>
        {isEditor ? (
          <div class="top">
            <FileBar />
            {isEditing ? <ToolBar /> : <span />}
            {isEditing && <PlayBar />}
          </div>
        ) : (
          <ViewerBar />
        )}
        <Viewport />
        {isEditor && <Lessons />}
        {!isNarrow.value && cards}
        <Arrival />
        {isEditor && !inPlay.value && isFramed && <PasteBar />}
        {!inPlay.value && <CrowdPanels />}
        {isEditor && !inPlay.value && <Importing />}
        <Notices />
        {inPlay.value && <Hud />}
        {isEditing && (
          <div class="dock">
            <OwnWalk />
            <Hint />
            <FilterNote class="island" />
            <TimelineBar />
            <HistoryBar />
            <ViewBar />
            <Legend />
          </div>
        )}
        {!isEditor && !inPlay.value && <ViewerDock />}
        <DropZone />
      </main>
      {cards && isNarrow.value && <div class="below-view">{cards}</div>}
      {isEditor ? <Side /> : <ViewerSide />}
      <LinkDialogs />
      <section class="layers" aria-label="Menus">
        {isEditor && <OpenedMenu />}
        <CommandPalette />
        <Tooltip />
      </section>
    </>
  );
}
