//! The only way in which the world reaches a player's map and memory.

mod hearing;
mod live;
mod meeting;

use footfall_level::View;
use footfall_world::{PlaceId, SECTORS};
use glam::Vec2;

use crate::legs::Legs;
use crate::memory::{Impression, Memory};
use crate::mental_map::MentalMap;
use crate::vantage::{Sighting, Vantages};
use crate::{Fight, MODEL, Outcome, Rng, RuleState, Scene, Walk};
use meeting::Meeting;

/// A player's inner state, which the senses write and a brain reads.
pub(crate) struct Mind {
    pub map: MentalMap,
    pub memory: Memory,
    pub rng: Rng,
    pub rules: RuleState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Acquaintance {
    None,
    Seen,
    Visited,
}

/// The part of the circle that a player takes in.
struct Cone {
    /// Degrees to each side.
    half_angle: f32,
    sin: f32,
    cos: f32,
    aware_within: f32,
}

pub(crate) struct Senses {
    pub vantages: Vantages,
    cone: Cone,
    acquaintance: Vec<Acquaintance>,
    /// For each entity, the triangle that last hid it.
    hiders: Vec<Option<usize>>,
    /// What may be in sight from the player's place, less what it had visited when it got there.
    about: Vec<Sighting>,
    /// The same for what may be visited from there.
    at_hand: Vec<u16>,
    /// The place that the player is in, and the sectors that it has already taken in from there.
    taken_in: Option<(PlaceId, u32)>,
    /// The way that it last looked from there.
    yaw: f32,
    /// How many blockers were open, and how many keys it had, when it took them in.
    unlocked: (u32, usize),
}

impl Senses {
    pub fn new(scene: &Scene) -> Self {
        let player = &scene.world.player;
        let half_angle = if player.view.sees_all_round() { 180.0 } else { player.fov as f32 / 2.0 };
        let (sin, cos) = libm::sincosf(half_angle.to_radians());
        let aware_within = MODEL.aware_within[usize::from(player.view == View::ThirdPerson)];
        Self {
            vantages: Vantages::new(scene),
            cone: Cone { half_angle, sin, cos, aware_within },
            acquaintance: Vec::new(),
            hiders: Vec::new(),
            about: Vec::new(),
            at_hand: Vec::new(),
            yaw: 0.0,
            taken_in: None,
            unlocked: (0, 0),
        }
    }

    /// Readies the senses and the mind for the player of `walk`.
    pub fn reset(&mut self, scene: &Scene, mind: &mut Mind, walk: &Walk) {
        self.acquaintance.clear();
        self.acquaintance.resize(scene.props.len(), Acquaintance::None);
        self.hiders.clear();
        self.hiders.resize(scene.props.len(), None);
        self.taken_in = None;
        mind.map.clear();
        mind.rules.reset();
        mind.memory.reset(&walk.persona, scene.props.iter().map(|prop| prop.role));
        for entity in (0..scene.props.len()).filter(|&entity| scene.props[entity].always_known) {
            if mind.rules.has_appeared(entity) {
                mind.memory.learn(impression(scene, entity, walk));
            }
        }
    }

    /// After the mental map is wiped, the same view is news again.
    pub fn look_afresh(&mut self) {
        self.taken_in = None;
    }

    /// Takes in one tick, and records first sightings and visits in `walk`.
    pub fn perceive(
        &mut self,
        scene: &Scene,
        legs: &Legs,
        mind: &mut Mind,
        fight: &mut Fight,
        walk: &mut Walk,
    ) -> Option<Outcome> {
        let place = scene.world.grid.place(legs.cell());
        let unlocked = (mind.rules.opened(), mind.rules.keys().len());
        let is_same = std::mem::replace(&mut self.unlocked, unlocked) == unlocked;
        let before = self.taken_in.filter(|&(last, _)| last == place && is_same).map(|(_, sectors)| sectors);
        if std::mem::replace(&mut self.yaw, legs.yaw()) != self.yaw || before.is_none() {
            self.take_in_floor(scene, place, before, mind);
        }

        let mut meeting = Meeting { scene, acquaintance: &mut self.acquaintance, mind, fight, walk };
        let is_lively = scene.arena.is_lively();
        if is_lively {
            meeting.look_at_live(&self.cone, legs);
        }
        meeting.look(&self.about, &mut self.hiders, &self.cone, legs);
        if !scene.sounds.is_empty() {
            meeting.listen(legs.feet());
        }
        meeting
            .visit(&self.at_hand, legs.feet())
            .or_else(|| is_lively.then(|| meeting.visit_live(legs.feet()))?)
    }

    /// Maps what is in view from a place, but for the sectors that were taken in from it `before`.
    #[inline(never)]
    fn take_in_floor(&mut self, scene: &Scene, place: PlaceId, before: Option<u32>, mind: &mut Mind) {
        let vantage = self.vantages.at(scene, place);
        let in_view = self.cone.sectors(self.yaw);
        let mut fresh = in_view & !before.unwrap_or(0);
        self.taken_in = Some((place, in_view | before.unwrap_or(0)));
        while fresh != 0 {
            // Neighbouring sectors are stored together.
            let first = fresh.trailing_zeros();
            let sectors = first as usize..(first + (fresh >> first).trailing_ones()) as usize;
            fresh &= fresh.wrapping_add(1 << first);
            mind.map.take_in(vantage.outlook.sectors(sectors.clone()));
            for (veils, more) in &vantage.veiled {
                if veils.iter().all(|&veil| mind.rules.is_open(veil)) {
                    mind.map.take_in(more.sectors(sectors.clone()));
                }
            }
        }
        if before.is_none() {
            mind.map.walk_on(place);
            let is_new = |entity: u16| self.acquaintance[entity as usize] != Acquaintance::Visited;
            self.about.clear();
            self.about.extend(vantage.in_sight.iter().filter(|sighting| is_new(sighting.entity)));
            self.at_hand.clear();
            self.at_hand.extend(vantage.in_reach.iter().filter(|&&entity| is_new(entity)));
            // It may have begun here, or been sent.
            for &door in scene.world.blockers_at(place) {
                mind.rules.touch(door);
            }
        }
    }
}

impl Cone {
    /// The sectors whose middles lie in the cone, as bits. There is always one.
    #[inline]
    fn sectors(&self, yaw: f32) -> u32 {
        const PER_DEGREE: f32 = SECTORS as f32 / 360.0;
        let count = ((2.0 * self.half_angle * PER_DEGREE + 0.5) as u32).clamp(1, SECTORS as u32);
        let first = ((yaw + 360.0) * PER_DEGREE - count as f32 / 2.0 + 0.5) as u32;
        (u32::MAX >> (SECTORS as u32 - count)).rotate_left(first)
    }

    #[inline]
    fn holds(&self, facing: Vec2, offset: Vec2, half_width: f32) -> bool {
        let distance = offset.length();
        (self.half_angle >= 180.0)
            | (distance <= self.aware_within + half_width)
            | (facing.dot(offset) + half_width * self.sin >= self.cos * distance)
    }
}

fn impression(scene: &Scene, entity: usize, walk: &Walk) -> Impression {
    let prop = &scene.props[entity];
    Impression {
        entity,
        at: prop.foot(),
        role: prop.role,
        liking: walk.persona.liking(&prop.weights),
        prominence: prop.prominence,
        is_hazard: prop.is_hazard(),
        always_known: prop.always_known,
        is_key: scene.rules.is_key(entity),
    }
}
