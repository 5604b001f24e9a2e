import { Check } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ShellAction } from "../state/actions";
import { focusView } from "../view/keys";
import { menu, type OpenMenu, type Section } from "./menus";
import { shortcutText } from "./shortcuts";

/** Pixels between a menu and the window's edge or its button. */
const GAP = 8;

export function OpenedMenu() {
  return menu.value ? <Menu key={menu.value} {...menu.value} /> : null;
}

function Menu({ label, sections, x, y, opener, inColumns }: OpenMenu) {
  const ref = useRef<HTMLDivElement>(null);
  const close = (byKeys: boolean) => {
    menu.value = undefined;
    if (byKeys && opener) opener.focus();
    else focusView();
  };

  useLayoutEffect(() => {
    const element = ref.current as HTMLDivElement;
    element.style.left = `${Math.max(GAP, Math.min(x, innerWidth - element.offsetWidth - GAP))}px`;
    element.style.top = `${Math.max(GAP, Math.min(y, innerHeight - element.offsetHeight - GAP))}px`;
    element.focus();
    const onPress = (event: PointerEvent) => {
      const target = event.target as Node;
      if (element.contains(target) || opener?.contains(target)) return;
      // A click that only dismisses the menu must not draw or deselect.
      if (target instanceof HTMLCanvasElement && event.button === 0) event.stopPropagation();
      close(false);
    };
    addEventListener("pointerdown", onPress, true);
    return () => removeEventListener("pointerdown", onPress, true);
  }, []);

  const onKeyDown = (event: KeyboardEvent) => {
    const items = [...(ref.current as HTMLDivElement).querySelectorAll<HTMLElement>("button:enabled")];
    const at = items.indexOf(document.activeElement as HTMLElement);
    const begins = (item: HTMLElement) => item.textContent?.toLowerCase().startsWith(event.key.toLowerCase());
    const moves: Record<string, number> = {
      ArrowDown: at + 1,
      ArrowUp: Math.max(at, 0) - 1,
      Home: 0,
      End: -1,
    };
    const move = moves[event.key];
    if (event.key === "Escape" || event.key === "Tab") close(true);
    else if (move !== undefined) items.at(move % items.length)?.focus();
    else if (/^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey)
      [...items.slice(at + 1), ...items].find(begins)?.focus();
    else return;
    event.preventDefault();
  };
  const choose = (action: ShellAction, event: MouseEvent) => {
    close(event.detail === 0);
    action.run();
  };

  return (
    <div
      ref={ref}
      class={inColumns ? "island menu in-columns" : "island menu"}
      role="menu"
      aria-label={label}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div>
        {sections
          .filter((section) => section.actions.length > 0)
          .map(({ title, actions }) => (
            // biome-ignore lint/a11y/useSemanticElements: a menu's groups are no form's
            <div key={actions[0]?.id} role="group" aria-label={title}>
              {title && <p aria-hidden="true">{title}</p>}
              {actions.map((action) => (
                <Item key={action.id} action={action} onClick={(event) => choose(action, event)} />
              ))}
            </div>
          ))}
      </div>
    </div>
  );
}

function Item({ action, onClick }: { action: ShellAction; onClick(event: MouseEvent): void }) {
  const isChecked = action.isChecked?.();
  const role =
    isChecked === undefined
      ? { role: "menuitem" as const }
      : { role: "menuitemcheckbox" as const, "aria-checked": isChecked };
  return (
    <button
      type="button"
      {...role}
      tabIndex={-1}
      title={action.tooltip}
      disabled={action.isDisabled?.()}
      onClick={onClick}
    >
      <ActionLine action={action} />
    </button>
  );
}

/** An action as menus and the palette list it. */
export function ActionLine({ action, children }: { action: ShellAction; children?: ComponentChildren }) {
  const Icon = action.isChecked?.() ? Check : action.icon;
  return (
    <>
      {Icon ? <Icon /> : <span class="lucide" />}
      <span>{action.label}</span>
      {children}
      <span class="shortcut" aria-hidden="true">
        {shortcutText(action)}
      </span>
    </>
  );
}

interface ButtonProps {
  label: string;
  sections(): Section[];
  class: string;
  children: ComponentChildren;
}

export function MenuButton({ label, sections, class: className, children }: ButtonProps) {
  const isOpen = menu.value?.label === label;
  const toggle = ({ currentTarget: opener }: { currentTarget: HTMLElement }) => {
    const { left, bottom } = opener.getBoundingClientRect();
    const opened = { label, sections: sections(), x: left, y: bottom + GAP, opener, inColumns: true };
    menu.value = isOpen ? undefined : opened;
  };
  return (
    <button
      type="button"
      class={className}
      aria-label={label}
      aria-haspopup="menu"
      aria-expanded={isOpen}
      onClick={toggle}
    >
      {children}
    </button>
  );
}
