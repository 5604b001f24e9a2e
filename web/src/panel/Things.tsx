import { useSignal, useSignalEffect } from "@preact/signals";
import { Box, EyeOff, Image, Lock, type LucideIcon, Pyramid, StickyNote } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Listing, Row, Thing } from "../../generated/outputs.js";
import { listThings, panel, send } from "../state/editor";
import { START } from "../ui/EntityIcon";
import { OwnIcon } from "../ui/OwnIcon";

/** Rows come a page at a time as the list scrolls, so that thousands of blocks cost nothing until then. */
const PAGE = 100;
/** Milliseconds of rest in the view before the list is read again. */
const REST = 60;
const ICONS: Partial<Record<Thing["kind"], LucideIcon>> = { mesh: Pyramid, note: StickyNote, sketch: Image };

export function Things() {
  const query = useSignal("");
  const limit = useSignal(PAGE);
  const listing = useSignal<Listing>({ rows: [], total: 0 });
  /** The one row that Tab stops at. The arrow keys reach the rest. */
  const stop = useSignal(0);
  const list = useRef<HTMLUListElement>(null);

  const read = () => {
    listing.value = listThings(query.value, limit.value);
  };
  useLayoutEffect(read, [query.value, limit.value]);
  useSignalEffect(() => {
    if (panel.value.pending) return;
    const timer = setTimeout(read, REST);
    return () => clearTimeout(timer);
  });

  const { rows, total } = listing.value;
  const search = (text: string) => {
    [query.value, limit.value, stop.value] = [text, PAGE, 0];
    list.current?.scrollTo(0, 0);
  };
  const select = (things: Thing[], toggle = false) => {
    send({ type: "select", things, toggle });
    read();
  };
  const onScroll = ({
    currentTarget: { scrollTop, scrollHeight, clientHeight },
  }: {
    currentTarget: Element;
  }) => {
    if (scrollTop + 2 * clientHeight > scrollHeight && rows.length < total) limit.value = rows.length + PAGE;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const from = event.target instanceof HTMLInputElement ? -1 : stop.value;
    const place = { ArrowDown: from + 1, ArrowUp: from - 1 }[event.key];
    if (place === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    list.current?.children[place]?.querySelector("button")?.focus();
  };
  const pick = (event: MouseEvent, place: number) => {
    const anchor = rows.findIndex((row) => row.selected);
    const from = event.shiftKey && anchor >= 0 ? anchor : place;
    const picked = rows.slice(Math.min(from, place), Math.max(from, place) + 1);
    select(
      picked.map((row) => row.thing),
      event.ctrlKey || event.metaKey,
    );
  };

  return (
    <div class="things">
      <input
        type="search"
        aria-label="Search things"
        placeholder="Name, kind, “hidden” or “locked”"
        value={query.value}
        onInput={({ currentTarget }) => search(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="things-count">
        <span class="quiet grow">{total === 1 ? "1 thing" : `${total} things`}</span>
        {query.value.trim() && total > 0 && (
          <button
            type="button"
            onClick={() => select(listThings(query.value, total).rows.map((row) => row.thing))}
          >
            Select these
          </button>
        )}
        <button
          type="button"
          title="Fill the view with the selection. A double click does it too."
          disabled={!rows.some((row) => row.selected)}
          onClick={frame}
        >
          Frame
        </button>
      </div>
      <ul ref={list} aria-label="Things in the level" onScroll={onScroll} onKeyDown={onKeyDown}>
        {rows.map((row, place) => (
          <ThingRow
            key={JSON.stringify(row.thing)}
            row={row}
            isStop={place === Math.min(stop.value, rows.length - 1)}
            onPick={(event) => pick(event, place)}
            onFocus={() => {
              stop.value = place;
            }}
          />
        ))}
      </ul>
    </div>
  );
}

function frame() {
  send({ type: "action", action: "frame" });
}

interface RowProps {
  row: Row;
  isStop: boolean;
  onPick(event: MouseEvent): void;
  onFocus(): void;
}

function ThingRow({ row, isStop, onPick, onFocus }: RowProps) {
  const tabIndex = isStop ? 0 : -1;
  const release = (property: "hidden" | "locked", verb: string, Icon: LucideIcon) => {
    const onClick = ({ currentTarget }: { currentTarget: Element }) => {
      currentTarget.parentElement?.querySelector("button")?.focus();
      send({ type: "select", things: [row.thing] });
      send({ type: "set", property, value: false });
    };
    const label = `${verb} ${row.label}`;
    return (
      row[property] && (
        <button type="button" class="icon small" aria-label={label} title={label} {...{ tabIndex, onClick }}>
          <Icon />
        </button>
      )
    );
  };
  return (
    <li onFocusIn={onFocus}>
      <button
        type="button"
        class="grow thing"
        aria-pressed={row.selected}
        tabIndex={tabIndex}
        onClick={onPick}
        onDblClick={frame}
      >
        <ThingIcon row={row} />
        <span class={row.hidden ? "clipped grow quiet" : "clipped grow"}>{row.label}</span>{" "}
        {row.kind !== row.label && <span class="clipped quiet kind">{row.kind}</span>}
      </button>
      {release("hidden", "Unhide", EyeOff)}
      {release("locked", "Unlock", Lock)}
    </li>
  );
}

function ThingIcon({ row }: { row: Row }) {
  const type = row.thing.kind === "start" ? START : row.entity_type;
  if (type === null) {
    const Icon = ICONS[row.thing.kind] ?? Box;
    return <Icon class="quiet" />;
  }
  return <OwnIcon type={type} entity={row.thing.kind === "entity" ? row.thing.id : null} size={16} />;
}
