//! Gathers what a player could go for: entities, directions, remembered directions and the edge of its map.

mod leads;

use footfall_level::{Motive, Player, Scoring, View};
use footfall_world::larger;
use glam::Vec2;
use rand::RngExt;

use super::overhead;
use super::score::{self, Candidate, Pull};
use super::shelf::Shelf;
use super::stakes::{self, Stray};
use super::{Faculties, Target, Weighing, thesis};
use crate::navigate::{Bearing, Lead, Need, Spot};
use crate::scene::Role;
use crate::{Familiarity, MODEL, Persona, mix};
use leads::{distant_lead, fan};

pub(super) struct Candidates {
    /// The directions considered, as turns from straight ahead.
    fan: Vec<Bearing>,
    /// In a side view the fan is fixed to the world and not to the player.
    is_planar: bool,
    /// From above, it weighs spots to look from in place of directions and edges.
    pub is_overhead: bool,
    /// From above and with a map, those spots are lookouts.
    pub reads_map: bool,
    is_fitted: bool,
    /// Directions that looked good and were not taken.
    remembered: Vec<Lead>,
    /// Where it feels that the way on lies, as `(x, z)`, and the tick on which it will feel otherwise.
    hunch: Vec2,
    hunch_ends: u32,
    pub last: Weighing,
    /// Room to weigh entities in, without losing the last thought.
    rivals: Vec<Candidate>,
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
    /// It looks along the way to each entity.
    is_full: bool,
}

impl Candidates {
    pub fn new(player: &Player) -> Self {
        let is_fitted = player.scoring == Scoring::Fitted;
        let is_overhead = is_fitted && player.view == View::TopDown;
        Self {
            fan: if is_overhead { Vec::new() } else { fan(player) },
            is_overhead,
            reads_map: is_overhead && player.has_map,
            is_fitted,
            spots: Vec::new(),
            is_planar: player.view == View::Side,
            remembered: Vec::new(),
            hunch: Vec2::ZERO,
            hunch_ends: 0,
            last: Weighing::default(),
            rivals: Vec::new(),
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

    /// Lists what there is to go for among entities.
    fn begin<'a>(
        &mut self,
        persona: &'a Persona,
        current: Option<Target>,
        shelf: &Shelf,
        is_full: bool,
        own: &mut Faculties<'_>,
    ) -> Thought<'a> {
        let mut thought = Thought {
            persona,
            current,
            per_metre: persona.motive(Motive::Curiosity) / own.navigator.sightline_range(),
            search: MODEL.wanderlust[usize::from(self.is_overhead)],
            is_full,
        };
        self.last.list.clear();
        let wants_goal = own.memory.has_exit || own.memory.mandatory_left > 0;
        if !self.add_entities(&thought, shelf, own) && wants_goal {
            thought.search += mix(MODEL.search, persona.motive(Motive::Efficiency));
        }
        if own.has_combat() {
            stakes::add_strays(&mut self.last.list, (persona, current), &self.given_up, own);
        }
        thought
    }

    /// Whether some entity outscores the current target. That takes far less than a whole thought.
    pub fn is_tempted(
        &mut self,
        persona: &Persona,
        current: Target,
        shelf: &Shelf,
        own: &mut Faculties<'_>,
    ) -> bool {
        if !self.is_fitted
            || self.is_overhead
            || current.foe(own).is_some()
            || own.foes().any(|foe| foe.in_view)
        {
            return true;
        }
        std::mem::swap(&mut self.last.list, &mut self.rivals);
        let thought = self.begin(persona, Some(current), shelf, false, own);
        self.add_current(&thought, own);
        if own.has_combat() {
            stakes::weigh(&mut self.last.list, persona, own);
        }
        std::mem::swap(&mut self.last.list, &mut self.rivals);
        let scored = self.rivals.iter().map(|rival| (rival.terms.sum(), &rival.target));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).is_none_or(|(_, best)| !best.is(Some(current)))
    }

    /// Scores every candidate and draws one.
    pub fn choose(
        &mut self,
        persona: &Persona,
        current: Option<Target>,
        shelf: &mut Shelf,
        own: &mut Faculties<'_>,
    ) -> Option<Target> {
        if !self.is_overhead {
            own.navigator.ready_sightlines();
        }
        let thought = self.begin(persona, current, shelf, true, own);
        let entities = self.last.list.len();
        self.add_directions(&thought, own);
        let directions = entities..self.last.list.len();
        self.add_remembered(&thought, own);
        (self.last.tick, self.last.directions_end, self.last.remembered_end) =
            (Some(own.tick), directions.end, self.last.list.len());
        // In a fight, anywhere else may be better than here.
        let is_fighting = current.is_some_and(|target| target.foe(own).is_some());
        // A direction that meets the unknown may have a twin that no direction happens to find.
        let is_unknown = |way: &Candidate| match way.target {
            Target::Lead(lead) => own.navigator.familiarity(lead.place) == Familiarity::Unknown,
            _ => false,
        };
        let seeks_edges =
            || directions.is_empty() || self.last.list[directions.clone()].iter().any(is_unknown);
        let is_free = current.is_none()
            && (own.has_combat() || (seeks_edges() && self.could_draw_an_edge(&thought, entities)));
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
                if thought.is_full {
                    terms.curiosity = thought.per_metre * own.navigator.unexplored_toward(item.at());
                }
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
}

/// The score of a key, or of the door that it opens: that of a mandatory goal or, when it presses, of the exit.
fn urge(persona: &Persona, need: Need) -> f32 {
    let range = if need == Need::Pressing { MODEL.final_goal } else { MODEL.mandatory_goal };
    mix(range, persona.motive(Motive::Efficiency))
}
