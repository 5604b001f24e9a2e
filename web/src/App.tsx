import { DropZone } from "./panel/DropZone";
import { FileBar } from "./panel/FileBar";
import { Inspector } from "./panel/Inspector";
import { Legend } from "./panel/Legend";
import { Notices } from "./panel/Notices";
import { Side } from "./panel/Side";
import { ViewBar } from "./panel/ViewBar";
import { viewFault } from "./view/painter";
import { Viewport } from "./view/Viewport";

export function App() {
  return (
    <>
      <main class="stage">
        <FileBar />
        <Viewport />
        <Inspector />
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
      <Side />
    </>
  );
}
