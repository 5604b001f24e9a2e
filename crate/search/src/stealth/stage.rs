//! A level made ready for sneaking.

use footfall_level::{Block, Level, Problem, Volume};
use footfall_sim::Scene;
use footfall_world::World;
use footfall_world::solid::{self, Face, Solid};
use glam::{DVec2, DVec3};

use super::baking;
use super::course::Leg;
use super::danger::{Danger, Mover};
use super::errands::Errands;
use super::floor::{Floor, Spot, Way};
use super::motion::Round;
use super::region::{Girth, Region};
use super::screens::Screens;
use super::watcher::Watcher;

/// Seconds. A quicker round would take too long to follow.
const BRIEFEST_ROUND: f64 = 0.05;
/// Metres by which a body may brush against a region without being in it.
const BRUSH: f64 = 0.002;

/// A door that is locked, or that hides something from a guard.
struct Door {
    /// Where a body is in it.
    body: Region,
    /// Where a body is near enough to open it.
    doorstep: Region,
    /// The errand that unlocks it, as a bit, or 0.
    key: u32,
    /// Its own bit among the doors that hide, or 0.
    bit: u32,
}

/// The blocks of one name that are zones.
pub(super) struct Zone {
    pub name: String,
    /// A player is in it when the upright line through its centre is.
    pub region: Region,
}

pub(super) struct Stage {
    pub floor: Floor,
    pub danger: Danger,
    pub errands: Errands,
    pub zones: Vec<Zone>,
    /// The errands that unlock doors.
    pub keys: u32,
    /// For each spot, the share of the time for which it is watched.
    pub watched: Vec<f32>,
    /// From the feet to the centre.
    pub lift: DVec3,
    doors: Vec<Door>,
}

impl Stage {
    /// `scene` is what [`baking::bake`] made of the level.
    pub fn new(level: &Level, scene: &Scene, horizon: f64) -> Result<Self, Problem> {
        let world = scene.world();
        let (origin, player) = (world.geometry.origin, &level.player);
        let start = world.geometry.from_level(scene.facts().start);
        let first = world.snap(start).map_err(|why| Problem::new("start", format!("it {why}")))?;
        let floor = Floor::new(world, start, first)?;

        let solids = solid::solids(&level.blocks)?;
        let parts =
            || level.blocks.iter().zip(&solids).filter(|(block, _)| !block.cut && block.volume.is_none());
        let doors: Vec<_> = parts().filter(|(block, _)| block.door.is_some()).collect();
        let half_height = player.height / 2.0 - BRUSH;
        let region = |solid: &Solid, radius: f64| Region::new([solid], origin, Girth { radius, half_height });
        let point = Girth { radius: 0.0, half_height: 0.0 };
        let solid_doors = doors.iter().filter(|(block, _)| block.blocks_walk);
        let leaves: Vec<_> = solid_doors.map(|&(_, solid)| Region::new([solid], origin, point)).collect();
        let errands = Errands::new(level, world, &floor, &leaves)?;

        let mut watchers = watchers(level, origin)?;
        let (mut kept, mut free_bits, mut panels) =
            (Vec::new(), (0..u32::BITS).map(|bit| 1 << bit), Vec::new());
        for (block, solid) in doors {
            let doorstep = region(solid, player.radius + f64::from(world.body.cell) / 4.0);
            let is_watched = watchers.iter().any(|watcher| watcher.reach.overlaps(doorstep.bounds));
            let hides = is_watched && block.blocks_sight;
            let bit = hides.then(|| free_bits.next()).flatten().unwrap_or(0);
            let key = block.door.as_ref().filter(|_| block.blocks_walk).and_then(|door| door.key.as_ref());
            let key = key.and_then(|id| errands.bit(id)).unwrap_or(0);
            panels.extend(triangles(solid).filter(|_| bit != 0).map(|corners| (corners, bit)));
            if bit | key != 0 {
                kept.push(Door { body: region(solid, player.radius - BRUSH), doorstep, key, bit });
            }
        }
        let hides = |block: &Block| block.blocks_sight && block.door.is_none() && !baking::moves(block);
        let walls = parts().filter(|(block, _)| hides(block)).flat_map(|(_, solid)| triangles(solid));
        let meshes = level.meshes.iter().filter(|mesh| mesh.blocks_sight).flat_map(|mesh| mesh.triangles());
        let fixed = walls.chain(meshes.map(|corners| corners.map(DVec3::from))).map(|corners| (corners, 0));
        let screens = Screens::new(fixed.chain(panels), origin);
        watchers.iter_mut().for_each(|watcher| watcher.duck(&screens));

        let is_own = |block: &Block| baking::is_mover(block) && world.geometry.fixtures.movers.is_empty();
        let movers = level.blocks.iter().zip(&solids).filter(|(block, _)| is_own(block)).filter_map(
            |(block, solid)| {
                let (motion, region) = (block.moves?, region(solid, player.radius));
                let (half, by) = (motion.period.max(BRIEFEST_ROUND) / 2.0, motion.by.into());
                let round =
                    Round::new([[DVec3::ZERO, by], [by, DVec3::ZERO]].map(|ends| (half, ends, DVec2::Y)));
                Some(Mover { region, round })
            },
        );
        let danger = Danger { watchers, movers: movers.collect(), screens, horizon };
        let lift = DVec3::Y * player.height / 2.0;
        Ok(Self {
            watched: floor.spots().map(|spot| danger.watched(floor.feet(spot) + lift) as f32).collect(),
            keys: kept.iter().fold(0, |keys, door| keys | door.key),
            zones: zones(level, world, Girth { radius: 0.0, half_height }),
            doors: kept,
            floor,
            danger,
            errands,
            lift,
        })
    }

    /// Where the centre goes, apart from the leap of a teleporter.
    #[inline]
    pub fn legs(&self, way: Way) -> impl Iterator<Item = Leg> {
        let legs = self.floor.legs(way).filter(|leg| leg.during[1] > leg.during[0] || leg.from == leg.to);
        legs.map(|leg| Leg { from: leg.from + self.lift, to: leg.to + self.lift, ..leg })
    }

    pub fn crosses(&self, way: Way, region: &Region) -> bool {
        self.legs(way).any(|leg| region.meets(leg.from, leg.to))
    }

    /// The doors that are open once a player has set off on a way. `None` if one is locked.
    #[inline]
    pub fn open_along(&self, way: Way, done: u32, opened: u32) -> Option<u32> {
        self.doors.iter().try_fold(opened, |opened, door| match door.key & !done {
            0 if door.bit & !opened != 0 && self.crosses(way, &door.doorstep) => Some(opened | door.bit),
            0 => Some(opened),
            _ => (!self.crosses(way, &door.body)).then_some(opened),
        })
    }

    /// False for a spot that is always watched, or is in a door that these keys leave locked.
    pub fn may_stand(&self, spot: Spot, keys: u32) -> bool {
        let centre = self.floor.feet(spot) + self.lift;
        self.watched[spot as usize] < 1.0
            && !self.doors.iter().any(|door| door.key & !keys != 0 && door.body.meets(centre, centre))
    }
}

fn watchers(level: &Level, origin: DVec3) -> Result<Vec<Watcher>, Problem> {
    let all = level.entities.iter().enumerate();
    let all = all.filter_map(|(index, entity)| Some((index, Watcher::new(entity, &level.player, origin)?)));
    all.map(|(index, watcher)| {
        let cause =
            || format!("a round of under {BRIEFEST_ROUND} s is too quick to follow; slow it or add a wait");
        let is_slow = watcher.round.period >= BRIEFEST_ROUND;
        is_slow.then_some(watcher).ok_or_else(|| Problem::new(format!("entities[{index}].patrol"), cause()))
    })
    .collect()
}

fn triangles(solid: &Solid) -> impl Iterator<Item = [DVec3; 3]> {
    solid.faces().flat_map(Face::triangles)
}

fn zones(level: &Level, world: &World, girth: Girth) -> Vec<Zone> {
    let mut named: Vec<(String, Vec<Solid>)> = Vec::new();
    for block in level.blocks.iter().filter(|block| block.volume == Some(Volume::Zone) && !block.cut) {
        let name =
            if block.name.is_empty() { format!("Zone {}", named.len() + 1) } else { block.name.clone() };
        match named.iter_mut().find(|(known, _)| *known == name) {
            Some((_, solids)) => solids.push(solid::uncut(block)),
            None => named.push((name, vec![solid::uncut(block)])),
        }
    }
    let zone = |(name, solids): (String, Vec<Solid>)| Zone {
        name,
        region: Region::new(&solids, world.geometry.origin, girth),
    };
    named.into_iter().map(zone).collect()
}
