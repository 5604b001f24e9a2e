//! The nodes of a behaviour tree, and what each type of node takes.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::fields::{self, is_default, is_one, one};
use crate::limits;

/// A node with all that is under it. A tree is its root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a node, as in {\"type\": \"go_to\", \"target\": \"exit\"}")]
pub struct TreeNode {
    #[serde(rename = "type", deserialize_with = "fields::keyword")]
    pub kind: NodeType,
    /// Under a `weighted` node, a profile's `weights` find it by this name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Under a `weighted` node, how likely it is to be tried first. With 0 it never is tried.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub weight: f64,
    /// What `knows`, `sees`, `go_to` and `shoot` are about.
    #[serde(default, deserialize_with = "target", skip_serializing_if = "Option::is_none")]
    pub target: Option<Quarry>,
    /// Seconds, metres, times or per cent, by its type. Each type has a default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    #[serde(default, deserialize_with = "children", skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<TreeNode>,
}

fn target<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Quarry>, D::Error> {
    #[derive(Deserialize)]
    struct Spelt(#[serde(deserialize_with = "fields::keyword")] Quarry);
    Ok(Option::<Spelt>::deserialize(input)?.map(|Spelt(quarry)| quarry))
}

fn children<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<TreeNode>, D::Error> {
    let children: Vec<TreeNode> = fields::capped(input, "nodes in a tree", limits::TREE_NODES)?;
    if children.iter().map(|child| child.nodes().len()).sum::<usize>() >= limits::TREE_NODES {
        return Err(de::Error::custom(limits::too_many("nodes in a tree", limits::TREE_NODES)));
    }
    Ok(children)
}

impl TreeNode {
    pub fn new(kind: NodeType) -> Self {
        Self { kind, name: String::new(), weight: 1.0, target: None, value: None, children: Vec::new() }
    }

    /// It and all that is under it, each before its children. A node's number is its place in this list.
    pub fn nodes(&self) -> Vec<&Self> {
        let (mut nodes, mut waiting) = (Vec::new(), vec![self]);
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            waiting.extend(node.children.iter().rev());
        }
        nodes
    }

    /// The named children of its `weighted` nodes: those that a profile can weigh.
    pub fn branches(&self) -> impl Iterator<Item = &Self> {
        let weighted = self.nodes().into_iter().filter(|node| node.kind == NodeType::Weighted);
        weighted.flat_map(|node| &node.children).filter(|child| !child.name.trim().is_empty())
    }

    /// Whether this is its name, in any letter case.
    pub fn is_called(&self, name: &str) -> bool {
        fields::canonical(&self.name) == fields::canonical(name)
    }

    /// Its `value`, or its type's default.
    pub fn amount(&self) -> f64 {
        self.value.or(self.kind.rule().value.map(|dial| dial.usual)).unwrap_or(0.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NodeType {
    Sequence,
    #[serde(alias = "selector")]
    Priority,
    Weighted,
    Invert,
    Succeed,
    Repeat,
    UntilFail,
    TimeLimit,
    Cooldown,
    Knows,
    Sees,
    HealthBelow,
    AmmoBelow,
    Stuck,
    GoTo,
    Explore,
    Shoot,
    StrafeLeft,
    StrafeRight,
    Flee,
    Wander,
    LookAround,
    Wait,
}

/// A kind of thing that a leaf looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Quarry {
    #[serde(alias = "ladder")]
    Exit,
    Enemy,
    Health,
    Ammo,
    Gem,
    Chest,
    Key,
    Door,
    Obstacle,
    Sight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum NodeFamily {
    Composite,
    Decorator,
    Condition,
    Action,
}

/// What a type of node takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NodeRule {
    pub kind: NodeType,
    pub family: NodeFamily,
    pub most_children: usize,
    /// It needs one of these, if there are any.
    pub targets: &'static [Quarry],
    pub value: Option<NodeDial>,
}

/// The range of a node's `value`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NodeDial {
    pub least: f64,
    pub most: f64,
    pub usual: f64,
}

impl NodeType {
    #[rustfmt::skip]
    pub const ALL: [Self; 23] = [
        Self::Sequence, Self::Priority, Self::Weighted,
        Self::Invert, Self::Succeed, Self::Repeat, Self::UntilFail, Self::TimeLimit, Self::Cooldown,
        Self::Knows, Self::Sees, Self::HealthBelow, Self::AmmoBelow, Self::Stuck,
        Self::GoTo, Self::Explore, Self::Shoot, Self::StrafeLeft, Self::StrafeRight, Self::Flee, Self::Wander,
        Self::LookAround, Self::Wait,
    ];

    pub fn rule(self) -> NodeRule {
        use Quarry::*;
        let family = match self as u8 {
            kind if kind <= Self::Weighted as u8 => NodeFamily::Composite,
            kind if kind <= Self::Cooldown as u8 => NodeFamily::Decorator,
            kind if kind <= Self::Stuck as u8 => NodeFamily::Condition,
            _ => NodeFamily::Action,
        };
        let most_children = match family {
            NodeFamily::Composite => limits::TREE_NODES,
            NodeFamily::Decorator => 1,
            NodeFamily::Condition | NodeFamily::Action => 0,
        };
        let targets: &[Quarry] = match self {
            Self::Knows | Self::Sees | Self::GoTo => {
                &[Exit, Enemy, Health, Ammo, Gem, Chest, Key, Door, Obstacle, Sight]
            }
            Self::Shoot => &[Enemy, Obstacle],
            _ => &[],
        };
        let dial = |least, most, usual| Some(NodeDial { least, most, usual });
        let seconds = |usual| dial(0.1, limits::SECONDS, usual);
        let value = match self {
            Self::Wander | Self::Flee | Self::Wait => seconds(1.0),
            Self::StrafeLeft | Self::StrafeRight => seconds(0.5),
            Self::TimeLimit | Self::Cooldown => seconds(5.0),
            Self::Weighted | Self::Explore | Self::Stuck => seconds(4.0),
            Self::Repeat => dial(1.0, 1e6, 3.0),
            Self::Knows | Self::Sees => dial(0.0, 2.0 * limits::SIDE, 2.0 * limits::SIDE),
            Self::HealthBelow => dial(0.0, 100.0, 50.0),
            Self::AmmoBelow => dial(0.0, 1e6, 10.0),
            _ => None,
        };
        NodeRule { kind: self, family, most_children, targets, value }
    }
}
