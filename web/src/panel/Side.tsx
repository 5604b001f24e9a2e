import { Results } from "./Results";
import { RunPanel } from "./RunPanel";

export function Side() {
  return (
    <aside class="side" aria-label="Playtest">
      <RunPanel />
      <Results />
    </aside>
  );
}
