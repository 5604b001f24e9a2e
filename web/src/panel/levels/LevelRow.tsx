import { useSignal } from "@preact/signals";
import { Copy, Download, History, Pencil, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isBehind, session } from "../../state/autosave";
import { deleteEntry, downloadEntry, duplicateEntry, openEntry, renameEntry } from "../../state/library";
import type { Entry } from "../../store/records";
import { drafts, fault } from "../../store/shelf";
import { IconButton } from "../../ui/IconButton";
import { TextField } from "../../ui/TextField";
import { moment } from "../format";

interface Props {
  entry: Entry;
  onLeave(): void;
  onVersions(): void;
}

export function LevelRow({ entry, onLeave, onVersions }: Props) {
  const isRenaming = useSignal(false);
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    const input = row.current?.querySelector("input");
    input?.focus();
    input?.select();
  }, [isRenaming.value]);

  const isAtHand = entry.id === session.value.id;
  const isUnstored = !!fault.value && drafts.value.some(({ id }) => id === entry.id);
  const facts = [
    moment(entry.versions[0].time),
    isAtHand && "on screen",
    entry.forked && "copy from another tab",
  ];
  const open = () => {
    onLeave();
    if (!isAtHand || isBehind.value) void openEntry(entry);
  };
  const setRenaming = (value: boolean) => {
    isRenaming.value = value;
  };
  const rename = (name: string) => {
    if (!name.trim()) throw new Error("cannot be empty");
    void renameEntry(entry, name.trim());
    row.current?.querySelector("button")?.focus();
  };
  return (
    <li ref={row} class={isAtHand ? "current" : undefined}>
      {isRenaming.value ? (
        <div class="grow" onFocusOut={() => setRenaming(false)}>
          <TextField label="New name" hidesLabel value={entry.name} onCommit={rename} />
        </div>
      ) : (
        <button type="button" class="grow level" onClick={open}>
          <b class="clipped">{entry.name}</b>{" "}
          <span class="quiet clipped">
            {facts.filter(Boolean).join(" · ")} {isUnstored && <span class="danger">· not stored</span>}
          </span>
        </button>
      )}
      <IconButton icon={Pencil} label="Rename" onClick={() => setRenaming(true)} />
      <IconButton icon={Copy} label="Duplicate" onClick={() => duplicateEntry(entry)} />
      <IconButton icon={History} label="Earlier versions" onClick={onVersions} />
      <IconButton icon={Download} label="Download" onClick={() => downloadEntry(entry)} />
      <IconButton icon={Trash2} label="Delete" disabled={isUnstored} onClick={() => deleteEntry(entry)} />
    </li>
  );
}
