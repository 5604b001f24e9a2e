//! The tree and the personas of "Developing an AI Agent for Automated Playtesting in Roguelike Games".

use super::NodeType::{self, *};
use super::{Quarry, TreeNode};

/// The branches under the persona selector.
pub(crate) const BRANCHES: [&str; 5] = ["exit", "combat", "health", "ammo", "gems"];

/// The paper's table I, in the order of [`BRANCHES`].
pub const PERSONAS: [(&str, [f64; 5]); 3] = [
    ("action", [3.0, 10.0, 2.0, 1.0, 1.0]),
    ("speedrun", [9.0, 4.0, 1.0, 0.5, 0.0]),
    ("collector", [5.0, 4.0, 8.0, 8.0, 8.0]),
];

fn over(kind: NodeType, name: &str, children: Vec<TreeNode>) -> TreeNode {
    TreeNode { name: name.to_owned(), children, ..TreeNode::new(kind) }
}

fn about(kind: NodeType, target: Quarry) -> TreeNode {
    TreeNode { target: Some(target), ..TreeNode::new(kind) }
}

fn fetch(name: &str, target: Quarry) -> TreeNode {
    over(Sequence, name, vec![about(Knows, target), about(GoTo, target)])
}

/// Figures 4 and 5, with doors and exploring as ways to the exit.
pub(super) fn tree() -> TreeNode {
    let leaf = TreeNode::new;
    let unstuck = vec![leaf(Stuck), leaf(Wander)];
    let obstacle_near = TreeNode { value: Some(3.0), ..about(Sees, Quarry::Obstacle) };
    let obstacles = vec![obstacle_near, about(Shoot, Quarry::Obstacle)];
    let utility = vec![over(Sequence, "Get unstuck", unstuck), over(Sequence, "Clear obstacles", obstacles)];

    let door_near = TreeNode { value: Some(4.0), ..about(Sees, Quarry::Door) };
    let exit = vec![
        fetch("Leave", Quarry::Exit),
        fetch("Keys", Quarry::Key),
        over(Sequence, "Doors", vec![door_near, about(GoTo, Quarry::Door)]),
        leaf(Explore),
    ];
    let strafe = over(Weighted, "Strafe", vec![leaf(StrafeLeft), leaf(StrafeRight)]);
    let volley = vec![over(Succeed, "", vec![strafe]), about(Shoot, Quarry::Enemy)];
    let combat = vec![
        over(Invert, "Has ammo", vec![TreeNode { value: Some(1.0), ..leaf(AmmoBelow) }]),
        TreeNode { value: Some(12.0), ..about(Sees, Quarry::Enemy) },
        over(UntilFail, "", vec![over(Sequence, "", volley)]),
    ];
    let mut pick_up = fetch("Pick up", Quarry::Gem);
    pick_up.children.push(TreeNode { value: Some(0.5), ..leaf(Wait) });
    let gems = vec![pick_up, fetch("Spend", Quarry::Chest)];
    let persona = vec![
        over(Priority, "Exit", exit),
        over(Sequence, "Combat", combat),
        fetch("Health", Quarry::Health),
        fetch("Ammo", Quarry::Ammo),
        over(Priority, "Gems", gems),
    ];
    over(
        Priority,
        "Root",
        vec![over(Priority, "Utility", utility), over(Weighted, "Persona", persona), leaf(Explore)],
    )
}
