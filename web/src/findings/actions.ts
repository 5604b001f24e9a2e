import { ArrowDown, ArrowUp, ListChecks } from "lucide-preact";
import { registerActions } from "../state/actions";
import { showTab } from "../state/side";
import { findings, openNext } from "./state";

export function registerFindingActions() {
  const step = (by: 1 | -1) => ({
    group: "playtest" as const,
    run: () => {
      showTab("findings");
      openNext(by);
    },
    isDisabled: () => !findings.value?.length,
  });
  registerActions([
    {
      id: "findings",
      label: "Show the findings",
      icon: ListChecks,
      group: "playtest",
      tooltip: "What is wrong with the level, worst first",
      run: () => showTab("findings"),
    },
    {
      id: "next_finding",
      label: "Next finding",
      icon: ArrowDown,
      shortcuts: ["F8"],
      tooltip: "Fly to the next finding",
      ...step(1),
    },
    {
      id: "previous_finding",
      label: "Previous finding",
      icon: ArrowUp,
      shortcuts: ["Shift+F8"],
      tooltip: "Fly to the finding before",
      ...step(-1),
    },
  ]);
}
