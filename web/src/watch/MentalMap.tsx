import { useSignal } from "@preact/signals";
import { Maximize2, Minimize2 } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { studio } from "../engine";
import { setup } from "../state/editor";
import { tip } from "../tools/Tooltip";
import { colorOf } from "../ui/OwnIcon";
import { Toggle } from "../ui/Toggle";
import { framesDrawn } from "../view/painter";
import { snapshot } from "./state";

const KEY = [
  ["Seen", "Floor that the player has seen from afar"],
  ["Explored", "Floor seen from near enough to know what is there"],
  ["Walked", "Floor that the player has stood on"],
  ["Obstacle", "A wall or a ledge beside known floor"],
] as const;
const CHARTED = ["Charted", "Floor that the player knows only from the level's map"] as const;

function readMap() {
  const map = studio.mentalMap();
  if (!map) return undefined;
  const { left, top, side, width, upright, pixels } = map;
  map.free();
  const image = new ImageData(new Uint8ClampedArray(pixels), width);
  const flat = ([x, y, z]: number[]) => [x, upright ? -(y ?? 0) : z];
  return { image, flat, box: [left, top, image.width * side, image.height * side] as const };
}

/** The layout as the player knows it, with the things that it remembers where it thinks they are. */
export function MentalMap({ showsLegend }: { showsLegend: boolean }) {
  const [ref, isLarge] = [useRef<HTMLCanvasElement>(null), useSignal(false)];
  const now = snapshot.value;
  const map = useMemo(readMap, [now]);
  useLayoutEffect(() => {
    if (map) ref.current?.getContext("2d", { willReadFrequently: true })?.putImageData(map.image, 0, 0);
  }, [map]);
  if (!now || !map) return null;
  const unit = Math.max(map.box[2], map.box[3]) / (isLarge.value ? 90 : 55);
  const remembered = now.known.filter(({ standing }) => standing !== "visited" && standing !== "forgotten");
  return (
    <figure class="inset mental-map" data-large={isLarge.value}>
      <div
        role="img"
        aria-label={`The floor that the player knows, and ${remembered.length} things that it remembers`}
      >
        <canvas ref={ref} width={map.image.width} height={map.image.height} />
        <svg viewBox={map.box.join(" ")} stroke-width={unit / 3} aria-hidden="true">
          {remembered.map(({ entity, kind, at, ghost, standing }) => {
            const [cx, cy] = map.flat(ghost ?? at);
            const r = unit * (standing === "targeted" ? 1.5 : 1);
            return <circle key={entity} {...{ cx, cy, r }} fill={colorOf(kind, entity)} />;
          })}
          <Arrow flat={map.flat} unit={unit} />
        </svg>
      </div>
      <figcaption>Its map</figcaption>
      <Toggle state={isLarge} title="Larger map" iconOnly>
        {isLarge.value ? <Minimize2 /> : <Maximize2 />}
      </Toggle>
      {showsLegend && (
        <ul aria-label="Map colours">
          {(setup.value.player.has_map ? [CHARTED, ...KEY] : KEY).map(([label, meaning]) => (
            <li key={label} class={label.toLowerCase()} {...tip(label, meaning)}>
              {label}
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}

function Arrow({ flat, unit }: { flat(point: number[]): unknown[]; unit: number }) {
  void framesDrawn.value;
  const pose = studio.watchedPose();
  if (!pose) return null;
  const transform = `translate(${flat(pose).join(" ")}) rotate(${-pose[3]}) scale(${unit})`;
  return <path d="M0 2.6 1.7-1.7 0-.8-1.7-1.7z" stroke-width={0.4} transform={transform} />;
}
