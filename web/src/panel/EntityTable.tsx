import { signal, useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp } from "lucide-preact";
import type { EntitySummary, Summary } from "../../generated/outputs.js";
import { send } from "../state/editor";
import { typeLabel } from "../ui/EntityIcon";
import { OwnIcon } from "../ui/OwnIcon";
import { duration, percent } from "./format";

/** Thousands of rows would slow the page while results stream in. */
const FIRST_ROWS = 100;

interface Column {
  label: string;
  /** Null sorts last either way. */
  value(entity: EntitySummary): string | number | null;
  isWide?: boolean;
}

const COLUMNS: Column[] = [
  { label: "Entity", value: ({ name, id }) => name || id },
  { label: "Type", value: ({ type }) => typeLabel(type), isWide: true },
  { label: "Reachable", value: ({ reachable }) => Number(reachable), isWide: true },
  { label: "Seen", value: ({ seen }) => seen },
  { label: "Visited", value: ({ visited }) => visited },
  { label: "Time to first sight", value: (entity) => entity.mean_sight_seconds, isWide: true },
];
const NAMES = new Intl.Collator(undefined, { numeric: true });

/** Without one, rows keep the level's order. */
const order = signal<{ column: Column; sign: 1 | -1 }>();

function sorted(entities: EntitySummary[]) {
  if (!order.value) return entities;
  const { column, sign } = order.value;
  return [...entities].sort((first, second) => {
    const [a, b] = [column.value(first), column.value(second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "string" ? NAMES.compare(a, String(b)) : a - Number(b));
  });
}

interface Props {
  summary: Summary;
  /** With every column. */
  isWide?: boolean;
  /** Called when a row has led to its entity. */
  onGo?(): void;
}

export function EntityTable({ summary, isWide, onGo }: Props) {
  const showsAll = useSignal(false);
  if (summary.entities.length === 0) {
    return <p class="note">This level has no entities and no exit, so players only explore.</p>;
  }
  const rows = sorted(summary.entities).slice(0, showsAll.value ? undefined : FIRST_ROWS);
  const showAll = () => {
    showsAll.value = true;
  };
  const go = (id: string) => {
    if (send({ type: "select", things: [{ kind: "entity", id }] })) send({ type: "action", action: "frame" });
    onGo?.();
  };
  return (
    <>
      <table class="entities">
        <thead>
          <tr>
            {COLUMNS.filter((column) => isWide || !column.isWide).map((column) => (
              <Heading key={column.label} column={column} />
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, type, reachable, seen, visited, mean_sight_seconds: sight }) => (
            <tr key={id} onClick={() => go(id)}>
              <th scope="row" title={`${name || id}: ${typeLabel(type)}`}>
                {/* biome-ignore lint/a11y/useSemanticElements: it leads to a place in the level, which has no URL */}
                <button type="button" role="link" class="clipped">
                  <OwnIcon type={type} entity={id} size={18} /> {name || id}
                </button>
              </th>
              {isWide && <td class="kind quiet">{typeLabel(type)}</td>}
              {isWide && <td class={reachable ? "quiet" : "danger"}>{reachable ? "Yes" : "No"}</td>}
              <Share count={seen} total={summary.agents} />
              {reachable || isWide ? (
                <Share count={visited} total={summary.agents} />
              ) : (
                <td class="unreachable">Unreachable</td>
              )}
              {isWide && (
                <td title="The mean over those who saw it">{sight === null ? "–" : duration(sight)}</td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length < summary.entities.length && (
        <button type="button" class="outlined" onClick={showAll}>
          Show all {summary.entities.length}
        </button>
      )}
    </>
  );
}

/** A click sorts upward, then downward, then not at all. */
function Heading({ column }: { column: Column }) {
  const sign = order.value?.column === column ? order.value.sign : undefined;
  const turn = () => {
    order.value = sign === -1 ? undefined : { column, sign: sign ? -1 : 1 };
  };
  return (
    <th scope="col" aria-sort={sign && (sign > 0 ? "ascending" : "descending")}>
      <button type="button" aria-label={`Sort by ${column.label.toLowerCase()}`} onClick={turn}>
        {sign && (sign > 0 ? <ChevronUp /> : <ChevronDown />)}
        {column.label}
      </button>
    </th>
  );
}

function Share({ count, total }: { count: number; total: number }) {
  return (
    <td class="share" title={`${count} of ${total} players`} style={{ "--share": count / total }}>
      {percent(count, total)}
    </td>
  );
}
