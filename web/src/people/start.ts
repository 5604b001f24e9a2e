import { FileUp } from "lucide-preact";
import { registerActions } from "../state/actions";
import { chooseCompanions } from "./adding";
import { followPeople } from "./state";

export function startPeople() {
  followPeople();
  registerActions([
    {
      id: "add_walks",
      group: "playtest",
      label: "Add walks or PathOS files",
      tooltip: "A playtest's traces as CSV, or PathOS logs, weights or profiles",
      icon: FileUp,
      run: chooseCompanions,
    },
  ]);
}
