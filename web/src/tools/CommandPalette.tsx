import { useSignal } from "@preact/signals";
import { Search } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { actions, type ShellAction } from "../state/actions";
import { send, setup } from "../state/editor";
import { typeLabel } from "../ui/EntityIcon";
import { ActionLine } from "./Menu";
import { isPaletteOpen } from "./menus";

export function CommandPalette() {
  return isPaletteOpen.value ? <Finder /> : null;
}

/** Those that hold every word: first the usable, and of those first the ones whose label matches. */
function matching(query: string) {
  const placing = setup.value.types.map(
    ({ name }): ShellAction => ({
      id: `place ${name}`,
      label: `Place: ${typeLabel(name)}`,
      group: "markup",
      tooltip: name,
      run: () => send({ type: "choose_type", name }),
    }),
  );
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const holds = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  const rank = ({ label, isDisabled }: ShellAction) =>
    (isDisabled?.() ? 3 : 0) + (label.toLowerCase().startsWith(words.join(" ")) ? 0 : holds(label) ? 1 : 2);
  return [...actions.value, ...placing]
    .filter(({ id, label, tooltip }) => id !== "palette" && holds(`${label} ${tooltip}`))
    .sort((a, b) => rank(a) - rank(b));
}

function Finder() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [query, active] = [useSignal(""), useSignal(0)];
  const found = matching(query.value);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    dialog.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  });

  const close = () => {
    dialog.current?.close();
    isPaletteOpen.value = false;
  };
  const choose = (action?: ShellAction) => {
    if (!action || action.isDisabled?.()) return;
    close();
    action.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: found.length - 1 }[event.key];
    if (event.key === "Enter") choose(found[active.value]);
    else if (event.key === "Escape") close();
    else if (step !== undefined) active.value = (active.value + step) % Math.max(1, found.length);
    else return;
    event.preventDefault();
  };
  const onInput = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    query.value = currentTarget.value;
    active.value = 0;
  };

  return (
    <dialog
      ref={dialog}
      class="island command-palette"
      aria-label="Commands"
      onCancel={close}
      onKeyDown={onKeyDown}
      onClick={(event) => event.target === dialog.current && close()}
    >
      <label>
        <Search />
        <input
          type="text"
          role="combobox"
          aria-label="Find a command"
          aria-expanded="true"
          aria-controls="commands"
          aria-activedescendant={found.length > 0 ? `command-${active.value}` : undefined}
          placeholder="Find a tool or a command"
          autocomplete="off"
          value={query.value}
          onInput={onInput}
        />
      </label>
      <div id="commands" role="listbox" aria-label="Commands">
        {found.map((action, index) => (
          <button
            key={action.id}
            id={`command-${index}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={index === active.value}
            disabled={action.isDisabled?.()}
            onClick={() => choose(action)}
          >
            <ActionLine action={action}>
              <small>{action.tooltip}</small>
            </ActionLine>
          </button>
        ))}
      </div>
      {found.length === 0 && <p>No command has those words.</p>}
    </dialog>
  );
}
