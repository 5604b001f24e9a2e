/** The chosen node's fields, and the tools that add, move and remove nodes. */
import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { NodeType, Quarry, TreeNode } from "../../generated/outputs.js";
import { setup } from "../state/editor";
import { SelectField } from "../ui/choices";
import { sentenceCase } from "../ui/EntityIcon";
import { IconButton } from "../ui/IconButton";
import { Labelled } from "../ui/Labelled";
import { NumberField } from "../ui/NumberField";
import { TextField } from "../ui/TextField";
import { reportRefusal } from "../ui/useEntry";
import { addNode, applyTool, chosen, editTree, follower, NODE_TOOLS } from "./editing";
import { childrenOf } from "./rows";
import { weigh } from "./Weights";
import { FAMILIES, NODES, ruleOf, TARGETS } from "./words";

export function NodeTools() {
  const type = useSignal<NodeType>("sequence");
  const pick = (to: NodeType) => {
    type.value = to;
  };
  return (
    <div class="node-tools">
      <TypeField label="New node" value={type.value} childCount={0} onPick={pick} />
      <IconButton
        icon={Plus}
        label="Add the node"
        onClick={() => reportRefusal(() => addNode({ type: type.value }))}
      />
      {NODE_TOOLS.map((tool) => (
        <IconButton
          key={tool.label}
          icon={tool.icon}
          label={`${tool.label} (${tool.key.replace("Arrow", "")})`}
          disabled={!tool.plan(chosen.value)}
          onClick={() => applyTool(tool)}
        />
      ))}
    </div>
  );
}

export function NodeForm() {
  const { node, path, parent, key } = chosen.value;
  const [rule, words] = [ruleOf(node.type), NODES[node.type]];
  const change = (changed: Partial<TreeNode>) =>
    editTree({ change: { at: path, node: { ...node, ...changed, children: [] } } });
  return (
    <div class="fields two" key={key}>
      <TypeField
        label="Type"
        value={node.type}
        childCount={childrenOf(node).length}
        onPick={(type) => reportRefusal(() => change({ type, value: undefined }))}
      />
      <TextField label="Label" value={node.name ?? ""} onCommit={(name) => change({ name })} />
      {node.target && rule && (
        <SelectField
          label="Target"
          value={node.target}
          choices={rule.targets.map((value) => ({ value, label: sentenceCase(TARGETS[value]) }))}
          onCommit={(target) => change({ target: target as Quarry })}
        />
      )}
      {words.value && rule?.value && (
        <NumberField
          label={words.value[0]}
          unit={words.value[1]}
          value={node.value ?? rule.value.usual}
          onCommit={(value) => change({ value })}
        />
      )}
      {parent?.node.type === "weighted" && (
        <WeightField node={node} onCommit={(weight) => change({ weight })} />
      )}
      <p class="note">{words.about}</p>
    </div>
  );
}

/** The weight that counts: the playing profile's, where that has its own for this label. */
function WeightField({ node, onCommit }: { node: TreeNode; onCommit(weight: number): void }) {
  const profile = follower.value;
  const branch = profile?.branches.find(([label]) => label === node.name);
  if (!profile?.profile.weights || !branch)
    return <NumberField label="Weight" value={node.weight ?? 1} onCommit={onCommit} />;
  return (
    <NumberField
      label={`Weight for ${profile.name}`}
      class="weight"
      value={branch[1]}
      onCommit={(weight) => weigh(profile, branch[0], weight)}
    />
  );
}

interface TypeProps {
  label: string;
  value: NodeType;
  /** Types that cannot hold so many are not offered. */
  childCount: number;
  onPick(type: NodeType): void;
}

function TypeField({ value, childCount, onPick, ...field }: TypeProps) {
  const rules = setup.value.node_rules.filter(({ most_children }) => most_children >= childCount);
  const families = Object.entries(FAMILIES).filter(([name]) => rules.some(({ family }) => family === name));
  return (
    <Labelled {...field}>
      {(id) => (
        <select
          id={id}
          value={value}
          onChange={({ currentTarget }) => onPick(currentTarget.value as NodeType)}
        >
          {families.map(([name, label]) => (
            <optgroup key={name} label={label}>
              {rules
                .filter(({ family }) => family === name)
                .map(({ kind }) => (
                  <option key={kind} value={kind}>
                    {NODES[kind].label}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      )}
    </Labelled>
  );
}
