/** One entity's icon as the view draws it: the emblem of its rule, or else its type in the level's colour. */
import { level } from "../state/level";
import { EntityIcon, usualColor } from "./EntityIcon";

/** An entity's id or its place in the level's list, if it is one of the level's. */
type Which = string | number | null | undefined;

function iconOf(type: string, entity: Which) {
  return level.value.emblems.get(entity ?? -1) ?? type;
}

export function colorOf(type: string, entity: Which) {
  const icon = iconOf(type, entity);
  return level.value.types.find(([name]) => name === icon)?.[1] ?? usualColor(icon);
}

export function OwnIcon({ type, entity, size }: { type: string; entity: Which; size: number }) {
  return <EntityIcon type={iconOf(type, entity)} color={colorOf(type, entity)} size={size} />;
}
