//! Entities that move, fight, hurt and give.
//!
//! An [`Arena`] is what a level says of them. Each player has its own [`Fight`], which needs only the player's feet on
//! each tick and exact rays, so a person who plays the level steps the same one. Points are the world's.

mod arena;
mod beat;
mod feeling;
mod firing;
mod foe;
mod hands;
mod kit;
mod log;
mod model;
mod nests;
mod picture;
mod shots;
mod taking;
mod terrain;

use footfall_level::Power;
use glam::Vec3;

pub use self::arena::{Arena, Nature};
pub use self::beat::at_outset;
pub(crate) use self::beat::props_along_routes;
pub(crate) use self::feeling::Figure;
pub use self::feeling::{Danger, FoeId, FoeSighting};
pub(crate) use self::firing::add_firing_spots;
use self::foe::Foe;
pub use self::hands::{Mark, Trigger};
pub use self::kit::{Kit, from_thousandths, thousandths};
pub use self::log::{Deed, DeedKind, FightCounts, FightLog, FightMoment};
pub use self::model::{COMBAT, CombatModel};
pub use self::picture::{FightPicture, FightStatus, FoePicture, ShotPicture};
use self::shots::Shot;
pub use self::taking::Loot;
pub use self::terrain::Terrain;
use crate::{Rng, ticks};

/// One player's copy of a level's enemies, shots and drops, and its own health.
#[derive(Clone, Debug)]
pub struct Fight {
    /// The level's own, in its order, and then those that nests have made.
    foes: Vec<Foe>,
    shots: Vec<Shot>,
    /// The breakable blocks that shots have struck, and how hard. Whoever steps the fight passes them on.
    pub blows: Vec<(usize, f32)>,
    loot: Vec<Loot>,
    /// How many times gems have been dropped.
    drops: u32,
    /// The pick-ups that are taken and the chests that are open.
    taken: Vec<usize>,
    /// The hazards that the player has seen or felt, and where.
    known_hazards: Vec<(usize, Vec3)>,
    log: FightLog,
    rng: Rng,
    tick: u32,
    /// The player's, and how far they moved in the last tick.
    feet: Vec3,
    motion: Vec3,
    next_shot: u32,
    /// The tick on which the player's time in combat will end.
    engaged_until: Option<u32>,
    /// The entity that the player waits at, and the tick after the last on which it did.
    waiting: Option<(usize, u32)>,
    /// The player takes no damage, its shots fly true, and its ammunition never runs out.
    pub is_tester: bool,
}

impl Fight {
    /// The player sets out with `kit`, or with what the level gives. Enemies draw their chances from `rng`.
    pub fn new(arena: &Arena, kit: Option<Kit>, rng: Rng) -> Self {
        let (full_health, kit) = (arena.kit.health, kit.unwrap_or(arena.kit));
        let start = Kit { health: from_thousandths(thousandths(kit.health.min(full_health)).max(1)), ..kit };
        let foes = arena.live.iter().filter(|&&entity| arena.things[entity].foe.is_some());
        Self {
            foes: foes.map(|&entity| Foe::new(entity, &arena.things[entity])).collect(),
            shots: Vec::new(),
            blows: Vec::new(),
            loot: Vec::new(),
            drops: 0,
            taken: Vec::new(),
            known_hazards: Vec::new(),
            log: FightLog { has_combat: arena.has_combat, full_health, start, end: start, deeds: Vec::new() },
            rng,
            tick: 0,
            feet: Vec3::ZERO,
            motion: Vec3::ZERO,
            next_shot: 0,
            engaged_until: None,
            waiting: None,
            is_tester: false,
        }
    }

    /// Plays a tick, counted from 0, for a player who stands at `feet`. Returns false once the player is dead.
    #[inline]
    pub fn step(&mut self, arena: &Arena, terrain: &Terrain<'_>, feet: Vec3, tick: u32) -> bool {
        let before = std::mem::replace(&mut self.feet, feet);
        (self.tick, self.motion) = (tick, if tick == 0 { Vec3::ZERO } else { feet - before });
        (!arena.has_combat && self.shots.is_empty()) || self.play(arena, terrain)
    }

    #[inline(never)]
    fn play(&mut self, arena: &Arena, terrain: &Terrain<'_>) -> bool {
        let (tick, centre) = (self.tick, self.feet + Vec3::Y * (terrain.body.height / 2.0));
        self.fly(arena, terrain);
        for index in 0..self.foes.len() {
            let foe = &mut self.foes[index];
            if foe.health == 0 || !terrain.has_appeared(foe.entity) {
                continue;
            }
            // Foes take turns, so that they neither look nor circle as one.
            let turn = tick + 7 * index as u32;
            foe.walk(terrain, &arena.things[foe.entity], tick, turn);
            foe.look(terrain, self.feet, tick, turn);
            let (attack, sees_player) =
                (foe.attacks(terrain, centre, tick), foe.sees_player && !foe.is_blocked);
            if let Some(build) = attack {
                self.attack(terrain, index, &build, centre);
            }
            if sees_player {
                self.engage();
            }
            self.hatch(arena, terrain, index);
        }
        self.burn(arena, terrain);
        if self.engaged_until.take_if(|until| tick >= *until).is_some() {
            self.note(DeedKind::Disengaged, None, 0);
        }
        self.pick_up_loot(terrain);
        self.is_alive()
    }

    pub fn is_alive(&self) -> bool {
        self.kit().health > 0.0
    }

    pub fn kit(&self) -> &Kit {
        &self.log.end
    }

    pub fn log(&self) -> &FightLog {
        &self.log
    }

    pub fn is_in_combat(&self) -> bool {
        self.engaged_until.is_some()
    }

    /// Where an entity stands now.
    pub fn foot(&self, arena: &Arena, entity: usize) -> Vec3 {
        let thing = &arena.things[entity];
        thing.foe.map_or_else(|| thing.pose(self.tick).0, |foe| self.foes[foe].at)
    }

    /// Whether an entity is an enemy or a nest that has been destroyed.
    pub fn is_destroyed(&self, arena: &Arena, entity: usize) -> bool {
        arena.things[entity].foe.is_some_and(|foe| self.foes[foe].health == 0)
    }

    /// The foes that are there, each with its place.
    fn standing(&self, terrain: &Terrain<'_>) -> impl Iterator<Item = (usize, &Foe)> {
        self.foes.iter().enumerate().filter(|(_, foe)| foe.health > 0 && terrain.has_appeared(foe.entity))
    }

    fn note(&mut self, kind: DeedKind, entity: Option<usize>, amount: u32) {
        self.log.deeds.push(Deed {
            tick: self.tick,
            kind,
            entity: entity.map(|entity| entity as u32),
            amount,
        });
    }

    fn engage(&mut self) {
        if self.engaged_until.replace(self.tick + ticks(COMBAT.lull)).is_none() {
            self.note(DeedKind::Engaged, None, 0);
        }
    }

    fn hurt(&mut self, kind: DeedKind, entity: usize, damage: f64) {
        let health = thousandths(self.kit().health);
        let lost = thousandths(damage * f64::from(self.kit().factor(Power::Armour))).min(health);
        if lost > 0 && !self.is_tester {
            self.log.end.health = from_thousandths(health - lost);
            self.note(kind, Some(entity), lost);
        }
    }
}
