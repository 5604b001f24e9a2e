import { useSignal } from "@preact/signals";
import { undoFromField } from "../ui/useEntry";
import { Players } from "./players/Players";
import { Results } from "./Results";
import { RunControls, RunSettings } from "./RunPanel";
import { Things } from "./Things";

const TABS = [
  { label: "Playtest", Content: Playtest },
  { label: "Things", Content: Things },
  { label: "Players", Content: Players },
] as const;

export function Side() {
  const chosen = useSignal(0);
  const { label, Content } = TABS[chosen.value] ?? TABS[0];
  const choose = (place: number) => {
    chosen.value = (place + TABS.length) % TABS.length;
    document.getElementById(`tab-${chosen.value}`)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const place = { ArrowLeft: chosen.value - 1, ArrowRight: chosen.value + 1, Home: 0, End: -1 }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    choose(place);
  };
  return (
    <aside class="side" aria-label="Playtest and level" onKeyDown={undoFromField}>
      <RunControls />
      <div role="tablist" aria-label="Panels" onKeyDown={onKeyDown}>
        {TABS.map((tab, place) => (
          <button
            key={tab.label}
            id={`tab-${place}`}
            type="button"
            role="tab"
            aria-selected={place === chosen.value}
            aria-controls="tab-panel"
            tabIndex={place === chosen.value ? 0 : -1}
            onClick={() => choose(place)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div key={label} id="tab-panel" role="tabpanel" aria-labelledby={`tab-${chosen.value}`}>
        <Content />
      </div>
    </aside>
  );
}

function Playtest() {
  return (
    <>
      <RunSettings />
      <Results />
    </>
  );
}
