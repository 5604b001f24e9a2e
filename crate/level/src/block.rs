//! The shapes that a level is built from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::{self, capped_list, is_default, is_yes, yes};
use crate::{Point, limits};

/// Metres: the rise of one step, where `steps` is not given.
const USUAL_RISE: f64 = 0.2;

/// A solid shape, or with `cut` a hole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a block, as in {\"at\": [0, 0, 0], \"size\": [4, 3, 1]}")]
pub struct Block {
    /// Unique among blocks. Optional in a file written by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(default, deserialize_with = "fields::keyword", skip_serializing_if = "is_default")]
    pub shape: Shape,
    /// The centre of the base.
    #[serde(deserialize_with = "fields::point")]
    pub at: Point,
    /// Width, height and depth, each above 0. A prism uses only the height.
    #[serde(deserialize_with = "fields::point")]
    pub size: Point,
    /// Degrees of turn about Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// A prism's corners as local `[x, z]` in metres, in either order of turning.
    #[serde(default, deserialize_with = "outline", skip_serializing_if = "Vec::is_empty")]
    pub outline: Vec<[f64; 2]>,
    /// How many steps stairs have. By default each rises about 0.2 m.
    #[serde(default, deserialize_with = "fields::whole", skip_serializing_if = "Option::is_none")]
    pub steps: Option<u32>,
    /// Stairs are only their treads, with room beneath.
    #[serde(default, skip_serializing_if = "is_default")]
    pub open: bool,
    /// Subtracts from the blocks listed before it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cut: bool,
    /// False for foliage: players walk through it.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub blocks_walk: bool,
    /// False for glass, fences and invisible walls: players see through it.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub blocks_sight: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub door: Option<Door>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<Motion>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub breakable: Option<crate::Breakable>,
    /// Touching it kills.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deadly: bool,
    /// Makes it a region, which stops neither walking nor sight.
    #[serde(default, deserialize_with = "fields::optional_keyword", skip_serializing_if = "Option::is_none")]
    pub volume: Option<Volume>,
    /// `#rrggbb`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    /// Things of one group are selected together. `outer/inner` nests groups.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: String,
    /// The editor leaves it as it is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
    /// The editor does not show it. Players still meet it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
}

capped_list!(outline, [f64; 2], "outline points", limits::OUTLINE_POINTS);

impl Block {
    /// A plain box.
    pub fn new(at: Point, size: Point) -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            shape: Shape::Box,
            at,
            size,
            yaw: 0.0,
            outline: Vec::new(),
            steps: None,
            open: false,
            cut: false,
            blocks_walk: true,
            blocks_sight: true,
            door: None,
            moves: None,
            breakable: None,
            deadly: false,
            volume: None,
            color: None,
            group: String::new(),
            locked: false,
            hidden: false,
        }
    }

    /// Whether it stands in a player's way, as a door does while it is closed.
    pub fn stops_walk(&self) -> bool {
        self.blocks_walk && self.volume.is_none()
    }

    pub fn stops_sight(&self) -> bool {
        self.blocks_sight && self.volume.is_none()
    }

    /// How many steps it has as stairs.
    pub fn step_count(&self) -> u32 {
        self.steps.unwrap_or((self.size[1] / USUAL_RISE).round() as u32).clamp(1, limits::STEPS)
    }
}

/// Ramps and stairs rise toward local +z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    #[default]
    Box,
    Ramp,
    Stairs,
    Cylinder,
    Prism,
}

/// What a block that is a region holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Volume {
    /// Players swim in it.
    Water,
    /// Players climb in it.
    Ladder,
    /// Nothing. Solvers report on it by its name.
    Zone,
}

/// Closed, a door hides what is behind it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a door: {} or {\"key\": \"an entity's id\"}")]
pub struct Door {
    /// It opens only for a player who has visited the entity with this id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

/// There and back at constant speed, starting from `at`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a motion, as in {\"by\": [4, 0, 0], \"period\": 6}")]
pub struct Motion {
    #[serde(deserialize_with = "fields::point")]
    pub by: Point,
    /// Seconds for the round trip, above 0.
    pub period: f64,
}

impl Motion {
    /// How far the block is from `at` after so many seconds.
    pub fn offset(&self, seconds: f64) -> Point {
        let phase = (seconds / self.period).rem_euclid(1.0);
        self.by.map(|metres| metres * (1.0 - (1.0 - 2.0 * phase).abs()))
    }
}
