import { signal, useSignal } from "@preact/signals";
import { Download, FolderInput, Undo2 } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { pick } from "../import/picking";
import { SelectField } from "../ui/choices";
import { IconButton } from "../ui/IconButton";
import { Curves } from "./Curves";
import { leaveDesk } from "./desk";
import { Live } from "./Live";
import { RuleTable } from "./RuleTable";
import {
  arrive,
  attachTo,
  detachFrom,
  downloadRules,
  earlier,
  loadFiles,
  loadFromNpc,
  loadSample,
  message,
  npcs,
  type Sheet,
  sheet,
  takeBack,
} from "./state";
import "./moods.css";

const PAGES = { Rules: RuleTable, "Try it": Live, Curves };
const page = signal<keyof typeof PAGES>("Try it");

/** Or the page would take the files for a level. */
function onDrag(event: DragEvent) {
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") void loadFiles([...(event.dataTransfer?.files ?? [])]);
}

export function Moods() {
  useEffect(() => {
    void arrive();
    return leaveDesk;
  }, []);
  const [now, said, Page] = [sheet.value, message.value, PAGES[page.value]];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: dropping is a short cut for the button that loads
    <div class="moods" onDrop={onDrag} onDragOver={onDrag}>
      <div class="moods-bar">
        <div class="pages">
          {(Object.keys(PAGES) as (keyof typeof PAGES)[]).map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={page.value === name}
              onClick={() => (page.value = name)}
            >
              {name}
            </button>
          ))}
        </div>
        <span class="grow clipped quiet">
          {now?.fileName}
          {now?.isUnsaved && ", changed"}
        </span>
        <IconButton icon={Undo2} label="Take back" disabled={earlier.value.length === 0} onClick={takeBack} />
        <button type="button" onClick={loadSample}>
          Sample
        </button>
        <button
          type="button"
          class="outlined"
          title="A Puppitor rule file, an affect vector or a key map"
          onClick={() => pick((files) => loadFiles(files.map(({ file }) => file)))}
        >
          <FolderInput /> Load…
        </button>
        <button type="button" class="outlined" disabled={!now} onClick={downloadRules}>
          <Download /> Download rules
        </button>
      </div>
      <div role="alert">
        <p class="refusal">{said?.refusals.join("\n")}</p>
        <p class="quiet">{said?.notes?.join("\n")}</p>
      </div>
      <div key={page.value} class="moods-page">
        {now && <Page {...now} />}
      </div>
      {now && <Attachment {...now} />}
    </div>
  );
}

function Attachment({ npc: attached }: Sheet) {
  const chosen = useSignal<string>();
  const all = npcs.value;
  const npc = all.find(({ id }) => id === (chosen.value ?? attached)) ?? all[0];
  if (!npc)
    return (
      <p class="attachment quiet">
        To keep these rules in the level, place a Character entity and attach them to it.
      </p>
    );
  const isAttached = npc.id === attached;
  const button = (label: string, run: (id: string) => unknown) => (
    <button key={label} type="button" class="outlined" onClick={() => run(npc.id)}>
      {label}
    </button>
  );
  return (
    <div class="attachment">
      <SelectField
        label="NPC"
        value={npc.id}
        choices={all.map(({ id, label }) => ({ value: id, label }))}
        onCommit={(id) => (chosen.value = id)}
      />
      {!isAttached && button(npc.moods ? "Replace its rules" : "Attach these rules", attachTo)}
      {!isAttached && npc.moods && button("Edit its rules", loadFromNpc)}
      {npc.moods && button("Detach", detachFrom)}
      {isAttached && <span class="quiet">It has these rules. Your changes are kept in the level.</span>}
    </div>
  );
}
