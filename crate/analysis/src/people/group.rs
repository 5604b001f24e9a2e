//! All the recorded walks of one level.

use std::collections::BTreeMap;

use footfall_level::{Problem, limits};
use serde::{Deserialize, Serialize};

use super::PersonWalk;
use crate::Heatmap;
use crate::crowd::HeatLayer;

pub const MOST_WALKS: usize = 10_000;
/// Positions, over all walks.
pub const MOST_SAMPLES: usize = 2_000_000;
/// Over all walks. The heatmap follows every tick of them.
const MOST_SECONDS: usize = 1_000_000;
/// The walk last made in play mode.
pub const OWN_NAME: &str = "You";
/// The format number that this version writes, and the newest that it reads.
const FORMAT: u32 = 1;

/// Valid walks within the limits, each with a name of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct People {
    walks: Vec<PersonWalk>,
    /// Each walk's place, by its name.
    places: BTreeMap<String, usize>,
}

#[derive(Serialize, Deserialize)]
struct Stored<Walks> {
    footfall_people: u32,
    walks: Walks,
}

impl People {
    fn of(walks: Vec<PersonWalk>) -> Self {
        Self { places: walks.iter().map(|walk| walk.name.clone()).zip(0..).collect(), walks }
    }

    pub fn into_walks(self) -> Vec<PersonWalk> {
        self.walks
    }

    pub fn walks(&self) -> &[PersonWalk] {
        &self.walks
    }

    pub fn shown(&self) -> impl Iterator<Item = &PersonWalk> + Clone {
        self.walks.iter().filter(|walk| !walk.hidden)
    }

    /// Adds all of them or none, and says how many were new: the same walk under the same name counts once.
    pub fn add(&mut self, walks: Vec<PersonWalk>) -> Result<usize, Problem> {
        walks.iter().try_for_each(PersonWalk::validate)?;
        let all = || self.walks.iter().chain(&walks);
        let totals = [
            ("walks", all().count(), MOST_WALKS),
            ("positions", all().map(|walk| walk.positions.len()).sum(), MOST_SAMPLES),
            ("seconds of walking", all().map(|walk| walk.duration() as usize).sum(), MOST_SECONDS),
        ];
        if let Some((things, _, limit)) = totals.into_iter().find(|(_, total, limit)| total > limit) {
            return Err(Problem::new("", limits::too_many(things, limit)));
        }

        let before = self.walks.len();
        'walks: for mut walk in walks {
            let wanted = walk.name.clone();
            for count in 2.. {
                match self.places.get(&walk.name).map(|&place| &self.walks[place]) {
                    Some(held) if held.positions == walk.positions && held.seconds == walk.seconds => {
                        continue 'walks;
                    }
                    Some(_) => walk.name = format!("{wanted} ({count})"),
                    None => break,
                }
            }
            self.places.insert(walk.name.clone(), self.walks.len());
            self.walks.push(walk);
        }
        Ok(self.walks.len() - before)
    }

    /// Takes out the walks that `is_chosen` picks, and gives them.
    pub fn remove(&mut self, is_chosen: impl Fn(&PersonWalk) -> bool) -> Self {
        let (taken, left) = std::mem::take(&mut self.walks).into_iter().partition(is_chosen);
        *self = Self::of(left);
        Self::of(taken)
    }

    pub fn rename(&mut self, name: &str, to: &str) -> Result<(), Problem> {
        let to = to.trim();
        if to.is_empty() || (to != name && self.places.contains_key(to)) {
            return Err(Problem::new("", "a walk needs a name that no other has"));
        }
        if let Some(place) = self.places.remove(name) {
            to.clone_into(&mut self.walks[place].name);
            self.places.insert(to.to_owned(), place);
        }
        Ok(())
    }

    pub fn set_hidden(&mut self, is_hidden: impl Fn(&PersonWalk) -> bool) {
        self.walks.iter_mut().for_each(|walk| walk.hidden = is_hidden(walk));
    }

    /// Where those that are shown spent their time.
    pub fn heat(&self) -> HeatLayer {
        let mut heat = Heatmap::default();
        for walk in self.shown() {
            let ticks = walk.at_ticks().skip(1).map(|at| (at * 1000.0).round().as_ivec3().to_array());
            heat.add(&ticks.collect::<Vec<_>>());
        }
        HeatLayer::time_spent(&heat, self.shown().count() as u32)
    }

    /// JSON under a format number.
    pub fn to_text(&self) -> String {
        serde_json::to_string(&Stored { footfall_people: FORMAT, walks: &self.walks }).unwrap_or_default()
    }

    pub fn from_text(text: &str) -> Result<Self, Problem> {
        let damaged =
            |error: serde_json::Error| Problem::new("", format!("these walks are damaged: {error}"));
        if serde_json::from_str::<Stored<serde::de::IgnoredAny>>(text).map_err(damaged)?.footfall_people
            > FORMAT
        {
            return Err(Problem::new(
                "",
                "these walks are from a newer version of Footfall; update it to read them",
            ));
        }
        let mut people = Self::default();
        people.add(serde_json::from_str::<Stored<Vec<PersonWalk>>>(text).map_err(damaged)?.walks)?;
        Ok(people)
    }
}
