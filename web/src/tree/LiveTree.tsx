/** The Watch tab's view of a player who follows a behaviour tree. */
import { useSignal } from "@preact/signals";
import { Pencil } from "lucide-preact";
import { openTool } from "../lab/state";
import { setup } from "../state/editor";
import { ActionButton } from "../tools/ActionButton";
import { IconButton } from "../ui/IconButton";
import { snapshot } from "../watch/state";
import { Outline } from "./Outline";
import { type Path, rowAt, rowsOf } from "./rows";

export function LiveTree() {
  const path = useSignal<Path>([]);
  const glance = snapshot.value?.tree;
  const tree = setup.value.trees.find(({ name }) => name === glance?.name);
  if (!tree) return null;
  const rows = rowsOf(tree.root);
  const choose = (to: Path) => {
    path.value = to;
  };
  return (
    <div class="live-tree">
      <div class="row">
        <p class="grow quiet clipped">Tree “{tree.name}”</p>
        <IconButton icon={Pencil} label="Edit the tree" onClick={() => openTool("tree")} />
        <ActionButton id="previous_choice" look="icon" />
        <ActionButton id="next_choice" look="icon" />
      </div>
      <Outline {...{ rows, glance }} chosen={rowAt(rows, path.value)} onChoose={choose} followsLights />
    </div>
  );
}
