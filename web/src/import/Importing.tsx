import { useSignal } from "@preact/signals";
import { FileInput, FolderInput, RefreshCw } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { useEffect } from "preact/hooks";
import { registerActions } from "../state/actions";
import { openFiles } from "../state/files";
import { describe, notify } from "../state/notices";
import { pick } from "./picking";
import { followUndo, importing, isPanelWanted, source, updateFrom } from "./session";

function registerImportActions() {
  const group = "file";
  registerActions([
    {
      id: "open_folder",
      group,
      label: "Import a folder",
      tooltip: "A map with its tilesets, templates or level files",
      icon: FolderInput,
      run: () => pick(openFiles, true),
    },
    {
      id: "update_from_file",
      group,
      label: "Update from file",
      tooltip: "Import the changed file again, and keep your markup",
      icon: RefreshCw,
      isDisabled: () => !source.value,
      run: () => pick(updateFrom),
    },
    {
      id: "import_choices",
      group,
      label: "Import choices",
      tooltip:
        "Correct the scale, layers and types of an imported level. After a reload, it asks for the file.",
      icon: FileInput,
      isDisabled: () => !source.value && !importing.value,
      run: () => {
        if (importing.value) isPanelWanted.value = true;
        else pick(updateFrom);
      },
    },
  ]);
}

/** The import's actions, and its panel, which is fetched when it is first needed. */
export function Importing() {
  const Panel = useSignal<FunctionComponent | undefined>(undefined);
  const isShown = isPanelWanted.value && !!importing.value;
  useEffect(() => {
    registerImportActions();
    return followUndo();
  }, []);
  useEffect(() => {
    if (!isShown) return;
    import("./ImportPanel").then(
      ({ ImportPanel }) => {
        Panel.value = ImportPanel;
      },
      (error) => notify("error", "The import's choices cannot be shown", [describe(error)]),
    );
  }, [isShown]);
  return isShown && Panel.value ? <Panel.value /> : null;
}
