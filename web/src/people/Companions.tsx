import { FileUp, FolderUp } from "lucide-preact";
import { chooseCompanions, chooseFolderOfLogs } from "./adding";

/** The Players tab's way in for walks and the files of PathOS. */
export function Companions() {
  return (
    <>
      <p class="note">
        Show a playtest beside the simulated players: a CSV with the columns <b>agent, time, x, y, z</b>, or
        PathOS logs. You can also drop files on the page.
      </p>
      <button type="button" class="outlined" onClick={chooseCompanions}>
        <FileUp /> Add walks…
      </button>
      <button type="button" class="outlined" onClick={chooseFolderOfLogs}>
        <FolderUp /> Add a folder of logs…
      </button>
      <p class="note">Weights and profiles from PathOS change this level's players.</p>
      <button type="button" class="outlined" onClick={chooseCompanions}>
        <FileUp /> Import weights or profiles…
      </button>
    </>
  );
}
