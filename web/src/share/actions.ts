import { ClipboardPaste, Share2 } from "lucide-preact";
import { registerActions } from "../state/actions";
import { showDialog } from "./mode";

export function registerShareActions() {
  registerActions([
    {
      id: "share",
      group: "file",
      label: "Share",
      tooltip: "Make a link to this level, to edit, to look at or to play",
      icon: Share2,
      run: () => showDialog("share"),
    },
    {
      id: "paste_link",
      group: "file",
      label: "Paste a link",
      tooltip: "Open a link to a level, or add the walks that people have sent back",
      icon: ClipboardPaste,
      run: () => showDialog("paste"),
    },
  ]);
}
