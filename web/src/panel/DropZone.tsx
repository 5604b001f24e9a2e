import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { openFile } from "../state/files";
import { isPicture, laySketch } from "../state/sketch";

/** Takes a file dropped anywhere on the page. */
export function DropZone() {
  const isOver = useSignal(false);
  useLayoutEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isOver.value = event.type === "dragover";
      const file = event.dataTransfer.files[0];
      if (event.type === "drop" && file) void (isPicture(file) ? laySketch : openFile)(file);
    };
    for (const name of ["dragover", "dragleave", "drop"] as const) addEventListener(name, onDrag);
  }, []);
  return isOver.value ? (
    <div class="drop-zone">
      <p class="island">Drop a level file, an OBJ mesh, a Moving AI map or a picture to trace</p>
    </div>
  ) : null;
}
