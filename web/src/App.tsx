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
import { inPlay } from "./state/play";
import { TimelineBar } from "./timeline/TimelineBar";
import { CommandPalette } from "./tools/CommandPalette";
import { OpenedMenu } from "./tools/Menu";
import { Hint, HistoryBar, PlayBar, ToolBar } from "./tools/ToolBar";
import { Tooltip } from "./tools/Tooltip";
import { registerViewActions } from "./tools/viewActions";
import { viewFault } from "./view/painter";
import { Viewport } from "./view/Viewport";

registerViewActions();

export function App() {
  const isEditing = !inPlay.value && !viewFault.value;
  return (
    <>
      <main class={inPlay.value ? "stage in-play" : "stage"}>
        <div class="top">
          <FileBar />
          {isEditing ? <ToolBar /> : <span />}
          {isEditing && <PlayBar />}
        </div>
        <Viewport />
        <Lessons />
        {!inPlay.value && <Inspector />}
        <Notices />
        {inPlay.value && <Hud />}
        {isEditing && (
          <div class="dock">
            <OwnWalk />
            <Hint />
            <TimelineBar />
            <HistoryBar />
            <ViewBar />
            <Legend />
          </div>
        )}
        <DropZone />
      </main>
      <Side />
      <section class="layers" aria-label="Menus">
        <OpenedMenu />
        <CommandPalette />
        <Tooltip />
      </section>
    </>
  );
}
