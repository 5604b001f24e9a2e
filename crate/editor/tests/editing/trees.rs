use footfall_editor::{Action, Command, Setting, TreeEdit};
use footfall_level::{NodeType, Profile, Quarry, TreeNode};

use crate::support::Desk;

fn edit(desk: &mut Desk, name: &str, edit: TreeEdit) {
    desk.configure(Setting::Tree { name: name.into(), edit });
}

fn branches(desk: &Desk, profile: &str) -> String {
    let info = desk.editor.setup().profiles.into_iter().find(|info| info.name == profile).unwrap();
    info.branches.iter().map(|(name, weight)| format!("{name} {weight}")).collect::<Vec<_>>().join(", ")
}

#[test]
fn weights_follow_a_branch_through_renaming_moving_and_removing_and_all_is_undone() {
    let mut desk = Desk::empty();
    let before = desk.level().clone();
    let node = TreeNode { name: "Fight".into(), ..TreeNode::new(NodeType::Sequence) };
    edit(&mut desk, "default", TreeEdit::Change { at: vec![1, 1], node });
    edit(&mut desk, "default", TreeEdit::Move { at: vec![1, 1], to: vec![1, 0] });
    edit(&mut desk, "default", TreeEdit::Remove { at: vec![1, 2] });
    assert_eq!(branches(&desk, "action"), "Fight 10, Exit 3, Ammo 1, Gems 1");
    assert_eq!(branches(&desk, "speedrun"), "Fight 4, Exit 9, Ammo 0.5, Gems 0");
    for _ in 0..3 {
        desk.act(Action::Undo);
    }
    assert_eq!(*desk.level(), before);
}

#[test]
fn resetting_the_default_tree_gives_the_personas_their_weights_back() {
    let mut desk = Desk::empty();
    let before = desk.level().clone();
    let node = TreeNode { name: "Fight".into(), ..TreeNode::new(NodeType::Sequence) };
    edit(&mut desk, "default", TreeEdit::Change { at: vec![1, 1], node });
    edit(&mut desk, "default", TreeEdit::Delete);
    assert_eq!(*desk.level(), before);
}

#[test]
fn profiles_follow_a_tree_through_renaming_and_deleting() {
    let mut desk = Desk::empty();
    edit(&mut desk, "own", TreeEdit::CopyOf("default".into()));
    let profile = Profile { tree: Some("own".into()), ..Profile::default() };
    desk.configure(Setting::Profile { name: "p".into(), profile });
    edit(&mut desk, "own", TreeEdit::Rename("mine".into()));
    assert_eq!(desk.level().profiles["p"].tree_name(), Some("mine"));
    edit(&mut desk, "mine", TreeEdit::Insert { at: vec![0], node: TreeNode::new(NodeType::Shoot) });
    assert_eq!(desk.level().trees["mine"].children[0].target, Some(Quarry::Enemy));

    let wait = TreeNode::new(NodeType::Wait);
    for edit in [
        TreeEdit::Remove { at: vec![] },
        TreeEdit::Remove { at: vec![9] },
        TreeEdit::Insert { at: vec![0, 0], node: wait.clone() },
        TreeEdit::Change { at: vec![], node: wait },
        TreeEdit::Rename("default".into()),
    ] {
        desk.refused(Command::Configure {
            setting: Setting::Tree { name: "mine".into(), edit },
            sliding: false,
        });
    }
    edit(&mut desk, "mine", TreeEdit::Delete);
    assert_eq!(desk.level().profiles["p"].tree_name(), Some("default"));
}
