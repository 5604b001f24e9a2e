/** The lab's editor of behaviour trees. */
import { CopyPlus, RotateCcw, ScanEye, Trash2 } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { freshName } from "../panel/players/names";
import { setup } from "../state/editor";
import { changeRun, configure } from "../state/settings";
import { showTab } from "../state/side";
import { SelectField } from "../ui/choices";
import { sentenceCase } from "../ui/EntityIcon";
import { IconButton } from "../ui/IconButton";
import { TextField } from "../ui/TextField";
import { reportRefusal } from "../ui/useEntry";
import { shortcut } from "../view/keys";
import { snapshot, story, watch, watched } from "../watch/state";
import {
  applyTool,
  choose,
  chosen,
  editTree,
  follower,
  NODE_TOOLS,
  playing,
  rows,
  tree,
  wantedTree,
} from "./editing";
import { NodeForm, NodeTools } from "./NodeForm";
import { Outline } from "./Outline";
import { Weights } from "./Weights";

const followers = () => setup.value.profiles.filter(({ follows }) => follows === tree.value.name);

function show(name?: string) {
  wantedTree.value = name;
}

export function TreeEditor() {
  useLayoutEffect(() => show(story.value?.tree ?? playing.value?.follows ?? wantedTree.value), []);
  const profile = follower.value;
  return (
    <div class="tree-editor">
      <TreeChoice />
      <LitOutline />
      <NodeTools />
      <NodeForm />
      <button type="button" class="outlined" onClick={() => reportRefusal(watchOne)}>
        <ScanEye /> Watch a player follow it
      </button>
      {profile && (
        <>
          <SelectField
            label="Who plays"
            value={profile.name}
            choices={followers().map(({ name }) => ({ value: name, label: sentenceCase(name) }))}
            onCommit={(profile) => changeRun({ profile })}
          />
          <Weights {...profile} />
        </>
      )}
    </div>
  );
}

function TreeChoice() {
  const { trees } = setup.value;
  const { name, own } = tree.value;
  const isBuiltIn = name === trees[0]?.name;
  const copy = () => {
    const fresh = freshName("My tree", trees);
    configure({ type: "tree", name: fresh, edit: { copy_of: name } });
    show(fresh);
  };
  const rename = (to: string) => {
    editTree({ rename: to });
    show(to.trim());
  };
  return (
    <div class="named">
      <SelectField
        label="Tree"
        hidesLabel
        class="grow"
        value={name}
        choices={trees.map((each) => ({ value: each.name, label: sentenceCase(each.name) }))}
        onCommit={show}
      />
      {!isBuiltIn && <TextField label="Tree name" hidesLabel class="grow" value={name} onCommit={rename} />}
      <IconButton icon={CopyPlus} label="New tree like this one" onClick={() => reportRefusal(copy)} />
      <IconButton
        icon={isBuiltIn ? RotateCcw : Trash2}
        label={isBuiltIn ? "Reset the tree" : "Delete the tree"}
        disabled={!own}
        onClick={() => reportRefusal(() => editTree("delete", []))}
      />
    </div>
  );
}

/** By itself, since it is drawn again at each tick of a watched player. */
function LitOutline() {
  const glance = snapshot.value?.tree;
  const profile = follower.value;
  const onKey = (event: KeyboardEvent) => {
    const name = event.key === "Backspace" ? "Delete" : shortcut(event);
    const tool = NODE_TOOLS.find(({ key }) => key === name);
    if (tool) applyTool(tool);
    return tool !== undefined;
  };
  return (
    <Outline
      rows={rows.value}
      chosen={chosen.value}
      glance={glance?.name === tree.value.name ? glance : undefined}
      branches={profile?.branches}
      onChoose={choose}
      onKey={onKey}
    />
  );
}

/** Unless the run's players follow the tree, it is given to a profile that does, or to a new one. */
function watchOne() {
  const { profiles, mixes, rosters } = setup.value;
  const { name } = tree.value;
  if (!follower.value) {
    const profile = followers()[0]?.name ?? freshName(name, [...profiles, ...mixes, ...rosters]);
    // Adding and choosing are one step of undo.
    if (followers().length === 0)
      configure({ type: "profile", name: profile, profile: { tree: name } }, true);
    changeRun({ profile });
  }
  watch(watched.value ?? 0);
  showTab("lab");
}
