//! What every player's fight begins from.

use footfall_level::{
    Chest, Entity, Fighter, FighterKind, FighterStats, Gather, Gift, Harm, Level, Motives, Nest, Vision,
};
use footfall_level::{FINAL_GOAL, MANDATORY_GOAL};
use footfall_world::{Body, Geometry, Rays, Surface};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::beat::Beat;
use super::{Kit, thousandths};

/// Metres between a block and the point that stands for the entity within it.
const SKIN: f32 = 0.05;
/// Metres above its foot: the highest that anything looks from or is aimed at.
const HIGHEST_CHEST: f32 = 1.4;

/// What an entity does, which a player can tell by looking at it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Nature {
    pub fighter: Option<Fighter>,
    pub spawns: Option<Nest>,
    pub hurts: Option<Harm>,
    pub gives: Option<Gift>,
    pub chest: Option<Chest>,
    /// Metres a second, if it has a patrol.
    pub pace: Option<f32>,
}

impl Nature {
    /// It is visited by destroying it.
    pub fn is_foe(&self) -> bool {
        self.fighter.is_some() || self.spawns.is_some()
    }

    /// It is not always where it began, or not always there.
    pub fn is_live(&self) -> bool {
        self.is_foe() || self.pace.is_some()
    }
}

/// An upright box, wherever its foot may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bulk {
    pub half: Vec3,
    /// A block is its body.
    pub is_built_in: bool,
}

impl Bulk {
    /// The point that it looks from and is aimed at, for someone at `other`.
    pub fn chest(&self, foot: Vec3, other: Vec3) -> Vec3 {
        let chest = foot + Vec3::Y * (1.5 * self.half.y).min(HIGHEST_CHEST);
        if !self.is_built_in {
            return chest;
        }
        let (centre, reach) = (foot + Vec3::Y * self.half.y, self.half + SKIN);
        let nearest = other.clamp(centre - reach, centre + reach);
        if nearest.xz() == other.xz() { nearest } else { nearest.with_y(chest.y) }
    }
}

/// How a fighter fights.
#[derive(Clone, Copy, Debug)]
pub(super) struct Build {
    pub kind: FighterKind,
    pub stats: FighterStats,
    /// Of half its cone.
    pub cos: f32,
    /// Metres that it sees, and within which it attacks.
    pub sight: f32,
    pub reach: f32,
}

impl Build {
    fn new(fighter: &Fighter, vision: Option<Vision>, is_built_in: bool) -> Self {
        let (mut stats, vision) = (fighter.stats(), vision.unwrap_or(fighter.usual_vision()));
        if is_built_in {
            stats.speed = 0.0;
        }
        // One that cannot come nearer shoots at whatever it sees.
        let is_fixed_gun = stats.speed == 0.0 && fighter.kind != FighterKind::Brute;
        Self {
            kind: fighter.kind,
            stats,
            cos: if vision.angle < 360.0 {
                libm::cosf((vision.angle as f32 / 2.0).to_radians())
            } else {
                -2.0
            },
            sight: vision.range as f32,
            reach: if is_fixed_gun { stats.reach.max(vision.range) } else { stats.reach } as f32,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Thing {
    pub nature: Nature,
    /// Where it begins.
    pub foot: Vec3,
    facing: Vec2,
    pub bulk: Bulk,
    pub beat: Option<Beat>,
    pub build: Option<Build>,
    /// Of the enemies that it makes.
    pub brood: Option<Build>,
    /// Its place among a fight's foes.
    pub foe: Option<usize>,
    /// It is a goal or opens the way, so it is taken even when it does no good.
    pub is_needed: bool,
}

impl Thing {
    pub fn pose(&self, tick: u32) -> (Vec3, Vec2) {
        self.beat.as_ref().map_or((self.foot, self.facing), |beat| beat.pose(tick))
    }

    /// Thousandths.
    pub fn full_health(&self) -> u32 {
        let health =
            self.build.map(|build| build.stats.health).or(self.nature.spawns.map(|nest| nest.health));
        thousandths(health.unwrap_or(0.0)).max(1)
    }
}

/// A level's entities as they move, fight and give. It needs no walk grid, so a person who plays the level shares it.
#[derive(Clone, Debug)]
pub struct Arena {
    pub(super) things: Vec<Thing>,
    /// The entities that patrol, fight or spawn.
    pub(crate) live: Vec<usize>,
    pub(super) hazards: Vec<usize>,
    pub(super) kit: Kit,
    pub(super) has_combat: bool,
    /// Of the type `enemy`, which is what a nest makes.
    pub(crate) enemy_weights: Motives,
}

impl Arena {
    #[inline(never)]
    pub fn new(level: &Level, geometry: &Geometry, rays: &Rays, body: &Body) -> Self {
        let place = |at| {
            let at = geometry.from_level(at);
            if body.planar { at.with_z(body.cell / 2.0) } else { at }
        };
        let keys = level.blocks.iter().filter_map(|block| block.door.as_ref()?.key.as_ref());
        let needed: std::collections::BTreeSet<_> =
            keys.chain(level.entities.iter().flat_map(|entity| &entity.requires)).gather();
        let mut foes = 0..;
        let thing = |entity: &Entity| {
            let Entity { fighter, spawns, hurts, gives, chest, .. } = *entity;
            let pace = entity.patrol.as_ref().map(|patrol| patrol.speed as f32);
            let nature = Nature { fighter, spawns, hurts, gives, chest, pace };
            let facing = Vec2::from(entity.facing().map(|part| part as f32));
            let beat = entity.patrol.as_ref().map(|patrol| Beat::new(patrol, facing, place));
            let foot = beat.as_ref().map_or(place(entity.at), |beat| beat.pose(0).0);
            let half = Vec3::from(entity.size.map(|side| side as f32 / 2.0));
            let is_built_in = beat.is_none()
                && rays.is_inside(foot + Vec3::Y * half.y, &geometry.triangles, Surface::STOPS_WALK);
            Thing {
                nature,
                foot,
                facing,
                bulk: Bulk { half, is_built_in },
                beat,
                build: fighter.map(|fighter| Build::new(&fighter, entity.vision, is_built_in)),
                brood: spawns.map(|nest| Build::new(&Fighter::of(nest.kind), None, false)),
                foe: nature.is_foe().then(|| foes.next()).flatten(),
                is_needed: entity.is(MANDATORY_GOAL) || entity.is(FINAL_GOAL) || needed.contains(&entity.id),
            }
        };
        let things: Vec<Thing> = level.entities.iter().map(thing).collect();
        let those =
            |has: fn(&Nature) -> bool| (0..things.len()).filter(|&at| has(&things[at].nature)).collect();
        Self {
            live: those(Nature::is_live),
            hazards: those(|nature| nature.hurts.is_some()),
            kit: Kit::new(&level.player),
            has_combat: level.entities.iter().any(Entity::has_combat),
            enemy_weights: level.weights("enemy"),
            things,
        }
    }

    /// Whether anything in the level fights, hurts, gives or trades.
    pub fn has_combat(&self) -> bool {
        self.has_combat
    }

    /// Whether it has combat, or anything in it moves.
    #[inline]
    pub(crate) fn is_lively(&self) -> bool {
        self.has_combat || !self.live.is_empty()
    }

    #[inline]
    pub fn nature(&self, entity: usize) -> &Nature {
        &self.things[entity].nature
    }
}
