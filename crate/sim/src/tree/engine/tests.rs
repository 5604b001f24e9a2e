use footfall_level::NodeType::*;
use rand::RngExt;

use super::*;
use crate::Rng;

/// A leaf's name is its script: its answer at each age, as `r`, `s` or `f`. `@n` fails before tick n.
struct Scripted {
    rng: Rng,
    tick: u32,
    startles_at: u32,
    asked: Vec<String>,
}

impl Leaves for Scripted {
    fn tick(&mut self, leaf: &Node, age: u32) -> NodeLight {
        self.asked.push(leaf.name.clone());
        if let Some(from) = leaf.name.strip_prefix('@') {
            return (self.tick >= from.parse().unwrap()).into();
        }
        match leaf.name.as_bytes().get(age as usize) {
            Some(b's') => Success,
            Some(b'f') => Failure,
            _ => Running,
        }
    }

    fn draw(&mut self) -> f64 {
        self.rng.random()
    }

    fn is_startled(&self) -> bool {
        self.tick == self.startles_at
    }
}

fn leaf(script: &str) -> TreeNode {
    TreeNode { name: script.to_owned(), ..TreeNode::new(Wait) }
}

fn over<const N: usize>(kind: NodeType, value: f64, children: [TreeNode; N]) -> TreeNode {
    TreeNode { value: Some(value), children: children.into(), ..TreeNode::new(kind) }
}

/// The root's answers as letters, and the leaves that were asked.
fn play(root: &TreeNode, length: u32, startles_at: u32) -> (String, Vec<String>) {
    let (tree, mut engine) = (Tree::new("", root), Engine::default());
    let mut leaves = Scripted { rng: Rng::new(1, 1), tick: 0, startles_at, asked: Vec::new() };
    engine.reset(&tree);
    let answers = (0..length).map(|tick| {
        leaves.tick = tick;
        ['-', 'r', 's', 'f'][engine.tick(&tree, &mut leaves) as usize]
    });
    (answers.collect(), leaves.asked)
}

#[test]
fn composites_and_decorators_answer_as_the_manual_says() {
    let cases = [
        (over(Sequence, 0.0, [leaf("rs"), leaf("rrs")]), "rrrsrrrs"),
        (over(Sequence, 0.0, [leaf("rs"), leaf("f"), leaf("r")]), "rfrf"),
        (over(Sequence, 0.0, []), "ss"),
        (over(Priority, 0.0, [leaf("f"), leaf("rs")]), "rsrs"),
        (over(Priority, 0.0, [leaf("@2"), leaf("r")]), "rrss"),
        (over(Priority, 0.0, []), "ff"),
        (over(Weighted, 1.0, [leaf("f"), leaf("f"), leaf("rrs")]), "rrsrrs"),
        (over(Weighted, 1.0, [leaf("f"), TreeNode { weight: 0.0, ..leaf("s") }]), "ffff"),
        (over(Invert, 0.0, [leaf("rs")]), "rfrf"),
        (over(Invert, 0.0, [leaf("f")]), "ss"),
        (over(Succeed, 0.0, [leaf("rf")]), "rsrs"),
        (over(Repeat, 3.0, [leaf("rs")]), "rrrrrsr"),
        (over(Repeat, 3.0, [leaf("rf")]), "rf"),
        (over(UntilFail, 0.0, [over(Invert, 0.0, [leaf("@3")])]), "rrrs"),
        (over(TimeLimit, 0.3, [leaf("r")]), "rrrfrrrf"),
        (over(Cooldown, 0.3, [leaf("rs")]), "rsfffrs"),
        (over(Cooldown, 0.3, []), "ff"),
    ];
    for (root, answers) in cases {
        assert_eq!(play(&root, answers.len() as u32, u32::MAX).0, answers, "{root:?}");
    }
}

#[test]
fn an_interrupted_sequence_starts_again() {
    let once = over(Cooldown, 9.0, [leaf("@2")]);
    let root = over(Priority, 0.0, [once, over(Sequence, 0.0, [leaf("s"), leaf("r")])]);
    assert_eq!(play(&root, 4, u32::MAX).1, ["@2", "s", "r", "@2", "r", "@2", "s", "r"]);
}

#[test]
fn children_that_can_act_are_drawn_in_proportion_to_their_weights() {
    let children = [("s1", 1.0), ("f", 20.0), ("s3", 3.0), ("s6", 6.0)];
    let root = over(Weighted, 1.0, children.map(|(name, weight)| TreeNode { weight, ..leaf(name) }));
    let (_, asked) = play(&root, 20_000, u32::MAX);
    for (name, share) in [("s1", 0.1), ("s3", 0.3), ("s6", 0.6)] {
        let drawn = asked.iter().filter(|own| *own == name).count() as f64 / 20_000.0;
        assert!((drawn - share).abs() < 0.012, "{name}: {drawn}");
    }
}

#[test]
fn a_draw_holds_until_its_time_is_up_or_the_player_is_startled() {
    let root = over(Weighted, 1.0, std::array::from_fn::<_, 400, _>(|number| leaf(&format!("r{number}"))));
    let (_, asked) = play(&root, 30, 14);
    let changes: Vec<_> = (1..30).filter(|&tick| asked[tick] != asked[tick - 1]).collect();
    assert_eq!(changes, [10, 14, 24]);
}
