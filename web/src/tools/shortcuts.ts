import type { ShellAction } from "../state/actions";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);
const ARROWS: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓" };

/** An action's first shortcut, as this keyboard labels it. */
export function shortcutText({ shortcuts = [] }: ShellAction) {
  const text = (shortcuts[0] ?? "").replace(/\b(Left|Right|Up|Down)$/, (name) => ARROWS[name] ?? name);
  return IS_APPLE ? text.replace("Ctrl+", "⌘").replace("Shift+", "⇧") : text;
}
