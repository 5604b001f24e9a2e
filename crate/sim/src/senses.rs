//! The only way in which the world reaches a player's map and memory.

mod hearing;
mod live;

use footfall_level::View;
use footfall_world::{CellId, Line, PlaceId, SECTORS};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rand::RngExt;

use crate::legs::Legs;
use crate::memory::{Impression, Memory};
use crate::mental_map::MentalMap;
use crate::scene::Role;
use crate::vantage::{Sighting, Vantage, Vantages};
use crate::{Encounter, Fight, MODEL, Outcome, Rng, RuleState, Scene, TICKS_PER_SECOND, Walk};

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
    /// What may be in sight from the player's place, less what it had visited when it got there.
    about: Vec<Sighting>,
    /// The place that the player is in, and the sectors that it has already taken in from there.
    taken_in: Option<(PlaceId, u32)>,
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
            about: Vec::new(),
            taken_in: None,
            unlocked: (0, 0),
        }
    }

    /// Readies the senses and the mind for the player of `walk`.
    pub fn reset(&mut self, scene: &Scene, mind: &mut Mind, walk: &Walk) {
        self.acquaintance.clear();
        self.acquaintance.resize(scene.props.len(), Acquaintance::None);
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
        let vantage = self.vantages.at(scene, place);

        let unlocked = (mind.rules.opened(), mind.rules.keys().len());
        let is_same = std::mem::replace(&mut self.unlocked, unlocked) == unlocked;
        let before = self.taken_in.filter(|&(last, _)| last == place && is_same).map(|(_, sectors)| sectors);
        if before.is_none() {
            mind.map.walk_on(place);
            let is_new = |entity: u16| self.acquaintance[entity as usize] != Acquaintance::Visited;
            self.about.clear();
            self.about.extend(vantage.in_sight.iter().filter(|sighting| is_new(sighting.entity)));
            // It may have begun here, or been sent.
            for &door in scene.world.blockers_at(place) {
                mind.rules.touch(door);
            }
        }
        let in_view = self.cone.sectors(legs.yaw());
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

        let mut meeting = Meeting { scene, vantage, acquaintance: &mut self.acquaintance, mind, fight, walk };
        let is_lively = scene.arena.is_lively();
        if is_lively {
            meeting.look_at_live(&self.cone, legs);
        }
        meeting.look(&self.about, &self.cone, legs);
        if !scene.sounds.is_empty() {
            meeting.listen(legs.feet());
        }
        meeting.visit(legs.feet()).or_else(|| is_lively.then(|| meeting.visit_live(legs.feet()))?)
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

/// One tick's dealings between a player and the entities around it.
struct Meeting<'a> {
    scene: &'a Scene,
    vantage: &'a Vantage,
    acquaintance: &'a mut [Acquaintance],
    mind: &'a mut Mind,
    fight: &'a mut Fight,
    walk: &'a mut Walk,
}

impl Meeting<'_> {
    fn look(&mut self, about: &[Sighting], cone: &Cone, legs: &Legs) {
        let (scene, tick, feet) = (self.scene, self.walk.ticks(), legs.feet());
        let (world, has_movers) = (&scene.world, !scene.world.geometry.fixtures.movers.is_empty());
        let head = feet + Vec3::Y * world.player.eye as f32;
        for &Sighting { entity, shows_from_middle, centre, half_width } in about {
            if !cone.holds(legs.facing(), centre - feet.xz(), half_width) {
                continue;
            }
            let (entity, prop) = (entity as usize, &scene.props[entity as usize]);
            if self.acquaintance[entity] == Acquaintance::Visited
                || prop.distance_squared(head) > prop.noticed_within * prop.noticed_within
                || !self.mind.rules.has_appeared(entity)
            {
                continue;
            }
            // The cache may keep a thing in view, but only an exact ray brings it into view.
            let stays = shows_from_middle && self.mind.memory.get(entity).is_some_and(|item| item.in_view);
            let shows = || prop.shows(world, feet, world.eye(feet), |door| self.mind.rules.is_open(door));
            let seconds = || f64::from(tick) / f64::from(TICKS_PER_SECOND);
            if (stays || shows()) && !(has_movers && prop.is_eclipsed(world, world.eye(feet), seconds())) {
                self.notice(entity);
                self.mind.memory.behold(entity, tick);
            }
        }
        let Mind { memory, rng, .. } = self.mind;
        memory.fade(tick, |entity| misplace(scene, entity, rng));
    }

    fn notice(&mut self, entity: usize) {
        if self.acquaintance[entity] == Acquaintance::None {
            self.acquaintance[entity] = Acquaintance::Seen;
            self.walk.seen.push(Encounter { entity: entity as u32, tick: self.walk.ticks() });
        }
        if self.mind.memory.get(entity).is_none() {
            self.mind.memory.learn(impression(self.scene, entity, self.walk));
        }
    }

    fn visit(&mut self, feet: Vec3) -> Option<Outcome> {
        for entity in self.vantage.in_reach.iter().map(|&entity| entity as usize) {
            let prop = &self.scene.props[entity];
            if self.acquaintance[entity] == Acquaintance::Visited
                || !prop.is_visited_from(&self.scene.world, feet, |door| self.mind.rules.is_open(door))
                || !self.mind.rules.has_appeared(entity)
                || !self.fight.can_take(&self.scene.arena, entity)
            {
                continue;
            }
            if let Some(outcome) = self.arrive(entity) {
                return Some(outcome);
            }
        }
        None
    }

    /// The player has come to an entity that it has not visited.
    fn arrive(&mut self, entity: usize) -> Option<Outcome> {
        let role = self.scene.props[entity].role;
        self.notice(entity);
        // Passing the exit on the way to something else does not end the run.
        if role == Role::Final && self.mind.memory.target() != Some(entity) {
            return None;
        }
        self.acquaintance[entity] = Acquaintance::Visited;
        self.walk.visited.push(Encounter { entity: entity as u32, tick: self.walk.ticks() });
        self.mind.memory.forget(entity);
        self.fight.take(&self.scene.arena, entity);
        self.mind.memory.mandatory_left -= usize::from(role == Role::Mandatory);
        self.mind.rules.visit(entity).into_iter().for_each(|newcomer| self.herald(newcomer));
        (role == Role::Final).then_some(Outcome::Finished)
    }

    /// An entity has appeared. A player who needs it, and has no compass for it, has to look everywhere again.
    fn herald(&mut self, entity: usize) {
        let prop = &self.scene.props[entity];
        if prop.always_known {
            self.mind.memory.learn(impression(self.scene, entity, self.walk));
        } else if prop.role != Role::Optional || self.scene.rules.is_key(entity) {
            self.mind.map.grow_stale();
        }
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

/// A spot near an entity. It is on the same side of every wall and door: people forget the spot, not the room.
fn misplace(scene: &Scene, entity: usize, rng: &mut Rng) -> Option<(CellId, Vec3)> {
    let (grid, prop) = (&scene.world.grid, &scene.props[entity]);
    let error =
        (Vec2::new(rng.random(), rng.random()) * 2.0 - 1.0).clamp_length_max(1.0) * MODEL.recall_error;
    let anchor = prop.anchor.filter(|_| !scene.arena.nature(entity).is_live())?;
    let mut cell = anchor;
    for way in Line::between_middles((error / grid.cell_size()).as_ivec2()) {
        let is_free = |&next: &CellId| scene.world.places.gates.at(grid.place(next)).is_none();
        let Some(next) = grid.step(cell, way).filter(is_free) else { break };
        cell = next;
    }
    Some((cell, prop.foot() + grid.middle(cell) - grid.middle(anchor)))
}
