import { marks } from "../view/painter";
import { marked } from "./state";

/** Rings around the open finding's places. They are flat on the screen, so no wall hides them. */
export function Spots() {
  const spots = marks.value.spots.flatMap(([place, at, ring]) => {
    const finding = marked.value[place];
    return finding ? [{ finding, at, ring }] : [];
  });
  const [first] = spots;
  if (!first) return null;
  // Below the ring, since an entity's icon stands above it.
  const bottom = Math.max(first.at[1], ...first.ring.map(([, y]) => y));
  return (
    <div class="spots" data-severity={first.finding.severity}>
      <svg class="rings" aria-hidden="true">
        {spots.map(({ ring }, place) => (
          <g key={place}>
            <polygon class="halo" points={ring.join(" ")} />
            <polygon points={ring.join(" ")} />
          </g>
        ))}
      </svg>
      {marked.value.length === 1 && (
        <span class="mark-label" style={{ left: `${first.at[0]}px`, top: `${bottom + 18}px` }}>
          {first.finding.title}
        </span>
      )}
    </div>
  );
}
