//! Which places lie up against a blocker or on a teleporter.
//!
//! The bake gives such cells places of their own, so a place is either wholly open to a player or wholly shut.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::{Body, Fixtures, PlaceId};

/// What a body touches all over a place.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gate {
    pub blockers: Vec<usize>,
    pub teleporter: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gates {
    /// For each place, its gate's number plus one, or 0. It is empty in a level without any.
    of_place: Vec<u32>,
    all: Vec<Gate>,
}

impl Gates {
    pub(crate) fn new(middles: impl Iterator<Item = Vec3>, fixtures: &Fixtures, body: &Body) -> Self {
        let mut gates = Self::default();
        if fixtures.blockers.is_empty() && fixtures.teleporters.is_empty() {
            return gates;
        }
        let mut numbers = BTreeMap::new();
        numbers.insert(Gate::default(), 0);
        for feet in middles {
            let gate = Gate {
                blockers: fixtures.blockers.touched(body, feet).collect(),
                teleporter: fixtures.teleporters.touched(body, feet).next(),
            };
            gates.of_place.push(*numbers.entry(gate).or_insert_with_key(|gate| {
                gates.all.push(gate.clone());
                gates.all.len() as u32
            }));
        }
        gates
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    #[inline]
    pub fn at(&self, place: PlaceId) -> Option<&Gate> {
        self.all.get((self.number(place) as usize).wrapping_sub(1))
    }

    /// The same for places that touch the same things, and 0 for those that touch nothing.
    #[inline]
    pub fn number(&self, place: PlaceId) -> u32 {
        self.of_place.get(place.index()).copied().unwrap_or(0)
    }
}
