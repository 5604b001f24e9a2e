//! Behaviour trees, as data. `docs/brains.md` says what each node does.

mod node;
mod paper;

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserializer, MapAccess, Visitor};

pub use self::node::{NodeDial, NodeFamily, NodeRule, NodeType, Quarry, TreeNode};
pub(crate) use self::paper::BRANCHES;
pub use self::paper::PERSONAS;
use crate::validate::{Checked, at_most, between, each, under, unknown};
use crate::{Level, Problem, Profile, limits};

/// The built-in tree. A level's own tree of this name stands in for it.
pub const DEFAULT_TREE: &str = "default";

const HEAVIEST: f64 = 1e6;
const LONGEST_NAME: usize = 200;

impl Level {
    /// The built-in tree, then the level's own.
    pub fn tree_names(&self) -> impl Iterator<Item = &str> {
        let own = self.trees.keys().map(String::as_str).filter(|&name| name != DEFAULT_TREE);
        std::iter::once(DEFAULT_TREE).chain(own)
    }

    pub fn tree(&self, name: &str) -> Option<TreeNode> {
        self.trees.get(name).cloned().or_else(|| (name == DEFAULT_TREE).then(paper::tree))
    }

    /// The tree that a profile's players follow, with the profile's weights in it. Motive players have none.
    pub fn tree_of(&self, profile: &Profile) -> Option<TreeNode> {
        fn weigh(node: &mut TreeNode, weights: &BTreeMap<String, f64>) {
            for child in &mut node.children {
                let given = weights.iter().find(|(name, _)| child.is_called(name));
                if let (NodeType::Weighted, Some((_, &weight))) = (node.kind, given) {
                    child.weight = weight;
                }
                weigh(child, weights);
            }
        }
        let mut tree = self.tree(profile.tree_name()?)?;
        weigh(&mut tree, &profile.weights);
        Some(tree)
    }
}

/// The level's trees, refused as soon as there are too many.
pub(crate) fn capped<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, TreeNode>, D::Error> {
    struct Trees;
    impl<'de> Visitor<'de> for Trees {
        type Value = BTreeMap<String, TreeNode>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("trees by name, as in {\"roamer\": {\"type\": \"explore\"}}")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut trees = BTreeMap::new();
            while let Some((name, tree)) = entries.next_entry()? {
                trees.insert(name, tree);
                if trees.len() > limits::TREES {
                    return Err(de::Error::custom(limits::too_many("trees", limits::TREES)));
                }
            }
            Ok(trees)
        }
    }
    input.deserialize_map(Trees)
}

pub(crate) fn validate(level: &Level) -> Checked {
    at_most("trees", level.trees.len(), limits::TREES)?;
    for (name, tree) in &level.trees {
        let place = format!("trees.{name}");
        if tree.nodes().len() > limits::TREE_NODES {
            return Err(Problem::new(place, limits::too_many("nodes in a tree", limits::TREE_NODES)));
        }
        under(&place, node(tree, 1))?;
    }
    level.profiles.iter().try_for_each(|(name, own)| under(&format!("profiles.{name}"), weights(level, own)))
}

fn weights(level: &Level, profile: &Profile) -> Checked {
    let Some(name) = profile.tree_name() else { return Ok(()) };
    let tree = level.tree(name).ok_or_else(|| unknown("tree", "tree", name, level.tree_names()))?;
    profile.weights.iter().try_for_each(|(branch, &weight)| {
        let place = format!("weights.{branch}");
        if !tree.branches().any(|node| node.is_called(branch)) {
            let names = tree.branches().map(|node| node.name.as_str());
            return Err(unknown(&place, "weighted branch", branch, names));
        }
        between(&place, weight, 0.0..=HEAVIEST)
    })
}

fn node(own: &TreeNode, depth: usize) -> Checked {
    let rule = own.kind.rule();
    let refuse = |place, cause: &str| Err(Problem::new(place, cause));
    between("weight", own.weight, 0.0..=HEAVIEST)?;
    if own.name.chars().nth(LONGEST_NAME).is_some() {
        return refuse("name", &limits::too_many("characters", LONGEST_NAME));
    }
    match own.target {
        None if rule.targets.is_empty() => {}
        Some(target) if rule.targets.contains(&target) => {}
        Some(_) if rule.targets.is_empty() => return refuse("target", "this type of node takes none"),
        _ => {
            let names: Vec<_> = rule.targets.iter().map(|name| format!("{name:?}").to_lowercase()).collect();
            return refuse("target", &format!("must be one of: {}", names.join(", ")));
        }
    }
    match (own.value, rule.value) {
        (Some(value), Some(dial)) => between("value", value, dial.least..=dial.most)?,
        (Some(_), None) => return refuse("value", "this type of node takes none"),
        (None, _) => {}
    }
    if own.kind == NodeType::Repeat && own.amount().fract() != 0.0 {
        return refuse("value", "must be a whole number of times");
    }
    if own.children.len() > rule.most_children {
        let cause = if rule.most_children == 0 { "a leaf has none" } else { "a decorator has only one" };
        return refuse("children", cause);
    }
    if depth == limits::TREE_DEPTH && !own.children.is_empty() {
        return refuse("children", &limits::too_many("levels in a tree", limits::TREE_DEPTH));
    }
    each("children", &own.children, |child| node(child, depth + 1))
}
