//! The ways on from a place, for a player who can pass some blockers and not others.

use crate::{CellId, Crossing, Link, Means, PlaceId, World};

/// What one player may use.
pub trait Access {
    /// Whether it can get past a blocker, by opening or breaking it.
    fn passes(&self, blocker: usize) -> bool;

    /// Whether a teleporter has appeared.
    fn is_working(&self, teleporter: usize) -> bool;
}

/// Every door opens, and every teleporter works.
pub struct Unlocked;

impl Access for Unlocked {
    fn passes(&self, _: usize) -> bool {
        true
    }

    fn is_working(&self, _: usize) -> bool {
        true
    }
}

/// A way from one place to another.
#[derive(Clone, Copy, Debug)]
pub enum Way<'a> {
    Link(&'a Link),
    /// With its number.
    Crossing(usize, &'a Crossing),
}

impl Way<'_> {
    pub fn to(self) -> PlaceId {
        match self {
            Self::Link(link) => link.to,
            Self::Crossing(_, crossing) => crossing.places[1],
        }
    }

    /// Metres from middle to middle.
    pub fn length(self) -> f32 {
        match self {
            Self::Link(link) => link.length,
            Self::Crossing(_, crossing) => crossing.approach + crossing.length(),
        }
    }

    /// The last cell of one place and the first of the next, unless a straight walk joins their middles.
    pub fn via(self) -> Option<[CellId; 2]> {
        match self {
            Self::Link(link) => link.via,
            Self::Crossing(_, crossing) => Some(crossing.cells),
        }
    }

    pub fn is_walk(self) -> bool {
        matches!(self, Self::Link(link) if !link.is_drop)
    }
}

impl World {
    /// Whether every link is open to everyone, and there is no other way to go.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.places.gates.is_empty()
            && self.crossings.is_empty()
            && self.geometry.fixtures.blockers.is_empty()
    }

    /// Every link and crossing that leaves a place, whoever may use it.
    pub fn all_ways(&self, from: PlaceId) -> impl Iterator<Item = Way<'_>> {
        let crossings = self.crossings.leaving(from).map(|(index, crossing)| Way::Crossing(index, crossing));
        self.places.links(from).iter().map(Way::Link).chain(crossings)
    }

    /// The links and crossings that a player may take. From a working teleporter there is only one.
    pub fn ways<'a>(&'a self, from: PlaceId, access: &'a impl Access) -> impl Iterator<Item = Way<'a>> {
        self.all_ways(from).filter(move |&way| self.allows(from, way, access))
    }

    #[inline]
    pub fn allows(&self, from: PlaceId, way: Way<'_>, access: &impl Access) -> bool {
        let teleports = matches!(way, Way::Crossing(_, Crossing { means: Means::Teleport(_), .. }));
        teleports == self.sends(from, access).is_some()
            && self.admits(way.to(), access)
            && (way.is_walk() || self.blockers_between(way).into_iter().all(|blocker| access.passes(blocker)))
    }

    /// The blockers that a way meets. The place that it leaves may have others.
    pub fn blockers_on(&self, way: Way<'_>) -> Vec<usize> {
        let mut blockers = self.blockers_between(way);
        blockers.extend(self.blockers_at(way.to()));
        blockers
    }

    /// The blockers that a body touches in a place.
    pub fn blockers_at(&self, place: PlaceId) -> &[usize] {
        self.places.gates.at(place).map_or(&[], |gate| &gate.blockers)
    }

    /// Whether a player may enter a place. Nobody takes a teleporter that leads to no floor.
    #[inline]
    pub fn admits(&self, place: PlaceId, access: &impl Access) -> bool {
        self.places.gates.at(place).is_none_or(|gate| {
            gate.blockers.iter().all(|&blocker| access.passes(blocker))
                && (self.sends(place, access).is_none() || self.crossings.teleport_from(place).is_some())
        })
    }

    /// The working teleporter that a place lies on.
    #[inline]
    pub fn sends(&self, place: PlaceId, access: &impl Access) -> Option<usize> {
        self.places.gates.at(place)?.teleporter.filter(|&teleporter| access.is_working(teleporter))
    }

    /// The blockers that a fall from a ledge passes through.
    pub fn blockers_in_fall(&self, [ledge, landing]: [CellId; 2]) -> Vec<usize> {
        let (top, bottom) = (self.grid.middle(ledge), self.grid.middle(landing));
        self.blockers_along(&[top, bottom.with_y(top.y), bottom])
    }

    /// The blockers that a body meets while its feet follow a line, each once and in order.
    pub fn blockers_along(&self, corners: &[glam::Vec3]) -> Vec<usize> {
        let blockers = &self.geometry.fixtures.blockers;
        let sweeps = corners.windows(2).map(|leg| crate::bake::Sweep::of(&self.body, leg[0], leg[1]));
        let mut met: Vec<usize> = sweeps.flat_map(|sweep| blockers.met(sweep, self.body.radius)).collect();
        met.sort_unstable();
        met.dedup();
        met
    }

    /// For each place, whether a player can get there from `start`.
    pub fn reachable_from(&self, start: PlaceId, access: &impl Access) -> Vec<bool> {
        let (mut reached, mut open) = (vec![false; self.places.len()], vec![start]);
        reached[start.index()] = true;
        while let Some(place) = open.pop() {
            let onward = self.ways(place, access).map(Way::to);
            open.extend(onward.filter(|to| !std::mem::replace(&mut reached[to.index()], true)));
        }
        reached
    }

    /// Those met off the ground, where no place stands for them.
    fn blockers_between(&self, way: Way<'_>) -> Vec<usize> {
        match way {
            Way::Link(&Link { is_drop: true, via: Some(cells), .. }) => self.blockers_in_fall(cells),
            Way::Link(_) => Vec::new(),
            Way::Crossing(_, crossing) => crossing.blockers.clone(),
        }
    }
}
