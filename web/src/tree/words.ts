/** What the nodes of a behaviour tree are called. */
import type { NodeFamily, NodeType, Quarry, TreeNode } from "../../generated/outputs.js";
import { setup } from "../state/editor";

/** `value` is the label and the unit of the node's number. */
export const NODES: Record<NodeType, { label: string; about: string; value?: [string, string] }> = {
  sequence: { label: "Sequence", about: "Does its children in order, and fails if one does." },
  priority: { label: "Priority", about: "Does the first child that can act. An earlier one interrupts." },
  weighted: {
    label: "Weighted",
    about: "Draws a child by weight; again if that fails, or danger comes.",
    value: ["Draws again after", "s"],
  },
  invert: { label: "Invert", about: "Turns its child's success into failure, and the reverse." },
  succeed: { label: "Optional", about: "Succeeds even if its child fails." },
  repeat: { label: "Repeat", about: "Does its child several times.", value: ["Times", "×"] },
  until_fail: { label: "Until it fails", about: "Does its child again until that fails, and then succeeds." },
  time_limit: { label: "Time limit", about: "Fails if its child takes too long.", value: ["Limit", "s"] },
  cooldown: { label: "Cooldown", about: "Fails for a while after its child succeeds.", value: ["Rest", "s"] },
  knows: { label: "Knows", about: "It remembers one that is of use to it.", value: ["Within", "m"] },
  sees: { label: "Sees", about: "One is in its line of sight.", value: ["Within", "m"] },
  health_below: { label: "Health below", about: "It is hurt this badly.", value: ["Below", "%"] },
  ammo_below: { label: "Ammo below", about: "It has fewer shots than this.", value: ["Shots", ""] },
  stuck: { label: "Is stuck", about: "It has tried to walk, and got nowhere.", value: ["For", "s"] },
  go_to: { label: "Go to", about: "Walks to the nearest that it knows, and uses it." },
  explore: {
    label: "Explore",
    about: "Walks to the edge of its map, through doors too.",
    value: ["For", "s"],
  },
  shoot: { label: "Shoot", about: "Fires one shot at the nearest in sight." },
  strafe_left: { label: "Strafe left", about: "Steps aside, firing at the enemy.", value: ["For", "s"] },
  strafe_right: { label: "Strafe right", about: "Steps aside, firing at the enemy.", value: ["For", "s"] },
  flee: { label: "Flee", about: "Backs away from the nearest enemy in sight.", value: ["For", "s"] },
  wander: { label: "Wander", about: "Walks in a random direction.", value: ["For", "s"] },
  look_around: { label: "Look around", about: "Turns full circle." },
  wait: { label: "Wait", about: "Stands still.", value: ["For", "s"] },
};

export const FAMILIES: Record<NodeFamily, string> = {
  composite: "Branches",
  decorator: "Decorators",
  condition: "Conditions",
  action: "Actions",
};

export const TARGETS: Record<Quarry, string> = {
  exit: "the exit",
  enemy: "an enemy",
  health: "health",
  ammo: "ammo",
  gem: "a gem",
  chest: "a chest",
  key: "a key",
  door: "a door",
  obstacle: "an obstacle",
  sight: "a sight",
};

export const ruleOf = (type: NodeType) => setup.value.node_rules.find(({ kind }) => kind === type);

/** Such as `Sees an enemy` or `Wait 2 s`. A default distance or pace goes unsaid. */
export function describeNode({ type, target, value }: TreeNode) {
  const { label, value: [, unit] = [] } = NODES[type];
  const isImplied = target || type === "weighted" || type === "explore";
  const amount = value ?? (isImplied ? undefined : ruleOf(type)?.value?.usual);
  const measure = amount !== undefined && `${target ? "within " : ""}${amount} ${unit}`;
  return [label, target && TARGETS[target], measure].filter(Boolean).join(" ").trim();
}
