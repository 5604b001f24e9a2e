import { Download, FolderOpen } from "lucide-preact";
import { useRef } from "preact/hooks";
import { openFile, saveFile } from "../state/files";
import { level } from "../state/level";

export function FileBar() {
  const input = useRef<HTMLInputElement>(null);
  const onChosen = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const file = currentTarget.files?.[0];
    // Cleared, so that choosing the same file again reads it again.
    currentTarget.value = "";
    if (file) void openFile(file);
  };
  return (
    <div class="island bar file-bar">
      <img src="./icon.svg" width="26" height="26" alt="Footfall" />
      <h1 title={level.value.name}>{level.value.name}</h1>
      <button
        type="button"
        title="A level file, an OBJ mesh or a Moving AI map. You can also drop it on the page."
        onClick={() => input.current?.click()}
      >
        <FolderOpen /> Open
      </button>
      <button type="button" title="Download the level file" onClick={saveFile}>
        <Download /> Save
      </button>
      <input ref={input} type="file" hidden onChange={onChosen} />
    </div>
  );
}
