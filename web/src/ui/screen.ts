/** The kind of screen that the page is on. */
import { signal } from "@preact/signals";

function matches(query: string) {
  const list = matchMedia(query);
  const isMatch = signal(list.matches);
  list.addEventListener("change", () => {
    isMatch.value = list.matches;
  });
  return isMatch;
}

/** A card over so narrow a view would hide the level, so cards go below it. */
export const isNarrow = matches("(width < 600px)");
export const isTouch = matches("(pointer: coarse)");
