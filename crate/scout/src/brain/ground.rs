//! Where to go with nothing in view.

use std::collections::{BTreeMap, BTreeSet};

use footfall_sim::{Faculties, Familiarity, Navigator, Spot};
use footfall_world::PlaceId;
use glam::Vec3;
use rand::RngExt;

use super::step::{Step, Trip, Until};

/// The paper's weights for a point's distance from visited points, from visited objects, and from the scout.
const WEIGHTS: [f32; 3] = [10.0, 3.0, 2.0];
/// Metres between the visited points that are kept.
const POINT_SPACING: f32 = 2.0;
/// Metres within which a spot counts as visited, and a corner.
const PASSED_WITHIN: [f32; 2] = [0.8, 0.2];
/// The most metres beyond the nearest candidate that others are looked for, in looking and in sweeping.
const RADIUS: [f32; 2] = [10.0, 1.5];

/// What is wanted of the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Search {
    Know(Familiarity),
    /// To have stood in every corner, and near every part.
    Sweep,
}

#[derive(Default)]
pub(super) struct Ground {
    points: Vec<Vec3>,
    pub objects: Vec<Vec3>,
    /// The spots of each place that have not been visited.
    left: BTreeMap<PlaceId, Vec<Spot>>,
    /// Places that were set out for, so that one which cannot be seen or reached is not tried for ever.
    tried: BTreeSet<(PlaceId, Familiarity)>,
    /// Spots that it failed to get to.
    missed: Vec<(PlaceId, Spot)>,
    pub swept: u32,
}

fn nearest(point: Vec3, others: &[Vec3]) -> f32 {
    others.iter().map(|other| other.distance_squared(point)).reduce(f32::min).unwrap_or(0.0).sqrt()
}

pub(super) fn is_passed(spot: Spot, feet: Vec3) -> bool {
    spot.at.distance(feet) <= PASSED_WITHIN[usize::from(spot.is_corner)]
}

impl Ground {
    /// Notes where the scout stands.
    pub fn tread(&mut self, navigator: &Navigator<'_>) {
        let feet = navigator.feet();
        if self.points.last().is_none_or(|last| last.distance(feet) >= POINT_SPACING) {
            self.points.push(feet);
        }
        for place in navigator.places_at_hand() {
            let Some(spots) = self.spots(navigator, place) else { continue };
            let count = spots.len();
            spots.retain(|&spot| !is_passed(spot, feet));
            self.swept += u32::from(count > 0 && spots.is_empty());
        }
    }

    fn spots(&mut self, navigator: &Navigator<'_>, place: PlaceId) -> Option<&mut Vec<Spot>> {
        let is_seen = navigator.familiarity(place) != Familiarity::Unknown;
        is_seen.then(|| self.left.entry(place).or_insert_with(|| navigator.spots(place)))
    }

    fn score(&self, point: Vec3, feet: Vec3) -> f32 {
        let distances = [nearest(point, &self.points), nearest(point, &self.objects), point.distance(feet)];
        WEIGHTS.iter().zip(distances).map(|(weight, metres)| weight * metres).sum()
    }

    /// The best point of those that a search still wants, within a random distance of the nearest.
    pub fn choose(&mut self, own: &mut Faculties<'_>, search: Search) -> Option<Step> {
        let radius = own.rng.random::<f32>() * RADIUS[usize::from(search == Search::Sweep)];
        let navigator = &mut own.navigator;
        let wanted = if let Search::Know(wanted) = search { wanted } else { Familiarity::Seen };
        let (mut furthest, mut best) = (f32::INFINITY, None::<(f32, PlaceId, Spot)>);
        navigator.begin_nearest();
        while let Some((place, metres)) = navigator.next_nearest().filter(|&(_, metres)| metres <= furthest) {
            let spot = if navigator.familiarity(place) < wanted {
                let is_worth_it = search == Search::Sweep || !navigator.is_scrap(place);
                (is_worth_it && !self.tried.contains(&(place, wanted))).then(|| navigator.middle(place))
            } else if search == Search::Sweep {
                self.spots(navigator, place).and_then(|spots| spots.first().copied())
            } else {
                None
            };
            let Some(spot) = spot else { continue };
            furthest = furthest.min(metres + radius);
            let score = self.score(spot.at, navigator.feet());
            if best.is_none_or(|(most, ..)| score > most) {
                best = Some((score, place, spot));
            }
        }
        let (_, place, spot) = best?;
        let until = if navigator.familiarity(place) < wanted {
            Until::Knows(place, wanted)
        } else {
            Until::Passes(place, spot)
        };
        Some(Step::Go(Trip::to_cell(spot.cell, until)))
    }

    /// A trip that [`Self::choose`] gave is over, whether or not it got there.
    pub fn close(&mut self, until: Until, is_done: bool) {
        match until {
            Until::Knows(place, wanted) => {
                self.tried.insert((place, wanted));
            }
            Until::Passes(place, spot) => {
                self.left.entry(place).or_default().retain(|&own| own != spot);
                self.missed.extend((!is_done).then_some((place, spot)));
            }
            _ => {}
        }
    }

    /// With a new key, what failed may not fail again.
    pub fn reopen(&mut self) {
        self.tried.clear();
        for (place, spot) in self.missed.drain(..) {
            self.left.entry(place).or_default().push(spot);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_scores_by_the_papers_formula() {
        let along = |x: f32| Vec3::X * x;
        let ground =
            Ground { points: vec![along(0.0), along(6.0)], objects: vec![along(3.0)], ..Ground::default() };
        assert_eq!(ground.score(along(10.0), along(1.0)), 10.0 * 4.0 + 3.0 * 7.0 + 2.0 * 9.0);
    }
}
