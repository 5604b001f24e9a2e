//! What a watcher is shown of a player who follows a tree.

use footfall_level::{NodeType, Quarry};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::errand::Aim;
use super::finds::Thing;
use super::{NodeLight, TreeBrain};
use crate::watch::Thought;

/// A player's tree on one tick. Nodes come in the tree's order, each before its children.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TreeGlance {
    pub name: String,
    pub lights: Vec<NodeLight>,
    /// With its profile's in place of the tree's own.
    pub weights: Vec<f64>,
}

impl TreeBrain {
    pub fn tree_name(&self) -> Option<&str> {
        self.tree.as_ref().map(|tree| tree.name.as_str())
    }

    pub fn glance(&self) -> Option<TreeGlance> {
        let tree = self.tree.as_ref()?;
        let weights = tree.nodes.iter().map(|node| node.weight).collect();
        Some(TreeGlance { name: tree.name.clone(), lights: self.engine.lights(tree), weights })
    }

    pub fn is_walking(&self) -> bool {
        self.tree.is_some() && self.habits.errand.is_some_and(|errand| errand.route.is_some())
    }

    /// What it is doing, and under which branches. `name_of` names an entity.
    pub fn thought<'a>(&self, name_of: impl Fn(usize) -> &'a str) -> Option<Thought> {
        let (tree, (kind, quarry)) = (self.tree.as_ref()?, self.habits.doing?);
        let aim = self.habits.errand.filter(|errand| errand.route.is_some()).map(|errand| errand.aim);
        let headline = match (kind, quarry, aim) {
            (NodeType::GoTo | NodeType::Shoot, _, Some(Aim::Thing(_, Thing::Entity(entity)))) => {
                &format!("I'm going to {}.", name_of(entity))
            }
            (NodeType::GoTo, Some(Quarry::Gem), _) => "I'll pick up those gems.",
            (NodeType::GoTo, Some(Quarry::Door), _) => "I'll try that door.",
            (NodeType::GoTo | NodeType::Shoot, Some(Quarry::Obstacle), _) => "I'll break that obstacle.",
            (NodeType::GoTo, ..) => "I'm on my way.",
            (NodeType::Shoot | NodeType::StrafeLeft | NodeType::StrafeRight, ..) => "I'm fighting.",
            (NodeType::Explore, ..) => "I'll go where I haven't been yet.",
            (NodeType::Flee, ..) => "I'm backing away.",
            (NodeType::Wander, ..) => "I'll try any way at all.",
            (NodeType::LookAround, ..) => "Let me look around.",
            _ => "I'm waiting.",
        };
        let lit = tree.nodes.iter().zip(self.engine.lights(tree)).skip(1);
        let branches: Vec<&str> = lit
            .filter(|(node, light)| *light == NodeLight::Running && !node.name.is_empty())
            .map(|(node, _)| &*node.name)
            .collect();
        Some(Thought { headline: headline.to_owned(), detail: branches.join(" › ") })
    }
}
