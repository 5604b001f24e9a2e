/** A behaviour tree as an outline, lit by what the watched player's nodes last answered. */
import { useSignal } from "@preact/signals";
import {
  Check,
  ChevronRight,
  CircleHelp,
  Dices,
  Footprints,
  Hexagon,
  ListOrdered,
  type LucideIcon,
  Play,
  Split,
  X,
} from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { NodeLight, TreeGlance } from "../../generated/outputs.js";
import { childrenOf, type Path, type Row } from "./rows";
import { describeNode, NODES, ruleOf } from "./words";
import "./tree.css";

const ICONS: Record<string, LucideIcon> = {
  sequence: ListOrdered,
  priority: Split,
  weighted: Dices,
  decorator: Hexagon,
  condition: CircleHelp,
};
const LIGHTS: Partial<Record<NodeLight, [LucideIcon, string]>> = {
  running: [Play, "under way"],
  success: [Check, "succeeded"],
  failure: [X, "failed"],
};
/** Levels that show their children at first. */
const UNFOLDED = 2;

interface Props {
  rows: Row[];
  chosen: Row;
  glance?: TreeGlance | null;
  /** A profile's weights, by label. */
  branches?: [string, number][];
  /** Whatever is under way unfolds. */
  followsLights?: boolean;
  onChoose(path: Path): void;
  /** Returns whether it used the key. */
  onKey?(event: KeyboardEvent): boolean;
}

export function Outline({ rows, chosen, glance, branches, followsLights, onChoose, onKey }: Props) {
  const list = useRef<HTMLDivElement>(null);
  const folds = useSignal<Record<string, boolean>>({});
  // After an edit, the lights are for a moment those of the tree as it was.
  const live = glance?.lights.length === rows.length ? glance : undefined;
  const isAboveChosen = (row: Row) =>
    row !== chosen && row.path.every((at, depth) => chosen.path[depth] === at);
  const isUnfolded = (row: Row) =>
    isAboveChosen(row) ||
    (folds.value[row.key] ??
      (row.path.length < UNFOLDED || (!!followsLights && live?.lights[row.number] === "running")));
  const isShown = ({ parent }: Row): boolean => !parent || (isUnfolded(parent) && isShown(parent));
  const shown = rows.filter(isShown);
  const fold = (row: Row, isOn: boolean) => {
    folds.value = { ...folds.value, [row.key]: !isOn };
  };

  // Read before the rows change: the one that has the focus may be about to go.
  const hasFocus = list.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const item = list.current?.querySelector<HTMLElement>("[aria-selected=true]");
    if (chosen.parent) item?.scrollIntoView({ block: "nearest" });
    if (hasFocus) item?.focus();
    // The way to it stays unfolded when the choice moves on.
    for (let above = chosen.parent; above; above = above.parent) fold(above, false);
  }, [chosen.key]);

  const onKeyDown = (event: KeyboardEvent) => {
    const at = shown.indexOf(chosen);
    const go = (row?: Row) => row && onChoose(row.path);
    const isBranch = childrenOf(chosen.node).length > 0;
    const move = {
      ArrowUp: () => go(shown[at - 1]),
      ArrowDown: () => go(shown[at + 1]),
      Home: () => go(shown[0]),
      End: () => go(shown.at(-1)),
      ArrowLeft: () => (isBranch && isUnfolded(chosen) ? fold(chosen, true) : go(chosen.parent)),
      ArrowRight: () => isBranch && (isUnfolded(chosen) ? go(shown[at + 1]) : fold(chosen, false)),
    }[event.key];
    if (onKey?.(event)) return event.preventDefault();
    if (!move) return;
    event.preventDefault();
    move();
  };

  return (
    <div ref={list} class="outline" role="tree" aria-label="Behaviour tree" onKeyDown={onKeyDown}>
      {shown.map((row) => {
        const { node, number, path, parent } = row;
        const isBranch = childrenOf(node).length > 0;
        const Icon = ICONS[node.type] ?? ICONS[ruleOf(node.type)?.family ?? ""] ?? Footprints;
        const [Light, lightName] = LIGHTS[live?.lights[number] ?? "idle"] ?? [];
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the tree has the keys
          <div
            key={row.key}
            role="treeitem"
            aria-level={path.length + 1}
            aria-posinset={(path.at(-1) ?? 0) + 1}
            aria-setsize={Math.max(1, childrenOf(parent?.node).length)}
            aria-selected={row === chosen}
            aria-expanded={isBranch ? isUnfolded(row) : undefined}
            tabIndex={row === chosen ? 0 : -1}
            title={NODES[node.type].about}
            data-light={live?.lights[number]}
            style={{ "--depth": path.length }}
            onClick={({ target }) => {
              const isOnArrow = target instanceof Element && target.closest(".twist");
              if (isBranch && (isOnArrow || !isUnfolded(row))) fold(row, isUnfolded(row));
              onChoose(path);
            }}
          >
            <span class="twist">{isBranch && <ChevronRight />}</span>
            <Icon />
            <span class="grow clipped">
              {node.name && <b>{node.name} </b>}
              <span class={node.name ? "quiet" : undefined}>{describeNode(node)}</span>
            </span>
            {parent?.node.type === "weighted" && (
              <span class="badge">
                <span class="unseen">weight </span>
                {live?.weights[number] ??
                  branches?.find(([name]) => name === node.name)?.[1] ??
                  node.weight ??
                  1}
              </span>
            )}
            {live && (
              <span class="light">
                {Light && <Light role="img" aria-hidden={false} aria-label={lightName} />}
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
}
