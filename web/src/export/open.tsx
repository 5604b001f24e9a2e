/** The way to the Export dialog, which is loaded when it is first wanted. */
import { signal } from "@preact/signals";
import { FileOutput } from "lucide-preact";
import type { ComponentType } from "preact";
import { registerActions } from "../state/actions";
import { describe, notify } from "../state/notices";
import { tip } from "../tools/Tooltip";

const TIP = "Take the level to an engine, or the results to a picture, a table or a report";

const shown = signal<ComponentType<{ onClose(): void }>>();

async function showExport() {
  try {
    shown.value = (await import("./ExportDialog")).ExportDialog;
  } catch (error) {
    notify("error", "Could not load the exports", [describe(error)]);
  }
}

function close() {
  shown.value = undefined;
}

registerActions([
  {
    id: "export",
    group: "file",
    label: "Export",
    tooltip: TIP,
    icon: FileOutput,
    shortcuts: ["Ctrl+E"],
    run: showExport,
  },
]);

export function ExportButton() {
  const Shown = shown.value;
  return (
    <>
      <button type="button" class="icon" aria-label="Export" {...tip("Export", TIP)} onClick={showExport}>
        <FileOutput />
      </button>
      {Shown && <Shown onClose={close} />}
    </>
  );
}
