/** A link to the level at hand, as it is seen just now. */
import type { LinkView, MadeLink, Purpose } from "../../generated/outputs.js";
import { studio } from "../engine";
import { seconds, timeline } from "../state/clock";
import { isRefusal } from "../state/editor";
import { watched } from "../watch/state";

/** Nothing, if the level is too big for a link. */
export function makeLink(base: string, purpose: Purpose, results: boolean): MadeLink | undefined {
  const moment = timeline.peek() && Number(seconds.peek().toFixed(1));
  const view: LinkView = { player: watched.peek(), moment };
  try {
    return studio.makeLink(JSON.stringify({ base, purpose, results, view }));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return undefined;
  }
}

/** HTML that shows a link inside another page. */
export function embedding(url: string, title: string) {
  const quoted = (text: string) => `"${text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`;
  return `<iframe src=${quoted(url)} title=${quoted(title)} width="800" height="500" style="max-width: 100%; border: 0" allowfullscreen></iframe>`;
}
