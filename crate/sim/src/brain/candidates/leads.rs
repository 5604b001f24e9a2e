//! The candidates that are somewhere to explore: directions, remembered directions, edges and spots.

use footfall_level::{Player, Sort, View};
use footfall_world::larger;
use glam::Vec3Swizzles;
use rand::RngExt;

use super::{Candidates, Thought, urge};
use crate::brain::score::{self, Candidate, Pull};
use crate::brain::terms::Terms;
use crate::brain::{Target, Weighing, overhead};
use crate::navigate::{Bearing, Lead, Need};
use crate::{Faculties, MODEL, mix, ticks};

/// Metres. Remembered directions that end nearer to each other than this are one.
const SAME_LEAD: f32 = 5.0;
/// The best spots that go into the draw.
const MOST_SPOTS: usize = 24;

impl Candidates {
    pub(super) fn add_edges(&mut self, thought: &Thought<'_>, own: &mut Faculties<'_>) {
        if !self.is_overhead {
            own.navigator.find_edges(&mut self.edges);
            self.last
                .list
                .extend(self.edges.iter().map(|&edge| distant_lead(thought, &self.pulls, edge, own)));
            return;
        }
        own.navigator.find_spots(&mut self.spots);
        let weighed = self.spots.iter().map(overhead::spot_terms);
        let Some(best) = weighed.max_by(|a, b| a.sum().total_cmp(&b.sum())) else { return };
        self.last.list.extend(self.spots.iter().map(|spot| {
            let (mut candidate, own_terms) =
                (distant_lead(thought, &self.pulls, spot.lead, own), overhead::spot_terms(spot));
            candidate.terms.distance = own_terms.distance - best.distance;
            candidate.terms.straight_on = own_terms.straight_on - best.straight_on;
            candidate.terms.running_on = own_terms.running_on;
            candidate
        }));
    }

    pub(super) fn keep_best_spots(&mut self) {
        let Weighing { list, remembered_end, .. } = &mut self.last;
        if list.len() > *remembered_end + MOST_SPOTS {
            list[*remembered_end..].order_by(|a, b| b.terms.sum().total_cmp(&a.terms.sum()));
            list.truncate(*remembered_end + MOST_SPOTS);
        }
    }

    /// Edges cost a search, which is wasted if one of the first `entities` candidates outscores any that there could be.
    pub(super) fn could_draw_an_edge(&self, thought: &Thought<'_>, entities: usize) -> bool {
        let on_the_way: f32 = self.pulls.iter().map(|pull| larger(pull.appeal, 0.0)).sum();
        let most = thought.search + thought.per_metre * MODEL.unknown_worth + on_the_way;
        self.last.list[..entities].iter().all(|entity| entity.terms.sum() < most + MODEL.draw_window)
    }

    pub(super) fn add_directions(&mut self, thought: &Thought<'_>, own: &mut Faculties<'_>) {
        let facing = own.navigator.facing();
        let ahead = if self.is_planar { Bearing::nearest(90.0) } else { own.navigator.bearing() };
        for &turn in &self.fan {
            if let Some(lead) = own.navigator.sightline(ahead.turned(turn)) {
                let way = own.navigator.way(ahead.turned(turn));
                let terms = Terms {
                    curiosity: thought.per_metre * lead.worth,
                    on_the_way: score::on_the_way(&self.pulls, way),
                    goal: thought.search,
                    turning: MODEL.turning_back * (way.dot(facing) - 1.0) / 2.0,
                    ..Terms::default()
                };
                self.last.list.push(Candidate { target: Target::Lead(lead), way, terms });
            }
        }
    }

    pub(super) fn add_remembered(&mut self, thought: &Thought<'_>, own: &Faculties<'_>) {
        self.remembered
            .retain(|lead| !own.navigator.is_used_up(lead) && thought.current != Some(Target::Lead(*lead)));
        self.last.list.extend(self.remembered.iter().map(|&lead| {
            let mut candidate = distant_lead(thought, &self.pulls, lead, own);
            candidate.terms.turning = -MODEL.turning_back;
            candidate
        }));
        let doors = own.navigator.doors_to_open().filter(|&door| thought.current != Some(Target::Lead(door)));
        self.last.list.extend(doors.map(|door| distant_lead(thought, &self.pulls, door, own)));
        self.add_current(thought, own);
    }

    pub(super) fn add_current(&mut self, thought: &Thought<'_>, own: &Faculties<'_>) {
        if let Some(Target::Lead(lead)) = thought.current {
            let mut candidate = distant_lead(thought, &self.pulls, lead, own);
            (candidate.terms.curiosity, candidate.terms.commitment) =
                (thought.per_metre * lead.worth, MODEL.commitment);
            self.last.list.push(candidate);
        }
    }

    /// Marks down the directions, which are the candidates from `first` on, by how ill they fit the hunch.
    ///
    /// Between like ways a player goes by a whim, and keeps to it. Without one, the tiles' lie would decide for everyone.
    pub(super) fn follow_hunch(&mut self, first: usize, own: &mut Faculties<'_>) {
        if own.tick >= self.hunch_ends {
            self.hunch = libm::sincosf(std::f32::consts::TAU * own.rng.random::<f32>()).into();
            self.hunch_ends = own.tick + ticks(mix(MODEL.hunch_seconds, own.rng.random()));
        }
        let fit = |candidate: &Candidate| {
            MODEL.hunch[usize::from(self.is_overhead)] / 2.0 * candidate.way.dot(self.hunch)
        };
        let directions = self.last.list[first..].iter().filter(|candidate| candidate.is_new_direction());
        let best = directions.map(fit).fold(f32::NEG_INFINITY, larger);
        for candidate in self.last.list[first..].iter_mut().filter(|candidate| candidate.is_new_direction()) {
            candidate.terms.hunch = fit(candidate) - best;
        }
    }

    /// Keeps the most promising of the directions that were not taken.
    pub(super) fn remember(
        &mut self,
        directions: std::ops::Range<usize>,
        chosen: Option<Target>,
        own: &Faculties<'_>,
    ) {
        let feet = own.navigator.feet();
        let promise = |lead: &Lead| lead.worth * score::fading(lead.at.distance(feet));
        // The place that a new direction would take, and the promise that it must beat.
        let weakest = |remembered: &[Lead]| {
            let promises = remembered.iter().map(promise).enumerate();
            promises.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| remembered.len() >= own.memory.capacity())
        };
        let mut to_beat = weakest(&self.remembered);
        for candidate in &self.last.list[directions] {
            let Target::Lead(lead) = candidate.target else { continue };
            let is_near = |other: &Lead| other.at.distance_squared(lead.at) < SAME_LEAD * SAME_LEAD;
            if to_beat.is_some_and(|(_, least)| promise(&lead) <= least)
                || matches!(chosen, Some(Target::Lead(taken)) if is_near(&taken))
                || self.remembered.iter().any(is_near)
            {
                continue;
            }
            match to_beat {
                Some((slot, _)) => self.remembered[slot] = lead,
                None => self.remembered.push(lead),
            }
            to_beat = weakest(&self.remembered);
        }
    }
}

/// A lead that is not along a line from here.
pub(super) fn distant_lead(
    thought: &Thought<'_>,
    pulls: &[Pull],
    lead: Lead,
    own: &Faculties<'_>,
) -> Candidate {
    let offset = lead.at - own.navigator.feet();
    let way = offset.xz().normalize_or_zero();
    let terms = Terms {
        curiosity: thought.per_metre * lead.worth * score::fading(offset.length()),
        on_the_way: score::on_the_way(pulls, way),
        goal: thought.search + if lead.is_door { urge(thought.persona, Need::Wanted) } else { 0.0 },
        ..Terms::default()
    };
    Candidate { target: Target::Lead(lead), way, terms }
}

/// Fine steps within the view and coarse ones behind, the same to the left as to the right.
pub(super) fn fan(player: &Player) -> Vec<Bearing> {
    let half_view = if player.view.sees_all_round() { 180.0 } else { player.fov as f32 / 2.0 };
    let every = |step: f32| (1..).map(move |count| count as f32 * step).take_while(|&angle| angle < 180.0);
    let in_view = every(MODEL.direction_step).filter(|&angle| angle <= half_view);
    let behind = every(MODEL.direction_step_behind).filter(|&angle| angle > half_view);
    let sides = in_view.chain(behind).filter(|_| player.view != View::Side).flat_map(|angle| [angle, -angle]);
    [0.0, 180.0].into_iter().chain(sides).map(Bearing::nearest).collect()
}
