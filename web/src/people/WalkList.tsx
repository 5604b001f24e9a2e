import { useSignal } from "@preact/signals";
import { Check, Pencil, X } from "lucide-preact";
import type { PersonFigures } from "../../generated/outputs.js";
import { duration } from "../panel/format";
import { IconButton } from "../ui/IconButton";
import { TextField } from "../ui/TextField";
import { countWalks, figures, hideExactly, OWN_NAME, removeWithOffer, renameWalk, singledOut } from "./state";

/** A longer list gets a search box, and is folded at first. */
const FEW = 6;
const MOST_ROWS = 100;

/** A number matches only itself, so that "maze 1" leaves out maze 12. */
function matches(name: string, query: string) {
  const [own, wanted] = [name, query].map(
    (text) =>
      ` ${text
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, " ")
        .trim()}`,
  ) as [string, string];
  return `${own} `.includes(/ \d+$/.test(wanted) ? `${wanted} ` : wanted);
}

export function WalkList() {
  const query = useSignal("");
  const { walks } = figures.value;
  const startsOpen = useSignal(walks.length <= FEW);
  const found = walks.length > FEW ? walks.filter(({ name }) => matches(name, query.value)) : walks;
  const names = new Set(found.map(({ name }) => name));
  const isAll = found.length === walks.length;
  const hide = (isHidden: (walk: PersonFigures) => boolean) =>
    hideExactly(walks.filter(isHidden).map(({ name }) => name));
  return (
    <details open={startsOpen.peek()}>
      <summary>{countWalks(walks.length)}</summary>
      {walks.length > FEW && (
        <input
          type="search"
          aria-label="Find walks"
          placeholder="Find by name"
          value={query.value}
          onInput={({ currentTarget }) => (query.value = currentTarget.value)}
        />
      )}
      {walks.length > 1 && found.length > 0 && (
        <p class="walks-all">
          <button type="button" onClick={() => hide(({ name }) => !names.has(name))}>
            {isAll ? "Show all" : `Show only these ${found.length}`}
          </button>
          <button type="button" onClick={() => hide(({ name, hidden }) => hidden || names.has(name))}>
            {isAll ? "Hide all" : "Hide"}
          </button>
          <button type="button" onClick={() => removeWithOffer([...names])}>
            {isAll ? "Remove all" : "Remove"}
          </button>
        </p>
      )}
      <ul class="walks" aria-label="Walks">
        {found.slice(0, MOST_ROWS).map((walk) => (
          <WalkRow
            key={walk.name}
            walk={walk}
            onToggle={() => hide((other) => other.hidden !== (other === walk))}
          />
        ))}
      </ul>
      {found.length > MOST_ROWS && (
        <p class="quiet">And {found.length - MOST_ROWS} more. Find them by name.</p>
      )}
      {found.length === 0 && <p class="quiet">No walk has that name.</p>}
    </details>
  );
}

function WalkRow({ walk, onToggle }: { walk: PersonFigures; onToggle(): void }) {
  const { name, hidden, seconds, metres, visits, outcome } = walk;
  const isRenaming = useSignal(false);
  const point = () => (singledOut.value = name);
  const leave = () => (singledOut.value = undefined);
  return (
    <li onPointerEnter={point} onPointerLeave={leave} onFocusIn={point} onFocusOut={leave}>
      <label class="grow" title={name}>
        <input type="checkbox" checked={!hidden} onChange={onToggle} />
        <span class="grow">
          <span class="clipped">{name}</span>
          <small class="quiet">
            {duration(seconds)} · {metres.toFixed(0)} m · {visits} visited{" "}
            {outcome === "finished" && <Check role="img" aria-hidden={false} aria-label="Finished" />}
          </small>
        </span>
      </label>
      <IconButton
        icon={Pencil}
        label={`Rename ${name}`}
        onClick={() => (isRenaming.value = !isRenaming.value)}
      />
      <IconButton icon={X} label={`Remove ${name}`} onClick={() => removeWithOffer([name])} />
      {isRenaming.value && (
        <TextField
          label={name === OWN_NAME ? "Name it, and your next walk will not replace it" : "Name"}
          class="walk-name"
          value={name}
          onCommit={(to) => renameWalk(name, to)}
        />
      )}
    </li>
  );
}
