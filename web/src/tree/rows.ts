/** A tree as a flat list, in the order in which Rust numbers its nodes. */
import type { TreeNode } from "../../generated/outputs.js";

/** The place of each node among its siblings, from the root down. */
export type Path = number[];

export interface Row {
  node: TreeNode;
  number: number;
  path: Path;
  key: string;
  parent?: Row;
}

export function rowsOf(root: TreeNode) {
  const rows: Row[] = [];
  const add = (node: TreeNode, path: Path, parent?: Row) => {
    const row = { node, number: rows.length, path, key: path.join(), parent };
    rows.push(row);
    for (const [place, child] of childrenOf(node).entries()) add(child, [...path, place], row);
  };
  add(root, []);
  return rows;
}

export const childrenOf = (node?: TreeNode) => node?.children ?? [];

/** The row at a path, or else the nearest before or above it that still exists. */
export function rowAt(rows: Row[], path: Path): Row {
  const [above, place = 0] = [path.slice(0, -1), path.at(-1)];
  const found = rows.find(({ key }) => key === path.join());
  return found ?? rowAt(rows, place > 0 ? [...above, place - 1] : above);
}
