//! What the panels for the player, the types and the profiles show.

use std::collections::BTreeMap;

use footfall_level::{
    Motive, Motives, NodeRule, NodeType, Player, Profile, RunOptions, TreeNode, View, title,
};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Editor;
use crate::setting::is_built_in_type;
use crate::tree::branch_weights;

/// Each part is changed with a [`Setting`](crate::Setting).
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Setup {
    pub name: String,
    pub player: Player,
    /// What the player starts with, also where the level leaves them out.
    pub health: f64,
    pub ammo: u32,
    pub scouting: ScoutSetup,
    pub presets: Vec<Preset>,
    pub run: RunOptions,
    /// The rows of the weights table.
    pub motives: Vec<MotiveInfo>,
    /// The palette, and the columns of the weights table.
    pub types: Vec<TypeInfo>,
    pub profiles: Vec<ProfileInfo>,
    pub mixes: Vec<MixInfo>,
    pub rosters: Vec<RosterInfo>,
    pub trees: Vec<TreeInfo>,
    /// What each type of a tree's node takes.
    pub node_rules: Vec<NodeRule>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct TreeInfo {
    pub name: String,
    /// The level defines it, so it can be renamed and deleted.
    pub own: bool,
    pub root: TreeNode,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ScoutSetup {
    /// As the level has them.
    pub budget_ms: Option<f64>,
    pub scout: footfall_level::Scouting,
    /// With their defaults.
    pub budget: f64,
    pub prices: footfall_level::Prices,
    /// Some entity has a `cost`.
    pub has_costs: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Preset {
    pub label: &'static str,
    pub player: Player,
    /// The level's player is exactly this one.
    pub in_use: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct MotiveInfo {
    pub motive: Motive,
    pub label: String,
    pub tooltip: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct TypeInfo {
    pub name: String,
    pub label: String,
    pub built_in: bool,
    /// The level defines or changes it, so it can be deleted or reset.
    pub own: bool,
    /// In the order of `motives`.
    pub weights: Motives,
    pub color: Option<String>,
    /// Its row of the scout's knowledge table.
    pub habit: footfall_level::Habit,
    /// How many entities have it.
    pub count: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ProfileInfo {
    pub name: String,
    /// The level defines it, so it can be renamed and deleted.
    pub own: bool,
    pub profile: Profile,
    /// The behaviour tree that its players follow.
    pub follows: Option<String>,
    /// That tree's branches that it can weigh, each with its weight.
    pub branches: Vec<(String, f64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct MixInfo {
    pub name: String,
    pub own: bool,
    pub shares: BTreeMap<String, f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct RosterInfo {
    pub name: String,
    pub rows: u32,
    /// The lowest and highest of each motive among them.
    pub spread: Profile,
}

const MOTIVE_TOOLTIPS: [&str; 7] = [
    "Explores for its own sake, and is drawn to sights and characters",
    "Goes for goals and rewards",
    "Wants to find and do everything",
    "Seeks out fights",
    "Seeks out danger and challenge",
    "Avoids danger, and picks up what keeps it alive",
    "Heads for the exit, and skips what is not needed",
];

fn presets() -> [(&'static str, Player); 6] {
    let usual = Player::default();
    [
        ("First person", usual),
        ("Third person", Player { view: View::ThirdPerson, fov: 110.0, speed: 4.5, ..usual }),
        ("Slow explorer", Player { speed: 2.0, step: 0.3, drop: 1.0, fov: 75.0, ..usual }),
        (
            "Arena shooter",
            Player { speed: 8.0, step: 0.5625, drop: 20.0, fov: 105.0, jump_height: 1.25, ..usual },
        ),
        ("Top-down", Player { view: View::TopDown, sight: 15.0, see_over_walls: true, speed: 4.5, ..usual }),
        (
            "Side-on platformer",
            Player { view: View::Side, sight: 15.0, speed: 6.0, drop: 20.0, jump_height: 2.5, ..usual },
        ),
    ]
}

impl Editor {
    /// It changes only with the revision.
    pub fn setup(&self) -> Setup {
        let level = self.level();
        let type_info = |name: &str| TypeInfo {
            name: name.to_owned(),
            label: title(name),
            built_in: is_built_in_type(name),
            own: level.types.contains_key(name),
            weights: level.weights(name),
            color: level.types.get(name).and_then(|own| own.color.clone()),
            habit: level.habit(name),
            count: level.entities.iter().filter(|entity| entity.is(name)).count() as u32,
        };
        let (mut profiles, mut mixes, mut rosters) = (Vec::new(), Vec::new(), Vec::new());
        for name in level.profile_names().into_iter().map(str::to_owned) {
            if let Some(shares) = level.mixes.get(&name) {
                mixes.push(MixInfo { name, own: true, shares: shares.clone() });
            } else if let Some(roster) = level.rosters.get(&name) {
                rosters.push(RosterInfo { name, rows: roster.0.len() as u32, spread: roster.spread() });
            } else if let Some(profile) = level.profile(&name) {
                let (follows, branches) =
                    (profile.tree_name().map(str::to_owned), branch_weights(level, &profile));
                profiles.push(ProfileInfo {
                    own: level.profiles.contains_key(&name),
                    name,
                    profile,
                    follows,
                    branches,
                });
            } else {
                let shares = level
                    .population(&name)
                    .into_iter()
                    .flatten()
                    .map(|part| (part.name, part.share))
                    .collect();
                mixes.push(MixInfo { name, own: false, shares });
            }
        }
        let tree_info = |name: &str| {
            Some(TreeInfo {
                name: name.to_owned(),
                own: level.trees.contains_key(name),
                root: level.tree(name)?,
            })
        };
        let motives = Motive::ALL.into_iter().zip(MOTIVE_TOOLTIPS);
        Setup {
            name: level.name.clone(),
            player: level.player,
            health: level.player.full_health(),
            ammo: level.player.starting_ammo(),
            scouting: ScoutSetup {
                budget_ms: level.budget_ms,
                scout: level.scout.clone(),
                budget: level.budget(),
                prices: level.scout.prices,
                has_costs: level.entities.iter().any(|entity| entity.cost.is_some()),
            },
            presets: presets()
                .map(|(label, player)| Preset {
                    label,
                    player,
                    in_use: player == Player { health: None, ammo: None, ..level.player },
                })
                .into(),
            run: level.run.clone(),
            motives: motives
                .map(|(motive, tooltip)| MotiveInfo { motive, label: title(motive.name()), tooltip })
                .collect(),
            types: level.type_names().map(type_info).collect(),
            profiles,
            mixes,
            rosters,
            trees: level.tree_names().filter_map(tree_info).collect(),
            node_rules: NodeType::ALL.map(NodeType::rule).into(),
        }
    }
}
