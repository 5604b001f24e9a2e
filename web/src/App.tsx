import { DropZone } from "./panel/DropZone";
import { FileBar } from "./panel/FileBar";
import { Legend } from "./panel/Legend";
import { Notices } from "./panel/Notices";
import { Results } from "./panel/Results";
import { RunPanel } from "./panel/RunPanel";
import { ViewBar } from "./panel/ViewBar";
import { viewFault } from "./view/painter";
import { Viewport } from "./view/Viewport";

export function App() {
  return (
    <>
      <main class="stage">
        <FileBar />
        <Viewport />
        <Notices />
        {!viewFault.value && (
          <>
            <Legend />
            <div class="dock">
              <p class="hint">Drag to orbit · Shift-drag or right-drag to pan · Scroll to zoom</p>
              <ViewBar />
            </div>
          </>
        )}
        <DropZone />
      </main>
      <aside class="side" aria-label="Playtest">
        <RunPanel />
        <Results />
      </aside>
    </>
  );
}
