/** What is pinned to points of the level: entities' marks, their ghosts, candidates' ranks and the thought. */
import type { Decision, Known, Snapshot } from "../../generated/outputs.js";
import { studio } from "../engine";
import { setup } from "../state/editor";
import { OwnIcon } from "../ui/OwnIcon";
import { framesDrawn } from "../view/painter";
import { Badge } from "./standings";
import { eyeViewFills, inset, showMarks, showThought, showWhy, snapshot } from "./state";

type Pixel = [x: number, y: number];

/** More would bury the level, and slow the page. */
const MOST_MARKS = 150;
const MOST_RANKS = 6;
/** Pixels between one rank and the next, at the least. */
const RANK_GAP = 26;
/** Metres from an entity's top to its icon, as the view has it. */
const ICON_CLEARANCE = 0.7;

const placed = ([x, y]: Pixel) => ({ "--x": `${x}px`, "--y": `${y}px` });

function pixelOf([x, y, z]: [number, number, number], rise: number) {
  const [across, down] = studio.watchedPixel(x, y, z, rise) ?? [];
  if (across === undefined || down === undefined) return undefined;
  const [left, top, width, height] = inset.value ?? [0, 0, 0, 0];
  const isInInset = across > left && across < left + width && down > top && down < top + height;
  return isInInset ? undefined : ([across, down] satisfies Pixel);
}

export function MindMarks() {
  void framesDrawn.value;
  const now = snapshot.value;
  if (!now) return null;
  return (
    <>
      <div aria-hidden="true">
        {showMarks.value && <EntityMarks known={now.known} />}
        {showWhy.value && now.decision && <Ranks {...now.decision} />}
      </div>
      {showThought.value && <Bubble {...now} />}
    </>
  );
}

function EntityMarks({ known }: { known: Known[] }) {
  void framesDrawn.value;
  const isPast = ({ standing }: Known) => Number(standing === "visited" || standing === "forgotten");
  const inView = known.flatMap((one) => {
    const pixel = pixelOf(one.at, one.height + ICON_CLEARANCE);
    const isHidden = eyeViewFills.value && !one.in_view && one.standing !== "targeted";
    return pixel && !isHidden ? [{ ...one, pixel }] : [];
  });
  const shown = inView.sort((a, b) => isPast(a) - isPast(b)).slice(0, MOST_MARKS);
  return (
    <>
      {shown.map(({ entity, kind, ghost }) => {
        const pixel = ghost && pixelOf(ghost, 0.2);
        return (
          pixel && (
            <span key={`ghost ${entity}`} class="pinned ghost" style={placed(pixel)}>
              <OwnIcon type={kind} entity={entity} size={18} />
            </span>
          )
        );
      })}
      {shown.map(({ entity, kind, standing, pixel }) => (
        <span key={entity} class="pinned known" data-standing={standing} style={placed(pixel)}>
          <OwnIcon type={kind} entity={entity} size={28} />
          <Badge standing={standing} />
        </span>
      ))}
    </>
  );
}

/** Numbers the chosen candidate and the best others, as the Why panel does. */
function Ranks({ candidates }: Decision) {
  void framesDrawn.value;
  const ranked = candidates.map((candidate, place) => ({ ...candidate, rank: place + 1 }));
  const shown: { rank: number; is_chosen: boolean; pixel: Pixel }[] = [];
  for (const { at, rank, is_chosen } of ranked.sort((a, b) => Number(b.is_chosen) - Number(a.is_chosen))) {
    if (shown.length === MOST_RANKS) break;
    const pixel = pixelOf(at, 0.2);
    const isNear = (other: Pixel) => pixel && Math.hypot(other[0] - pixel[0], other[1] - pixel[1]) < RANK_GAP;
    if (pixel && !shown.some((other) => isNear(other.pixel))) shown.push({ rank, is_chosen, pixel });
  }
  return (
    <>
      {shown.map(({ rank, is_chosen, pixel }) => (
        <span key={rank} class="pinned rank" data-chosen={is_chosen} style={placed(pixel)}>
          {rank}
        </span>
      ))}
    </>
  );
}

/** Pixels that a bubble above a player needs to stay clear of the toolbar. */
const HEADROOM = 190;

function Bubble({ thought, decision }: Snapshot) {
  void framesDrawn.value;
  const [x, y, z] = studio.watchedPose() ?? [0, 0, 0];
  const [head, feet] = [setup.value.player.height, 0].map((rise) => pixelOf([x, y, z], rise));
  const isPinned = !eyeViewFills.value && head !== undefined && feet !== undefined;
  // It keeps to the side that the player is leaving, so as not to hide what it speaks of.
  const goal = decision?.candidates.find((candidate) => candidate.is_chosen);
  const [wayX, wayZ] = goal?.way ?? [0, 0];
  const ahead = pixelOf([x + wayX, y, z + wayZ], 0);
  const isHeadingUp = feet && ahead && feet[1] - ahead[1] > 0.4 * Math.abs(ahead[0] - feet[0]);
  const isBelow = isPinned && (isHeadingUp || head[1] < HEADROOM);
  return (
    <p
      class="thought"
      data-side={isPinned ? (isBelow ? "below" : "above") : "apart"}
      style={isPinned ? placed(isBelow ? feet : head) : undefined}
    >
      <b>{thought.headline}</b> {thought.detail}
    </p>
  );
}
