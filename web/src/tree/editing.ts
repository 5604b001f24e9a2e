/** The tree and the node that are being edited, and what can be done to them. */
import { computed, signal } from "@preact/signals";
import { ArrowDown, ArrowUp, CopyPlus, IndentDecrease, IndentIncrease, Trash2 } from "lucide-preact";
import type { TreeEdit, TreeNode } from "../../generated/inputs.js";
import type { TreeInfo } from "../../generated/outputs.js";
import { setup } from "../state/editor";
import { configure, readSettings } from "../state/settings";
import { reportRefusal } from "../ui/useEntry";
import { childrenOf, type Path, type Row, rowAt, rowsOf } from "./rows";
import { ruleOf } from "./words";

export const wantedTree = signal<string>();
const wantedPath = signal<Path>([]);

/** The built-in tree is always there, and first. */
export const tree = computed(() => {
  const { trees } = setup.value;
  return trees.find(({ name }) => name === wantedTree.value) ?? (trees[0] as TreeInfo);
});
/** The profile that plays the level, unless a mix or a list does. */
export const playing = computed(() => {
  const { profile } = readSettings();
  return setup.value.profiles.find(({ name }) => name === profile);
});
/** The same, if it follows this tree. */
export const follower = computed(() =>
  playing.value?.follows === tree.value.name ? playing.value : undefined,
);
export const rows = computed(() => rowsOf(tree.value.root));
export const chosen = computed(() => rowAt(rows.value, wantedPath.value));

export function choose(path: Path) {
  wantedPath.value = path;
}

/** Throws a refusal. */
export function editTree(edit: TreeEdit, then: Path = chosen.value.path) {
  configure({ type: "tree", name: tree.value.name, edit });
  choose(then);
}

const hasRoom = (node?: Row["node"]) =>
  !!node && childrenOf(node).length < (ruleOf(node.type)?.most_children ?? 0);
const shifted = (path: Path, by: number) => [...path.slice(0, -1), (path.at(-1) ?? 0) + by];
const sibling = ({ parent, path }: Row, by: number) => childrenOf(parent?.node)[(path.at(-1) ?? 0) + by];

/** The nearest free place after a row. */
function placeAfter({ parent, path }: Row): Path | undefined {
  return parent && (hasRoom(parent.node) ? shifted(path, 1) : placeAfter(parent));
}

/** Inside the chosen node if that has room, or else after it. */
export function addNode(node: TreeNode) {
  const row = chosen.value;
  const at = hasRoom(row.node) ? [...row.path, childrenOf(row.node).length] : placeAfter(row);
  if (!at)
    throw new Error("tree: there is no room. Make the root a sequence, or a priority or weighted selector");
  editTree({ insert: { at, node } }, at);
}

/** An edit, and the path to choose after it. */
type Plan = [TreeEdit, Path] | undefined;

const moving = ({ path }: Row, to?: Path): Plan => to && [{ move: { at: path, to } }, to];

function inward(row: Row) {
  const before = sibling(row, -1);
  return hasRoom(before) ? [...shifted(row.path, -1), childrenOf(before).length] : undefined;
}

function copying(row: Row): Plan {
  const at = placeAfter(row);
  return at && [{ insert: { at, node: row.node } }, at];
}

export const NODE_TOOLS = [
  {
    label: "Move up",
    key: "Alt+ArrowUp",
    icon: ArrowUp,
    plan: (row: Row) => moving(row, sibling(row, -1) && shifted(row.path, -1)),
  },
  {
    label: "Move down",
    key: "Alt+ArrowDown",
    icon: ArrowDown,
    plan: (row: Row) => moving(row, sibling(row, 1) && shifted(row.path, 1)),
  },
  {
    label: "Move out of its parent",
    key: "Alt+ArrowLeft",
    icon: IndentDecrease,
    plan: (row: Row) => moving(row, row.parent && placeAfter(row.parent)),
  },
  {
    label: "Move into the node above",
    key: "Alt+ArrowRight",
    icon: IndentIncrease,
    plan: (row: Row) => moving(row, inward(row)),
  },
  { label: "Copy the node", key: "Ctrl+D", icon: CopyPlus, plan: copying },
  {
    label: "Remove the node",
    key: "Delete",
    icon: Trash2,
    plan: ({ parent, path }: Row): Plan => parent && [{ remove: { at: path } }, path],
  },
];

export function applyTool({ plan }: (typeof NODE_TOOLS)[number]) {
  const planned = plan(chosen.value);
  if (planned) reportRefusal(() => editTree(...planned));
}
