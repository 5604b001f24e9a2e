//! Changing the level as a whole: its name, player, types, profiles and run settings.

use std::collections::BTreeMap;

use footfall_level::{BUILT_IN_TYPES, Entity, Level, Motive, Player, Problem, Profile, Roster, RunOptions};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Editor;
use crate::document::{Change, Edit};
use crate::tree::{TreeEdit, edit_tree};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Setting {
    Name {
        name: String,
    },
    /// The whole player: a changed copy of [`Setup::player`](crate::Setup::player), or a preset's.
    Player {
        player: Player,
    },
    Run {
        run: RunOptions,
    },
    /// The frame's budget, the prices and the scout's knowledge table.
    Scouting {
        budget_ms: Option<f64>,
        scout: footfall_level::Scouting,
    },
    /// A type of the level's own, with the weights of the type `like`.
    AddType {
        name: String,
        #[serde(default)]
        like: Option<String>,
    },
    RenameType {
        name: String,
        to: String,
    },
    /// Its entities fall back to their other types, or to `none`. A built-in type only loses its changes.
    DeleteType {
        name: String,
    },
    TypeColor {
        name: String,
        color: Option<String>,
    },
    /// One cell of the weights table, from −1 to 1.
    Weight {
        name: String,
        motive: Motive,
        weight: f64,
    },
    /// Adds or replaces a profile. Under a built-in name, it stands in for that one.
    Profile {
        name: String,
        profile: Profile,
    },
    /// Changes a behaviour tree. The built-in one becomes the level's own.
    Tree {
        name: String,
        edit: TreeEdit,
    },
    /// Adds or replaces many types and profiles in one step, as a file of them does.
    Definitions {
        types: BTreeMap<String, footfall_level::TypeDefinition>,
        profiles: BTreeMap<String, Profile>,
    },
    /// Adds or replaces a mix: the share of each profile.
    Mix {
        name: String,
        shares: BTreeMap<String, f64>,
    },
    /// Gives an entity a Puppitor rule file, or with `null` takes it away.
    Moods {
        entity: String,
        moods: Option<footfall_level::Moods>,
    },
    /// A mix with the profiles that it needs, which runs then use.
    Population {
        name: String,
        shares: BTreeMap<String, f64>,
        profiles: BTreeMap<String, Profile>,
    },
    /// Adds or replaces a list of players.
    Roster {
        name: String,
        players: Roster,
    },
    /// For a profile, a mix or a list of the level's own.
    RenameProfile {
        name: String,
        to: String,
    },
    /// For a profile, a mix or a list of the level's own. It leaves the mixes that held it.
    DeleteProfile {
        name: String,
    },
}

pub(crate) fn is_built_in_type(name: &str) -> bool {
    BUILT_IN_TYPES.iter().any(|(own, _)| *own == name)
}

impl Editor {
    pub(crate) fn configure(&mut self, setting: Setting, sliding: bool) -> Result<(), Problem> {
        self.abort();
        let done = self.setting_edit(setting).and_then(|edit| self.document.extend(edit));
        if !sliding {
            self.commit();
        }
        done
    }

    fn setting_edit(&mut self, setting: Setting) -> Result<Edit, Problem> {
        let mut head = self.level().without_lists();
        let mut entities = Vec::new();
        match setting {
            Setting::Name { name } => head.name = name,
            Setting::Player { player } => head.player = player,
            Setting::Run { run } => head.run = run,
            Setting::Scouting { budget_ms, scout } => (head.budget_ms, head.scout) = (budget_ms, scout),
            Setting::AddType { name, like } => {
                like.iter().try_for_each(|like| self.require_type(like))?;
                let weights = Motive::ALL.into_iter().zip(head.weights(like.as_deref().unwrap_or("none")));
                let name = fresh("type", &name, head.type_names())?;
                head.types.entry(name).or_default().weights =
                    weights.filter(|(_, weight)| *weight != 0.0).collect();
            }
            Setting::RenameType { name, to } if name != to => {
                let to = fresh("type", &to, head.type_names())?;
                let own = head.types.remove(&name).filter(|_| !is_built_in_type(&name));
                head.types.insert(to.clone(), own.ok_or_else(|| not_own("type", &name))?);
                head.scout.retype(&name, Some(&to));
                entities = self.retyped(&name, Some(&to));
                if self.entity_type == name {
                    self.entity_type = to;
                }
            }
            Setting::DeleteType { name } => {
                self.require_type(&name)?;
                head.types.remove(&name);
                head.scout.retype(&name, None);
                if !is_built_in_type(&name) {
                    entities = self.retyped(&name, None);
                }
            }
            Setting::TypeColor { name, color } => {
                self.require_type(&name)?;
                head.types.entry(name).or_default().color = color;
            }
            Setting::Weight { name, motive, weight } => {
                self.require_type(&name)?;
                head.types.entry(name).or_default().weights.insert(motive, weight);
            }
            Setting::Profile { name, mut profile } => {
                head.fit_weights(&mut profile);
                head.profiles.insert(fresh("profile", &name, [])?, profile);
            }
            Setting::Tree { name, edit } => edit_tree(&mut head, &name, edit)?,
            Setting::Definitions { types, profiles } => {
                head.types.extend(types);
                head.profiles.extend(profiles);
            }
            Setting::Mix { name, shares } => {
                head.mixes.insert(fresh("mix", &name, [])?, shares);
            }
            Setting::Moods { entity, moods } => {
                let npc = self.document.entity(&entity).ok_or_else(|| not_own("entity", &entity))?;
                entities.push(Entity { moods, ..npc.clone() });
            }
            Setting::Population { name, shares, profiles } => head.adopt_mix(&name, shares, profiles),
            Setting::Roster { name, players } => {
                head.rosters.insert(fresh("list", &name, [])?, players);
            }
            Setting::RenameProfile { name, to } if name != to => {
                let to = fresh("profile", &to, head.profile_names())?;
                replace_profile(&mut head, &name, Some(&to))?;
            }
            Setting::DeleteProfile { name } => replace_profile(&mut head, &name, None)?,
            Setting::RenameType { .. } | Setting::RenameProfile { .. } => {}
        }
        Ok(Edit { entities: Change::putting(entities), ..Edit::of_head(head) })
    }

    /// The entities of a type, with another in its place or without it.
    fn retyped(&self, name: &str, to: Option<&str>) -> Vec<Entity> {
        let retype = |entity: &Entity| {
            let mut kinds = entity
                .kinds()
                .filter_map(|kind| if kind == name { to } else { Some(kind) })
                .map(str::to_owned);
            Entity {
                kind: kinds.next().unwrap_or_else(|| "none".to_owned()),
                also: kinds.collect(),
                ..entity.clone()
            }
        };
        self.level().entities.iter().filter(|entity| entity.is(name)).map(retype).collect()
    }
}

/// Renames one of the level's profiles or mixes, or without `to` deletes it, wherever it is named.
fn replace_profile(head: &mut Level, name: &str, to: Option<&str>) -> Result<(), Problem> {
    fn rename<T>(map: &mut BTreeMap<String, T>, name: &str, to: Option<&str>) -> bool {
        map.remove(name).map(|value| map.extend(to.map(|to| (to.to_owned(), value)))).is_some()
    }
    let was_profile = rename(&mut head.profiles, name, to);
    if !was_profile && !rename(&mut head.mixes, name, to) && !rename(&mut head.rosters, name, to) {
        return Err(not_own("profile", name));
    }
    // Without the level's own version, a built-in name still means something.
    if was_profile && (to.is_some() || head.profile(name).is_none()) {
        for mix in head.mixes.values_mut() {
            rename(mix, name, to);
        }
        head.mixes.retain(|_, mix| mix.values().any(|&share| share > 0.0));
    }
    let is_lost = head.run.profile.as_deref().is_some_and(|used| head.population(used).is_err());
    if is_lost || (to.is_some() && head.run.profile.as_deref() == Some(name)) {
        head.run.profile = to.map(str::to_owned);
    }
    Ok(())
}

/// A typed name, if it is not empty and not taken.
pub(crate) fn fresh<'a>(
    what: &str,
    typed: &str,
    taken: impl IntoIterator<Item = &'a str>,
) -> Result<String, Problem> {
    let name = typed.trim();
    if name.is_empty() {
        Err(Problem::new(what, "needs a name"))
    } else if taken.into_iter().any(|other| other == name) {
        Err(Problem::new(what, format!("the name \"{name}\" is taken")))
    } else {
        Ok(name.to_owned())
    }
}

pub(crate) fn not_own(what: &str, name: &str) -> Problem {
    Problem::new(what, format!("the level has no {what} of its own called \"{name}\""))
}
