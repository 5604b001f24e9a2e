//! Gathers what a player could go for: entities, directions, remembered directions and the edge of its map.

use footfall_level::{Motive, Player, Scoring, Sort, View};
use footfall_world::larger;
use glam::{Vec2, Vec3Swizzles};
use rand::RngExt;

use super::overhead;
use super::score::{self, Candidate, Pull};
use super::shelf::Shelf;
use super::stakes::{self, Stray};
use super::terms::Terms;
use super::{Faculties, Target, Weighing, thesis};
use crate::navigate::{Bearing, Lead, Need, Spot};
use crate::scene::Role;
use crate::{MODEL, Persona, mix, ticks};

/// Metres. Remembered directions that end nearer to each other than this are one.
const SAME_LEAD: f32 = 5.0;
/// The best spots that go into the draw.
const MOST_SPOTS: usize = 24;

pub(super) struct Candidates {
    /// The directions considered, as turns from straight ahead.
    fan: Vec<Bearing>,
    /// In a side view the fan is fixed to the world and not to the player.
    is_planar: bool,
    /// From above, it weighs spots to look from in place of directions and edges.
    pub is_overhead: bool,
    is_fitted: bool,
    /// Directions that looked good and were not taken.
    remembered: Vec<Lead>,
    /// Where it feels that the way on lies, as `(x, z)`, and the tick on which it will feel otherwise.
    hunch: Vec2,
    hunch_ends: u32,
    pub last: Weighing,
    pub given_up: Shelf<Stray>,
    pulls: Vec<Pull>,
    edges: Vec<Lead>,
    spots: Vec<Spot>,
}

/// What one thought knows beyond its faculties.
struct Thought<'a> {
    persona: &'a Persona,
    current: Option<Target>,
    /// The score of each metre of unexplored floor.
    per_metre: f32,
    /// The score of any exploring.
    search: f32,
}

impl Candidates {
    pub fn new(player: &Player) -> Self {
        let is_fitted = player.scoring == Scoring::Fitted;
        let is_overhead = is_fitted && player.view == View::TopDown;
        Self {
            fan: if is_overhead { Vec::new() } else { fan(player) },
            is_overhead,
            is_fitted,
            spots: Vec::new(),
            is_planar: player.view == View::Side,
            remembered: Vec::new(),
            hunch: Vec2::ZERO,
            hunch_ends: 0,
            last: Weighing::default(),
            given_up: Shelf::default(),
            pulls: Vec::new(),
            edges: Vec::new(),
        }
    }

    pub fn reset(&mut self) {
        self.remembered.clear();
        self.given_up.clear();
        (self.hunch_ends, self.last.tick) = (0, None);
    }

    pub fn forget(&mut self, lead: &Lead) {
        self.remembered.retain(|remembered| remembered.place != lead.place);
    }

    /// Scores every candidate and draws one.
    pub fn choose(
        &mut self,
        persona: &Persona,
        current: Option<Target>,
        shelf: &mut Shelf,
        own: &mut Faculties<'_>,
    ) -> Option<Target> {
        let mut thought = Thought {
            persona,
            current,
            per_metre: persona.motive(Motive::Curiosity) / own.navigator.sightline_range(),
            search: MODEL.wanderlust[usize::from(self.is_overhead)],
        };
        self.last.list.clear();
        let wants_goal = own.memory.has_exit || own.memory.mandatory_left > 0;
        if !self.add_entities(&thought, shelf, own) && wants_goal {
            thought.search += mix(MODEL.search, persona.motive(Motive::Efficiency));
        }
        if own.has_combat() {
            stakes::add_strays(&mut self.last.list, (persona, current), &self.given_up, own);
        }
        let entities = self.last.list.len();
        self.add_directions(&thought, own);
        let directions = entities..self.last.list.len();
        self.add_remembered(&thought, own);
        (self.last.tick, self.last.directions_end, self.last.remembered_end) =
            (Some(own.tick), directions.end, self.last.list.len());
        // In a fight, anywhere else may be better than here.
        let is_fighting = current.is_some_and(|target| target.foe(own).is_some());
        let is_free = current.is_none() && (own.has_combat() || self.could_draw_an_edge(&thought, entities));
        if is_fighting || is_free {
            self.add_edges(&thought, own);
            if self.last.list.is_empty() {
                if shelf.reconsider(own.navigator.map_size()) {
                    return self.choose(persona, current, shelf, own);
                }
                // A goal that has been neither seen nor given up must be tucked away somewhere.
                if own.memory.misses_a_goal() || own.navigator.misses_a_key(own.memory) {
                    own.navigator.find_unwalked(&mut self.edges);
                    self.last.list.extend(
                        self.edges.iter().map(|&edge| distant_lead(&thought, &self.pulls, edge, own)),
                    );
                }
            }
        }
        if own.has_combat() {
            stakes::weigh(&mut self.last.list, persona, own);
        }
        if self.is_overhead {
            overhead::heed_hazards(&mut self.last.list[entities..], own);
        }
        if self.is_fitted {
            self.follow_hunch(entities, own);
            self.keep_best_spots();
        } else {
            thesis::rescore(&mut self.last.list, own);
        }
        let chosen = self.last.draw.make(&self.last.list, own.rng.random());
        self.remember(directions, chosen, own);
        chosen
    }

    fn add_edges(&mut self, thought: &Thought<'_>, own: &mut Faculties<'_>) {
        if !self.is_overhead {
            own.navigator.find_edges(&mut self.edges);
            self.last
                .list
                .extend(self.edges.iter().map(|&edge| distant_lead(thought, &self.pulls, edge, own)));
            return;
        }
        own.navigator.find_spots(&mut self.spots);
        let terms_of = |spot| overhead::spot_terms(spot, own.navigator.facing());
        let Some(best) = self.spots.iter().map(terms_of).max_by(|a, b| a.sum().total_cmp(&b.sum())) else {
            return;
        };
        self.last.list.extend(self.spots.iter().map(|spot| {
            let (mut candidate, own_terms) =
                (distant_lead(thought, &self.pulls, spot.lead, own), terms_of(spot));
            candidate.terms.reveals = own_terms.reveals - best.reveals;
            candidate.terms.distance = own_terms.distance - best.distance;
            candidate.terms.straight_on = own_terms.straight_on - best.straight_on;
            candidate
        }));
    }

    fn keep_best_spots(&mut self) {
        let Weighing { list, remembered_end, .. } = &mut self.last;
        if list.len() > *remembered_end + MOST_SPOTS {
            list[*remembered_end..].order_by(|a, b| b.terms.sum().total_cmp(&a.terms.sum()));
            list.truncate(*remembered_end + MOST_SPOTS);
        }
    }

    /// Edges cost a search, which is wasted if one of the first `entities` candidates outscores any that there could be.
    fn could_draw_an_edge(&self, thought: &Thought<'_>, entities: usize) -> bool {
        let on_the_way: f32 = self.pulls.iter().map(|pull| larger(pull.appeal, 0.0)).sum();
        let most = thought.search + thought.per_metre * MODEL.unknown_worth + on_the_way;
        self.last.list[..entities].iter().all(|entity| entity.terms.sum() < most + MODEL.draw_window)
    }

    /// Returns whether a goal is among them.
    fn add_entities(&mut self, thought: &Thought<'_>, shelf: &Shelf, own: &mut Faculties<'_>) -> bool {
        let (items, feet) = (own.memory.items(), own.navigator.feet());
        self.pulls.clear();
        self.pulls.extend(items.iter().map(|item| Pull::new(item, feet)));
        score::keep_strongest(&mut self.pulls);

        let completion = thought.persona.motive(Motive::Completion);
        let (mut left_behind, mut has_goal) = (0.0, false);
        // Exits come last, because they lose whatever the others have.
        for exits in [false, true] {
            for item in items.iter().filter(|item| (item.impression.role == Role::Final) == exits) {
                let impression = &item.impression;
                let need = impression.is_key.then(|| own.navigator.need(impression.entity)).flatten();
                let is_wanted = match impression.role {
                    Role::Optional => {
                        impression.liking > 0.0
                            || need.is_some()
                            || thought.current == Some(Target::Entity(impression.entity))
                            || stakes::is_pressing(thought.persona, impression.entity, item.at(), own)
                    }
                    Role::Mandatory => true,
                    Role::Final => own.memory.mandatory_left == 0,
                };
                if !is_wanted
                    || !own.can_visit(impression.entity)
                    || shelf.holds(impression.entity, own.navigator.map_size())
                {
                    continue;
                }
                let pull = Pull::new(item, feet);
                let mut terms = score::entity_terms(thought.persona, item, &pull, &self.pulls);
                if let Some(need) = need.filter(|_| !exits) {
                    terms.goal = larger(terms.goal, urge(thought.persona, need));
                }
                terms.curiosity = thought.per_metre * own.navigator.unexplored_toward(item.at());
                if exits {
                    terms.left_behind = -left_behind;
                } else {
                    left_behind += larger(terms.sum(), 0.0)
                        + MODEL.regret * completion * completion * larger(impression.liking, 0.0);
                }
                let target = Target::Entity(impression.entity);
                terms.commitment = if thought.current == Some(target) { MODEL.commitment } else { 0.0 };
                has_goal |= impression.role != Role::Optional || need.is_some();
                self.last.list.push(Candidate { target, way: pull.way, terms });
            }
        }
        has_goal
    }

    fn add_directions(&mut self, thought: &Thought<'_>, own: &mut Faculties<'_>) {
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

    fn add_remembered(&mut self, thought: &Thought<'_>, own: &Faculties<'_>) {
        self.remembered
            .retain(|lead| !own.navigator.is_used_up(lead) && thought.current != Some(Target::Lead(*lead)));
        self.last.list.extend(self.remembered.iter().map(|&lead| {
            let mut candidate = distant_lead(thought, &self.pulls, lead, own);
            candidate.terms.turning = -MODEL.turning_back;
            candidate
        }));
        let doors = own.navigator.doors_to_open().filter(|&door| thought.current != Some(Target::Lead(door)));
        self.last.list.extend(doors.map(|door| distant_lead(thought, &self.pulls, door, own)));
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
    fn follow_hunch(&mut self, first: usize, own: &mut Faculties<'_>) {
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
    fn remember(&mut self, directions: std::ops::Range<usize>, chosen: Option<Target>, own: &Faculties<'_>) {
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
fn distant_lead(thought: &Thought<'_>, pulls: &[Pull], lead: Lead, own: &Faculties<'_>) -> Candidate {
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

/// The score of a key, or of the door that it opens: that of a mandatory goal or, when it presses, of the exit.
fn urge(persona: &Persona, need: Need) -> f32 {
    let range = if need == Need::Pressing { MODEL.final_goal } else { MODEL.mandatory_goal };
    mix(range, persona.motive(Motive::Efficiency))
}

/// Fine steps within the view and coarse ones behind, the same to the left as to the right.
fn fan(player: &Player) -> Vec<Bearing> {
    let half_view = if player.view.sees_all_round() { 180.0 } else { player.fov as f32 / 2.0 };
    let every = |step: f32| (1..).map(move |count| count as f32 * step).take_while(|&angle| angle < 180.0);
    let in_view = every(MODEL.direction_step).filter(|&angle| angle <= half_view);
    let behind = every(MODEL.direction_step_behind).filter(|&angle| angle > half_view);
    let sides = in_view.chain(behind).filter(|_| player.view != View::Side).flat_map(|angle| [angle, -angle]);
    [0.0, 180.0].into_iter().chain(sides).map(Bearing::nearest).collect()
}
