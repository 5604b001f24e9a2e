//! Ticks a tree's composites and decorators. It knows nothing of levels: the leaves are someone else's.

use footfall_level::{NodeType, Quarry, TreeNode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ticks;

/// What a node answered on a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NodeLight {
    /// It was not asked.
    #[default]
    Idle,
    Running,
    Success,
    Failure,
}

use NodeLight::{Failure, Idle, Running, Success};

impl From<bool> for NodeLight {
    fn from(holds: bool) -> Self {
        if holds { Success } else { Failure }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub kind: NodeType,
    pub name: String,
    pub target: Option<Quarry>,
    pub amount: f32,
    pub weight: f64,
    children: Vec<usize>,
}

/// A tree made ready: its nodes by number, with a profile's weights in them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tree {
    pub name: String,
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn new(name: &str, root: &TreeNode) -> Self {
        let mut tree = Self { name: name.to_owned(), nodes: Vec::new() };
        tree.add(root);
        tree
    }

    fn add(&mut self, node: &TreeNode) -> usize {
        let (number, &TreeNode { kind, weight, target, .. }) = (self.nodes.len(), node);
        let (name, amount) = (node.name.clone(), node.amount() as f32);
        self.nodes.push(Node { kind, name, target, amount, weight, children: Vec::new() });
        self.nodes[number].children = node.children.iter().map(|child| self.add(child)).collect();
        number
    }
}

/// The player's side of a tree.
pub(super) trait Leaves {
    /// `age` is the ticks for which the leaf has been running.
    fn tick(&mut self, leaf: &Node, age: u32) -> NodeLight;

    /// From 0 to 1.
    fn draw(&mut self) -> f64;

    /// Something has happened that makes weighted selectors draw again at once.
    fn is_startled(&self) -> bool;
}

#[derive(Clone, Copy, Default)]
struct Progress {
    answer: NodeLight,
    /// The step of that answer. A node that was passed over for a step starts afresh, so nothing needs halting.
    answered: u32,
    began: u32,
    /// The child under way, or the rounds that are done.
    place: usize,
    /// The step until which a cooldown rests, or a weighted selector keeps to its draw.
    until: u32,
}

#[derive(Default)]
pub(super) struct Engine {
    progress: Vec<Progress>,
    /// Counts ticks of the tree, from 1.
    step: u32,
    /// For each weighted selector that is drawing, innermost last: the children not yet tried.
    untried: Vec<usize>,
}

impl Engine {
    pub fn reset(&mut self, tree: &Tree) {
        self.progress.clear();
        self.progress.resize(tree.nodes.len(), Progress::default());
        self.step = 0;
    }

    pub fn tick(&mut self, tree: &Tree, leaves: &mut impl Leaves) -> NodeLight {
        self.step += 1;
        self.visit(tree, 0, leaves)
    }

    /// Whether a cooldown refused on the last tick, so that a failure may pass.
    pub fn is_resting(&self, tree: &Tree) -> bool {
        let mut nodes = tree.nodes.iter().zip(&self.progress);
        nodes.any(|(node, own)| {
            node.kind == NodeType::Cooldown && own.answered == self.step && self.step < own.until
        })
    }

    /// Each node's answer on the last tick. What a running sequence has done stays lit.
    pub fn lights(&self, tree: &Tree) -> Vec<NodeLight> {
        let now = |own: &Progress| if own.answered == self.step { own.answer } else { Idle };
        let mut lights: Vec<_> = self.progress.iter().map(now).collect();
        for (node, own) in tree.nodes.iter().zip(&self.progress) {
            if node.kind == NodeType::Sequence && now(own) == Running {
                node.children[..own.place].iter().for_each(|&done| lights[done] = Success);
            }
        }
        lights
    }

    fn visit(&mut self, tree: &Tree, number: usize, leaves: &mut impl Leaves) -> NodeLight {
        let (node, mut own) = (&tree.nodes[number], self.progress[number]);
        let is_fresh = own.answer != Running || own.answered + 1 != self.step;
        if is_fresh {
            (own.began, own.place) = (self.step, 0);
        }
        own.answer = match node.kind {
            NodeType::Sequence => loop {
                match node.children.get(own.place).map(|&child| self.visit(tree, child, leaves)) {
                    Some(Success) => own.place += 1,
                    answer => break answer.unwrap_or(Success),
                }
            },
            NodeType::Priority => {
                let mut answers = node.children.iter().map(|&child| self.visit(tree, child, leaves));
                answers.find(|&answer| answer != Failure).unwrap_or(Failure)
            }
            NodeType::Weighted => {
                let keeps = !is_fresh && self.step < own.until && !leaves.is_startled();
                self.weigh(tree, node, &mut own, keeps, leaves)
            }
            _ if node.kind.rule().most_children == 1 => self.decorate(tree, node, &mut own, leaves),
            _ => leaves.tick(node, self.step - own.began),
        };
        self.progress[number] = Progress { answered: self.step, ..own };
        own.answer
    }

    /// Draws without replacement until a child does not fail.
    fn weigh(
        &mut self,
        tree: &Tree,
        node: &Node,
        own: &mut Progress,
        keeps: bool,
        leaves: &mut impl Leaves,
    ) -> NodeLight {
        let mut answer = if keeps { self.visit(tree, own.place, leaves) } else { Failure };
        if answer != Failure {
            return answer;
        }
        let (first, weight) = (self.untried.len(), |child: usize| tree.nodes[child].weight);
        self.untried.extend(
            node.children.iter().filter(|&&child| weight(child) > 0.0 && !(keeps && child == own.place)),
        );
        while answer == Failure && self.untried.len() > first {
            let untried = &self.untried[first..];
            let mut left = leaves.draw() * untried.iter().map(|&child| weight(child)).sum::<f64>();
            let drawn = untried.iter().position(|&child| {
                left -= weight(child);
                left < 0.0
            });
            own.place = self.untried.swap_remove(first + drawn.unwrap_or(untried.len() - 1));
            answer = self.visit(tree, own.place, leaves);
        }
        self.untried.truncate(first);
        own.until = self.step + ticks(node.amount);
        answer
    }

    /// Loops go round once a tick, so no tree can hang.
    fn decorate(
        &mut self,
        tree: &Tree,
        node: &Node,
        own: &mut Progress,
        leaves: &mut impl Leaves,
    ) -> NodeLight {
        let is_barred = match node.kind {
            NodeType::TimeLimit => self.step - own.began >= ticks(node.amount),
            NodeType::Cooldown => self.step < own.until,
            _ => false,
        };
        let Some(&child) = node.children.first().filter(|_| !is_barred) else { return Failure };
        match (node.kind, self.visit(tree, child, leaves)) {
            (NodeType::Invert, Success) => Failure,
            (NodeType::Invert | NodeType::Succeed | NodeType::UntilFail, Failure) => Success,
            (NodeType::UntilFail, Success) => Running,
            (NodeType::Repeat, Success) => {
                own.place += 1;
                if own.place as f32 >= node.amount { Success } else { Running }
            }
            (NodeType::Cooldown, Success) => {
                own.until = self.step + 1 + ticks(node.amount);
                Success
            }
            (_, answer) => answer,
        }
    }
}

#[cfg(test)]
mod tests;
