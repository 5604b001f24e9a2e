import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { dropped } from "../import/picking";
import { openFiles } from "../state/files";
import { describe, notify } from "../state/notices";

/** Takes files and folders dropped anywhere on the page. */
export function DropZone() {
  const isOver = useSignal(false);
  useLayoutEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      isOver.value = event.type === "dragover";
      if (event.type !== "drop") return;
      void dropped(event.dataTransfer).then(openFiles, (error) =>
        notify("error", "Could not read the folder", [describe(error)]),
      );
    };
    for (const name of ["dragover", "dragleave", "drop"] as const) addEventListener(name, onDrag);
  }, []);
  return isOver.value ? (
    <div class="drop-zone">
      <p class="island">Drop a level file, a model, a map, a folder, a zip or a picture to trace</p>
    </div>
  ) : null;
}
