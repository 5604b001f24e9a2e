import {
  Check,
  CircleAlert,
  Download,
  Ellipsis,
  FilePlus,
  FolderOpen,
  History,
  Library,
} from "lucide-preact";
import { ExportButton } from "../export/open";
import { picked } from "../import/picking";
import { entryAtHand, isWaiting } from "../state/autosave";
import { registerActions, setup } from "../state/editor";
import { chooseFile, openFiles, saveFile } from "../state/files";
import { level } from "../state/level";
import { configure } from "../state/settings";
import { fault } from "../store/shelf";
import { tip } from "../tools/Tooltip";
import { TextField } from "../ui/TextField";
import { LevelsDialog, showLevels, showVersions } from "./levels/LevelsDialog";

const LEVELS_TIP = "Start a new level, or go back to another one or to an earlier version";
const OPEN_TIP =
  "A level, a model, a Quake or tile map, a text grid or a zip. You can also drop files on the page.";
const SAVE_TIP = "Download the level file";

export function registerFileActions() {
  const group = "file";
  registerActions([
    {
      id: "new",
      group,
      label: "New level",
      tooltip: "Begin from a starter",
      icon: FilePlus,
      run: showLevels,
    },
    { id: "levels", group, label: "Levels", tooltip: LEVELS_TIP, icon: Library, run: showLevels },
    {
      id: "versions",
      group,
      label: "Earlier versions",
      tooltip: "Go back to how this level was",
      icon: History,
      isDisabled: () => !entryAtHand.value,
      run: () => showVersions(entryAtHand.value?.id),
    },
    {
      id: "open",
      group,
      label: "Open",
      tooltip: OPEN_TIP,
      icon: FolderOpen,
      shortcuts: ["Ctrl+O"],
      run: chooseFile,
    },
    {
      id: "save",
      group,
      label: "Save",
      tooltip: SAVE_TIP,
      icon: Download,
      shortcuts: ["Ctrl+S"],
      run: saveFile,
    },
  ]);
}

export function FileBar() {
  const onChosen = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = picked(currentTarget.files);
    // Cleared, so that choosing the same file again reads it again.
    currentTarget.value = "";
    void openFiles(files);
  };
  return (
    <div class="island bar file-bar">
      <h1 class="unseen">{level.value.name}</h1>
      <TextField
        label="Level name"
        class="level-name"
        hidesLabel
        value={setup.value.name}
        placeholder={level.value.name}
        onCommit={(name) => configure({ type: "name", name: name.trim() })}
      />
      <StorageMark />
      <button type="button" {...tip("Levels", LEVELS_TIP)} onClick={showLevels}>
        <Library /> Levels
      </button>
      <button type="button" class="icon" aria-label="Open" {...tip("Open", OPEN_TIP)} onClick={chooseFile}>
        <FolderOpen />
      </button>
      <button type="button" class="icon" aria-label="Save" {...tip("Save", SAVE_TIP)} onClick={saveFile}>
        <Download />
      </button>
      <ExportButton />
      <input id="level-file" type="file" multiple hidden onChange={onChosen} />
      <LevelsDialog />
    </div>
  );
}

function StorageMark() {
  if (!entryAtHand.value) return <span class="storage-mark" />;
  const [Icon, text] = !isWaiting.value
    ? [Check, "Stored in this browser"]
    : fault.value
      ? [CircleAlert, "Not stored"]
      : [Ellipsis, "Storing"];
  return (
    <span class="storage-mark" role="img" aria-label={text} title={text}>
      <Icon class={Icon === CircleAlert ? "danger" : undefined} />
    </span>
  );
}
