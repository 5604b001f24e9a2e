import { useSignal } from "@preact/signals";
import type { Summary } from "../../generated/outputs.js";
import { send } from "../state/editor";
import { level } from "../state/level";
import { EntityIcon, typeLabel } from "../ui/EntityIcon";
import { percent } from "./format";

/** Thousands of rows would slow the page while results stream in. */
const FIRST_ROWS = 100;

const select = (id: string) => send({ type: "select", things: [{ kind: "entity", id }] });
const frame = () => send({ type: "action", action: "frame" });

export function EntityTable({ summary }: { summary: Summary }) {
  const showsAll = useSignal(false);
  if (summary.entities.length === 0) {
    return <p class="note">This level has no entities and no exit, so players only explore.</p>;
  }
  const colors = new Map(level.value.types);
  const rows = showsAll.value ? summary.entities : summary.entities.slice(0, FIRST_ROWS);
  const showAll = () => {
    showsAll.value = true;
  };
  return (
    <>
      <table class="entities">
        <thead>
          <tr>
            <th scope="col">Entity</th>
            <th scope="col">Seen</th>
            <th scope="col">Visited</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ id, name, type, reachable, seen, visited }) => (
            <tr key={id} onClick={() => select(id)} onDblClick={frame}>
              <th scope="row" title={`${name || id}: ${typeLabel(type)}`}>
                {/* biome-ignore lint/a11y/useSemanticElements: it leads to a place in the level, which has no URL */}
                <button type="button" role="link" class="clipped">
                  <EntityIcon type={type} color={colors.get(type)} size={18} /> {name || id}
                </button>
              </th>
              <Share count={seen} total={summary.agents} />
              {reachable ? (
                <Share count={visited} total={summary.agents} />
              ) : (
                <td class="unreachable">Unreachable</td>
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

function Share({ count, total }: { count: number; total: number }) {
  return (
    <td class="share" title={`${count} of ${total} players`} style={{ "--share": count / total }}>
      {percent(count, total)}
    </td>
  );
}
