import {
  ChartColumn,
  FlaskConical,
  ListChecks,
  type LucideIcon,
  ScanEye,
  Shapes,
  UsersRound,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { BeforeAndAfter } from "../compare/BeforeAndAfter";
import { Findings } from "../findings/Findings";
import { findings } from "../findings/state";
import { Lab } from "../lab/Lab";
import { People } from "../people/People";
import { showTab, type TabId, tab } from "../state/side";
import { undoFromField } from "../ui/useEntry";
import { WatchPanel } from "../watch/WatchPanel";
import { Players } from "./players/Players";
import { Results } from "./Results";
import { RunControls, RunSettings } from "./RunPanel";
import { Things } from "./Things";

interface Tab {
  id: TabId;
  label: string;
  icon: LucideIcon;
  Content: ComponentType;
  /** For a badge, which shows unless it is 0. It may read signals. */
  count?(): number;
}

const PLAYTEST: Tab = { id: "playtest", label: "Playtest", icon: ChartColumn, Content: Playtest };
const TABS: Tab[] = [
  PLAYTEST,
  {
    id: "findings",
    label: "Findings",
    icon: ListChecks,
    Content: Findings,
    count: () => findings.value?.length ?? 0,
  },
  { id: "watch", label: "Watch", icon: ScanEye, Content: WatchPanel },
  { id: "things", label: "Things", icon: Shapes, Content: Things },
  { id: "players", label: "Players", icon: UsersRound, Content: Players },
  { id: "lab", label: "Lab", icon: FlaskConical, Content: Lab },
];

export function Side() {
  const chosen = TABS.find(({ id }) => id === tab.value) ?? PLAYTEST;
  const onKeyDown = (event: KeyboardEvent) => {
    const at = TABS.indexOf(chosen);
    const place = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    const { id } = TABS.at(place % TABS.length) ?? PLAYTEST;
    showTab(id);
    document.getElementById(`tab-${id}`)?.focus();
  };
  return (
    <aside class="side" aria-label="Playtest and level" onKeyDown={undoFromField}>
      <RunControls />
      <div role="tablist" aria-label="Panels" onKeyDown={onKeyDown}>
        {TABS.map((each) => (
          <TabButton key={each.id} {...each} isChosen={each === chosen} />
        ))}
      </div>
      <div key={chosen.id} id="tab-panel" role="tabpanel" aria-labelledby={`tab-${chosen.id}`}>
        <chosen.Content />
      </div>
    </aside>
  );
}

function TabButton({ id, label, icon: Icon, count, isChosen }: Tab & { isChosen: boolean }) {
  const shown = count?.() ?? 0;
  return (
    <button
      id={`tab-${id}`}
      type="button"
      role="tab"
      aria-selected={isChosen}
      aria-controls="tab-panel"
      tabIndex={isChosen ? 0 : -1}
      onClick={() => showTab(id)}
    >
      <Icon />
      {label} {shown > 0 && <span class="count">{shown > 99 ? "99+" : shown}</span>}
    </button>
  );
}

function Playtest() {
  return (
    <>
      <RunSettings />
      <BeforeAndAfter />
      <People />
      <Results />
    </>
  );
}
