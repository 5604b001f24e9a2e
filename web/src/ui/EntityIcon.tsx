/** The icon of each entity type. The view and the lists both draw these. */
import {
  Circle,
  Crosshair,
  Egg,
  Eye,
  Flag,
  Footprints,
  Gem,
  Heart,
  KeyRound,
  type LucideIcon,
  Orbit,
  Package,
  Shapes,
  Skull,
  Star,
  TriangleAlert,
  User,
} from "lucide-preact";
import { setup } from "../state/editor";

/** The start is drawn like an entity type that has no name. */
export const START = "";

interface Style {
  Glyph: LucideIcon;
  color: string;
}

const STYLES = new Map<string, Style>([
  [START, { Glyph: Footprints, color: "#1d63d8" }],
  ["optional_goal", { Glyph: Star, color: "#0f8577" }],
  ["mandatory_goal", { Glyph: KeyRound, color: "#16813d" }],
  ["final_goal", { Glyph: Flag, color: "#16813d" }],
  ["collectible", { Glyph: Gem, color: "#0b7fab" }],
  ["self_preservation", { Glyph: Heart, color: "#c23a82" }],
  ["enemy", { Glyph: Skull, color: "#c42b2b" }],
  ["environment_hazard", { Glyph: TriangleAlert, color: "#b85c00" }],
  ["poi", { Glyph: Eye, color: "#6d4bd1" }],
  ["npc", { Glyph: User, color: "#3f4f73" }],
  ["none", { Glyph: Circle, color: "#6b7280" }],
  ["rule:teleport", { Glyph: Orbit, color: "#8a3fd0" }],
  ["rule:nest", { Glyph: Egg, color: "#8f1d3a" }],
  ["rule:chest", { Glyph: Package, color: "#96690a" }],
  ["rule:ammo", { Glyph: Crosshair, color: "#55701a" }],
]);
/** The view draws one of these for an entity with such a rule, in place of its type. */
export const EMBLEMS = [...STYLES.keys()].filter((name) => name.startsWith("rule:"));
const CUSTOM: Style = { Glyph: Shapes, color: "#7a5c3a" };

/** `final_goal` as `Final goal`. */
export function sentenceCase(name: string) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function typeLabel(type: string) {
  return type === START
    ? "Start"
    : (setup.value.types.find(({ name }) => name === type)?.label ?? sentenceCase(type));
}

export function usualColor(type: string) {
  return (STYLES.get(type) ?? CUSTOM).color;
}

interface Props {
  type: string;
  /** The level's own colour for the type. */
  color?: string | null;
  size?: number;
  x?: number;
  y?: number;
}

export function EntityIcon({ type, color, size = 20, x, y }: Props) {
  const style = STYLES.get(type) ?? CUSTOM;
  return (
    <svg class="entity-icon" viewBox="0 0 32 32" width={size} height={size} x={x} y={y} aria-hidden="true">
      <circle cx="16" cy="16" r="14.2" fill={color ?? style.color} stroke="#fff" stroke-width="1.8" />
      <style.Glyph x={7} y={7} size={18} color="#fff" strokeWidth={2.5} />
    </svg>
  );
}
