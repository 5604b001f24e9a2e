//! The things that players notice and visit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::fields::{self, is_default, is_one, one};
use crate::{Host, Patrol, Point};

/// Something that players notice and visit. With only a `type` it is markup, and harms nobody.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an entity, as in {\"type\": \"poi\", \"at\": [4, 0, 4]}")]
pub struct Entity {
    /// Unique among entities. One is made from the type if it is missing.
    #[serde(default)]
    pub id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    /// `optional_goal`, `mandatory_goal`, `final_goal`, `collectible`, `self_preservation`, `enemy`,
    /// `environment_hazard`, `poi`, `npc`, `none`, or one of the level's `types`.
    #[serde(rename = "type", default = "no_type")]
    pub kind: String,
    /// Further types. Their weights add to those of `type`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// Its foot.
    #[serde(deserialize_with = "fields::point")]
    pub at: Point,
    /// Width, height and depth.
    #[serde(default = "unit_size", deserialize_with = "fields::point", skip_serializing_if = "is_unit_size")]
    pub size: Point,
    /// Degrees: the way that its `vision` faces, unless a patrol turns it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    /// Metres, above 0. A player this near visits it, as does one who touches it.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub visit_radius: f64,
    /// It is on the player's compass from the start.
    #[serde(default, skip_serializing_if = "is_default")]
    pub always_known: bool,
    /// How strongly it draws the eye, 0 or more: 1 is ordinary, and a lit tower is more.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub salience: f64,
    /// Metres within which it is heard through walls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sound: f64,
    /// Ids of the entities to visit before this one appears.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teleport: Option<crate::Teleport>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub patrol: Option<Patrol>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vision: Option<Vision>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cost: Option<Cost>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fighter: Option<crate::Fighter>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spawns: Option<crate::Nest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hurts: Option<crate::Harm>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gives: Option<crate::Gift>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chest: Option<crate::Chest>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moods: Option<crate::Moods>,
    /// What it was brushed onto. The editor keeps `at` and `size` to that thing's bounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<Host>,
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

fn no_type() -> String {
    "none".to_owned()
}

fn unit_size() -> Point {
    [1.0; 3]
}

fn is_unit_size(size: &Point) -> bool {
    *size == unit_size()
}

impl Entity {
    pub fn new(id: impl Into<String>, kind: impl Into<String>, at: Point) -> Self {
        Self {
            id: id.into(),
            name: String::new(),
            kind: kind.into(),
            also: Vec::new(),
            at,
            size: unit_size(),
            yaw: 0.0,
            visit_radius: 1.0,
            always_known: false,
            salience: 1.0,
            sound: 0.0,
            requires: Vec::new(),
            teleport: None,
            patrol: None,
            vision: None,
            cost: None,
            fighter: None,
            spawns: None,
            hurts: None,
            gives: None,
            chest: None,
            moods: None,
            on: None,
            group: String::new(),
            locked: false,
            hidden: false,
        }
    }

    /// The way that its `yaw` faces, as x and z.
    pub fn facing(&self) -> [f64; 2] {
        libm::sincos(self.yaw.to_radians()).into()
    }

    /// Its `type`, then the others.
    pub fn kinds(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.kind).chain(&self.also).map(String::as_str)
    }

    pub fn is(&self, kind: &str) -> bool {
        self.kinds().any(|own| own == kind)
    }
}

/// A cone, tested against the player's centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a vision cone, as in {\"angle\": 60, \"range\": 8}")]
pub struct Vision {
    /// Degrees across the whole cone.
    pub angle: f64,
    /// Metres.
    pub range: f64,
}

/// Frame time that an entity adds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "a cost, as in {\"ms\": 8, \"when\": \"visible\"}")]
pub struct Cost {
    pub ms: f64,
    #[serde(default, deserialize_with = "fields::keyword")]
    pub when: CostTrigger,
    /// Metres within which it counts as near.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub radius: Option<f64>,
    /// How long an action's cost lasts; 2 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CostTrigger {
    #[default]
    Near,
    Visible,
    Interact,
    Shoot,
}
