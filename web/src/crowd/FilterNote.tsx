import { Funnel } from "lucide-preact";
import { grouped } from "../panel/format";
import { recount } from "./counting";
import { clearFilter, crowd, filter, isFiltered } from "./state";
import { describeFilter } from "./words";

/** Says that the figures are of some of the players only, and why. */
export function FilterNote({ class: className = "" }: { class?: string }) {
  const { summary, players = 0, uncounted = 0 } = crowd.value ?? {};
  if (!isFiltered.value && uncounted === 0) return null;
  const parts = describeFilter(filter.value).join(" · ");
  const counted = `${grouped(players - uncounted)} of ${grouped(players)}`;
  return (
    <section class={`filter-note ${className}`} aria-label="Filter in use" data-counting={uncounted > 0}>
      {isFiltered.value && (
        <>
          <Funnel />
          {summary && (
            <b>
              {grouped(summary.agents)} of {grouped(players - uncounted)} players
            </b>
          )}
          <span class="clipped" title={parts}>
            {parts}
          </span>
        </>
      )}
      {uncounted > 0 && <i>{recount.value ? `Counting: ${counted}…` : `${counted} counted so far`}</i>}
      {isFiltered.value && (
        <button type="button" aria-label="Clear the filter" onClick={clearFilter}>
          Clear
        </button>
      )}
    </section>
  );
}
