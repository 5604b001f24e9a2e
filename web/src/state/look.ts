/** What the view shows. */
import { effect, signal } from "@preact/signals";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

export const dark = signal(systemDark.matches);
export const showHeat = signal(true);
export const showPaths = signal(false);
export const showWalkable = signal(false);
export const showPlayers = signal(true);

systemDark.addEventListener("change", ({ matches }) => {
  dark.value = matches;
});
effect(() => {
  document.documentElement.dataset.theme = dark.value ? "dark" : "light";
});
