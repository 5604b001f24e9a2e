//! The motive brain: it weighs what it remembers against what it might find, and goes where the draw falls.

mod candidates;
mod fighting;
mod glance;
mod overhead;
mod score;
mod shelf;
mod stakes;
mod terms;
mod thesis;

use footfall_level::{Motive, Player};
use rand::RngExt;

use crate::navigate::{Destination, Fear, Lead};
use crate::scene::Role;
use crate::{Brain, Faculties, MODEL, Mark, Persona, Rng, mix, ticks};
use candidates::Candidates;
pub(crate) use glance::Glance;
use glance::Glances;
use score::{Candidate, Draw};
pub(crate) use shelf::Shelf;
pub(crate) use stakes::Stray;
pub use terms::{TERMS, Term};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Entity(usize),
    Lead(Lead),
    /// With where it was when it was weighed.
    Stray(Stray, glam::Vec3),
}

/// A thought's working, which stays as it was left until the next.
#[derive(Default)]
pub(crate) struct Weighing {
    /// Nothing before the first thought.
    pub tick: Option<u32>,
    /// Entities, directions, remembered directions with the current one, and then edges of the map.
    pub list: Vec<Candidate>,
    pub directions_end: usize,
    pub remembered_end: usize,
    pub draw: Draw,
}

/// The target being pursued, and how.
#[derive(Clone, Copy, Debug)]
struct Pursuit {
    target: Target,
    is_careful: bool,
    /// Where the route was planned to, which for an entity out of view may be the wrong spot.
    destination: Destination,
    /// Ticks spent without knowing a way there.
    ticks_guessing: u32,
}

pub(crate) struct MotiveBrain {
    persona: Persona,
    pursuit: Option<Pursuit>,
    next_thought: u32,
    /// Until this tick, or until its map is this large, only an entity that outscores its target makes it think again.
    absorbed_until: u32,
    news_at: f32,
    /// Changes of mind since it last arrived anywhere.
    changes: u32,
    /// It has turned full circle since it last went after something.
    has_swept: bool,
    /// How many keys it had on the last tick.
    keys: usize,
    glances: Glances,
    shelf: Shelf,
    candidates: Candidates,
    footwork: fighting::Footwork,
}

impl Brain for MotiveBrain {
    fn reset(&mut self, persona: Persona, rng: &mut Rng) {
        (self.persona, self.pursuit, self.next_thought, self.changes, self.has_swept) =
            (persona, None, 0, 0, false);
        self.glances.reset(rng);
        self.shelf.clear();
        self.keys = 0;
        self.candidates.reset();
        self.footwork = Default::default();
    }

    /// Gives up when nothing appeals and nothing is left to explore.
    fn act(&mut self, own: &mut Faculties<'_>) -> bool {
        if !own.navigator.is_dropping() {
            let is_lively = own.navigator.scene().arena.is_lively();
            if std::mem::replace(&mut self.keys, own.navigator.key_count()) < self.keys {
                self.shelf.clear();
            }
            if own.has_combat() {
                self.heed_danger(own);
            }
            if self.glances.turn(&mut own.navigator, own.tick) {
                return true;
            }
            let is_due = own.tick >= self.next_thought;
            if !(is_lively && self.keep_after_live(own)) {
                self.keep_course(own, is_due);
            }
            if self.pursuit.is_none() || (is_due && !self.is_resolved(own) && !self.is_absorbed(own)) {
                if !self.think(own) {
                    return false;
                }
                self.grow_absorbed(own);
            } else if is_due {
                self.rest_thought(own);
            }
            if is_lively && self.trade_shots(own) {
                return true;
            }
            if is_due && !own.is_in_combat() {
                self.glances.consider(&self.persona, own);
            }
            if self.glances.turn(&mut own.navigator, own.tick) {
                return true;
            }
        }
        own.navigator.walk(own.tick);
        true
    }
}

impl MotiveBrain {
    pub fn new(player: &Player) -> Self {
        Self {
            persona: Persona::default(),
            pursuit: None,
            next_thought: 0,
            absorbed_until: 0,
            news_at: 0.0,
            changes: 0,
            has_swept: false,
            keys: 0,
            glances: Glances::new(player),
            shelf: Shelf::default(),
            candidates: Candidates::new(player),
            footwork: Default::default(),
        }
    }

    pub fn weighing(&self) -> &Weighing {
        &self.candidates.last
    }

    /// Whether it explores by lookouts.
    pub fn reads_map(&self) -> bool {
        self.candidates.reads_map
    }

    pub fn target(&self) -> Option<Target> {
        self.pursuit.map(|pursuit| pursuit.target)
    }

    pub fn glance(&self) -> Option<Glance> {
        self.glances.current()
    }

    /// The more often it has changed its mind, the likelier it is to press on.
    fn is_resolved(&self, own: &mut Faculties<'_>) -> bool {
        self.changes > 0
            && own.rng.random::<f32>()
                < (self.changes as f32 * MODEL.resolve_per_change).min(MODEL.most_resolve)
    }

    fn grow_absorbed(&mut self, own: &mut Faculties<'_>) {
        let seconds = MODEL.absorbed_seconds[usize::from(self.candidates.reads_map)];
        self.absorbed_until = own.tick + ticks(mix(seconds, own.rng.random()));
        self.news_at = own.navigator.map_size() as f32 * (1.0 + MODEL.news_growth);
        if self.candidates.is_overhead && matches!(self.target(), Some(Target::Lead(_))) {
            self.next_thought = self.absorbed_until;
        }
    }

    fn is_absorbed(&mut self, own: &mut Faculties<'_>) -> bool {
        let target = self
            .target()
            .filter(|_| own.tick < self.absorbed_until && (own.navigator.map_size() as f32) < self.news_at);
        target.is_some_and(|target| !self.candidates.is_tempted(&self.persona, target, &self.shelf, own))
    }

    fn rest_thought(&mut self, own: &Faculties<'_>) {
        self.next_thought = own.tick
            + ticks(MODEL.think_seconds + MODEL.think_seconds_per_entity * own.memory.items().len() as f32);
    }

    /// Ends a pursuit that is over, and plans again where the route no longer serves.
    fn keep_course(&mut self, own: &mut Faculties<'_>, is_due: bool) {
        let Some(pursuit) = &mut self.pursuit else { return };
        let has_arrived = own.navigator.has_arrived();
        pursuit.ticks_guessing += u32::from(own.navigator.is_guessing());
        let mut needs_route = has_arrived || (is_due && own.navigator.should_replan());
        let is_over = match pursuit.target {
            Target::Lead(lead) => {
                let is_within = |metres: f32| lead.at.distance(own.navigator.feet()) <= metres;
                // A lookout's view is from its very middle.
                let stops_short = self.candidates.is_overhead && !self.candidates.reads_map;
                let is_near = (is_due && is_within(MODEL.explored_within))
                    || (stops_short && is_within(MODEL.arrived_within));
                (has_arrived || is_near) && own.navigator.is_used_up(&lead)
            }
            Target::Stray(..) => false,
            Target::Entity(entity) => match own.memory.get(entity).filter(|_| own.can_visit(entity)) {
                None => true,
                Some(item) => {
                    let is_exact = pursuit.destination == Destination::Entity(entity);
                    let patience = ticks(mix(MODEL.patience, self.persona.motive(Motive::Completion)));
                    let is_fed_up = item.impression.role == Role::Optional
                        && own.navigator.need(entity).is_none()
                        && pursuit.ticks_guessing > patience;
                    needs_route |= item.in_view && !is_exact;
                    if has_arrived && !own.navigator.is_guessing() {
                        own.memory.correct(entity);
                    }
                    if is_fed_up {
                        self.shelf.put(entity, own.navigator.map_size());
                    }
                    is_fed_up
                }
            },
        };
        let Pursuit { target, is_careful, ticks_guessing, .. } = *pursuit;
        if is_over {
            self.changes = 0;
            self.drop_target(own);
        } else if needs_route {
            self.set_off(own, target, is_careful, ticks_guessing);
        }
    }

    /// Chooses a target. Returns false if there is none to choose.
    fn think(&mut self, own: &mut Faculties<'_>) -> bool {
        self.rest_thought(own);
        // Each target without a way is shelved or dropped, so this ends.
        loop {
            let current = self.target();
            let Some(target) = self.candidates.choose(&self.persona, current, &mut self.shelf, own) else {
                return false;
            };
            if target.is(current) {
                return true;
            }
            if let Target::Entity(entity) = target {
                let is_exit = own.memory.get(entity).is_some_and(|item| item.impression.role == Role::Final);
                let is_thorough = self.persona.motive(Motive::Completion) >= MODEL.thorough_from;
                if is_exit
                    && is_thorough
                    && !std::mem::replace(&mut self.has_swept, true)
                    && self.glances.sweep(own.tick)
                {
                    self.drop_target(own);
                    return true;
                }
                self.has_swept &= is_exit;
            }
            self.changes += u32::from(current.is_some());
            let care =
                (self.persona.motive(Motive::Caution) + 1.0 - self.persona.motive(Motive::Curiosity)) / 2.0;
            let is_careful = own.rng.random::<f32>() < care;
            if self.set_off(own, target, is_careful, 0) {
                return true;
            }
        }
    }

    /// Plans a route, or gives the target up if there is none.
    fn set_off(
        &mut self,
        own: &mut Faculties<'_>,
        target: Target,
        is_careful: bool,
        ticks_guessing: u32,
    ) -> bool {
        let entity = if let Target::Entity(entity) = target { Some(entity) } else { None };
        if self.candidates.is_overhead {
            own.navigator.shun_walls();
        }
        let dreads = self.dreads(own, target, is_careful);
        let plan = |own: &mut Faculties<'_>, destination: Destination| {
            let feared = own
                .memory
                .items()
                .iter()
                .filter(|item| is_careful && item.impression.is_hazard && item.impression.liking < 0.0);
            let strength = |liking: f32| (-liking).min(1.0);
            let fears = feared.map(|item| Fear {
                at: item.at(),
                strength: strength(item.impression.liking),
                radius: 0.0,
            });
            let fears = (is_careful || !dreads.is_empty()).then(|| fears.chain(dreads.iter().copied()));
            own.navigator.plan(destination, fears).then_some(destination)
        };
        // What moves may be met elsewhere on its route, and an enemy may be shot from here.
        let on_route = entity.filter(|&entity| own.navigator.scene().arena.nature(entity).is_live());
        let wanted = self.destination(own, target);
        let planned = wanted.and_then(|destination| plan(own, destination)).or_else(|| {
            let is_in_line = target.foe(own).is_some_and(|foe| own.can_hit(Mark::Foe(foe.id)));
            on_route
                .and_then(|entity| plan(own, Destination::Entity(entity)))
                .or(wanted.filter(|_| is_in_line))
        });
        if let Some(destination) = planned {
            own.memory.set_target(entity);
            self.pursuit = Some(Pursuit { target, is_careful, destination, ticks_guessing });
            return true;
        }
        self.give_up(own, target);
        self.drop_target(own);
        false
    }

    fn give_up(&mut self, own: &Faculties<'_>, target: Target) {
        match target {
            Target::Entity(entity) => self.shelf.put(entity, own.navigator.map_size()),
            Target::Stray(stray, _) => self.candidates.given_up.put(stray, own.navigator.map_size()),
            Target::Lead(lead) => self.candidates.forget(&lead),
        }
    }

    fn drop_target(&mut self, own: &mut Faculties<'_>) {
        self.pursuit = None;
        own.memory.set_target(None);
    }
}
