import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp } from "lucide-preact";
import { FilterNote } from "../crowd/FilterNote";
import { filter } from "../crowd/state";
import { outcomeLabel, shortTime } from "../crowd/words";
import { grouped } from "../panel/format";
import { readSettings } from "../state/settings";
import { sentenceCase } from "../ui/EntityIcon";
import { type Column, order, seekOut, sortedPlayers } from "./players";

/** Rows that are drawn at first, and added at each asking. */
const ROWS = 100;
const COLUMNS: [Column, string][] = [
  ["agent", "No."],
  ["profile", "Profile"],
  ["outcome", "Ending"],
  ["seconds", "Time"],
];

export function PlayerList() {
  const [players, rows] = [sortedPlayers.value, useSignal(ROWS)];
  const showMore = () => {
    rows.value += ROWS;
  };
  return (
    <section class="watch player-list" aria-label="Players to watch">
      <p class="quiet">
        See what one player sees, remembers and weighs. Pick one here, or click a player or a path in the
        view.
      </p>
      <ByNumber />
      <FilterNote />
      {players.length > 0 && (
        <table>
          <thead>
            <tr>
              {COLUMNS.map(([column, label]) => (
                <Heading key={column} {...{ column, label }} />
              ))}
            </tr>
          </thead>
          <tbody>
            {players.slice(0, rows.value).map(({ agent, profile, outcome, seconds }) => (
              <tr key={agent} onClick={() => seekOut(agent)}>
                <th scope="row">
                  <button type="button" aria-label={`Watch player ${agent}`}>
                    {agent}
                  </button>
                </th>
                <td class="clipped">{sentenceCase(profile)}</td>
                <td class="clipped">
                  <span class={`dot ${outcome}`} /> {outcomeLabel(outcome, filter.value)}
                </td>
                <td>{shortTime(Math.round(seconds))}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {players.length > rows.value && (
        <button type="button" class="outlined" onClick={showMore}>
          Show more of the {grouped(players.length)}
        </button>
      )}
    </section>
  );
}

/** The list holds only the first players of a large run, but any can be watched. */
function ByNumber() {
  const last = readSettings().agents - 1;
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    seekOut(Number(new FormData(event.currentTarget as HTMLFormElement).get("agent")));
  };
  return (
    <form class="control" onSubmit={onSubmit}>
      <input
        type="number"
        name="agent"
        aria-label="Number to watch"
        min={0}
        max={last}
        placeholder={`0 to ${last}`}
      />
      <button type="submit" class="outlined">
        Watch by number
      </button>
    </form>
  );
}

function Heading({ column, label }: { column: Column; label: string }) {
  const way = order.value.by === column ? order.value.way : undefined;
  const sort = () => {
    order.value = { by: column, way: way === 1 ? -1 : 1 };
  };
  return (
    <th scope="col" aria-sort={way && (way > 0 ? "ascending" : "descending")}>
      <button type="button" onClick={sort}>
        {label}
        {way && (way > 0 ? <ChevronUp /> : <ChevronDown />)}
      </button>
    </th>
  );
}
