/** The marks for an entity's place in a player's mind. Each has a shape of its own. */
import { Check, Crosshair, Eye, Hourglass, type LucideIcon, Pin, X } from "lucide-preact";
import type { Standing } from "../../generated/outputs.js";

export const STANDINGS: Record<Standing, [label: string, glyph: LucideIcon, meaning: string]> = {
  targeted: ["Targeted", Crosshair, "The player is going there"],
  visible: ["Visible", Eye, "It is in view now"],
  short_term: ["Short-term", Hourglass, "Glimpsed, and easily pushed out by something newer"],
  long_term: ["Long-term", Pin, "Seen long or often, or once the target, so only time wears it away"],
  forgotten: ["Forgotten", X, "Seen once, and no longer remembered"],
  visited: ["Visited", Check, "The player has been there"],
};

export function Badge({ standing }: { standing: Standing }) {
  const [, Glyph] = STANDINGS[standing];
  return (
    <span class="standing" data-standing={standing}>
      <Glyph />
    </span>
  );
}
