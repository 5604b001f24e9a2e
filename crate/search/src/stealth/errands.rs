//! What a player must or may visit on the way: goals, keys, and whatever those require.

use footfall_level::{Entity, FINAL_GOAL, Level, MANDATORY_GOAL, Problem, limits};
use footfall_sim::Touch;
use footfall_world::World;
use glam::{DVec3, Vec3Swizzles};

use super::floor::{Floor, Spot};
use super::region::Region;

pub(super) struct Errand {
    pub id: String,
    /// The errands, as bits, that must be done before it appears.
    pub requires: u32,
    /// Where it can be visited from.
    pub spots: Vec<Spot>,
}

/// Sets of errands are bits, by their numbers.
pub(super) struct Errands {
    pub list: Vec<Errand>,
    /// Those without which the level cannot end.
    pub needed: u32,
    /// Any one of these ends it, once those are done. Without any, it ends with the last that is needed.
    pub exits: u32,
    /// For each spot, those that can be visited from it.
    in_reach: Vec<u32>,
}

pub(super) fn bits(set: u32) -> impl Iterator<Item = usize> + Clone {
    let rest = |set: &u32| Some(set & set.wrapping_sub(1));
    std::iter::successors(Some(set), rest)
        .take_while(|&set| set != 0)
        .map(|set| set.trailing_zeros() as usize)
}

impl Errands {
    /// Nothing is visited through one of `doors`.
    pub fn new(level: &Level, world: &World, floor: &Floor, doors: &[Region]) -> Result<Self, Problem> {
        let entities = relevant(level)?;
        let set = |is_in: &dyn Fn(&Entity) -> bool| {
            (0..).zip(&entities).filter(|(_, entity)| is_in(entity)).fold(0, |set, (bit, _)| set | 1 << bit)
        };
        let exits = set(&|entity| entity.is(FINAL_GOAL));
        let mut errands = Self {
            list: Vec::new(),
            needed: set(&|entity| entity.is(MANDATORY_GOAL)) & !exits,
            exits,
            in_reach: vec![0; floor.spots().len()],
        };
        for (bit, entity) in entities.iter().enumerate() {
            let spots = visited_from(entity, world, floor, doors);
            spots.iter().for_each(|&spot| errands.in_reach[spot as usize] |= 1 << bit);
            let requires = set(&|other| entity.requires.contains(&other.id));
            errands.list.push(Errand { id: entity.id.clone(), requires, spots });
        }
        let requires = |errand: usize| errands.list[errand].requires;
        let for_every_exit = bits(exits).map(requires).reduce(|all, one| all & one).unwrap_or(0);
        errands.needed = (0..u32::BITS).fold(errands.needed | for_every_exit, |set, _| {
            bits(set).map(requires).fold(set, |all, one| all | one)
        });
        Ok(errands)
    }

    pub fn bit(&self, id: &str) -> Option<u32> {
        self.list.iter().position(|errand| errand.id == id).map(|bit| 1 << bit)
    }

    /// Those that could be done next.
    pub fn open(&self, done: u32) -> u32 {
        let shut = done | if self.needed & !done == 0 { 0 } else { self.exits };
        let has_appeared = self.list.iter().map(|errand| errand.requires & !done == 0);
        (0..).zip(has_appeared).fold(0, |set, (bit, has_appeared)| set | u32::from(has_appeared) << bit)
            & !shut
    }

    #[inline]
    pub fn in_reach(&self, spot: Spot) -> u32 {
        self.in_reach[spot as usize]
    }

    /// What is done once a player has stood at `spot`.
    #[inline]
    pub fn after(&self, mut done: u32, spot: Spot) -> u32 {
        while self.in_reach(spot) & !done != 0 && self.in_reach(spot) & self.open(done) != 0 {
            done |= self.in_reach(spot) & self.open(done);
        }
        done
    }

    #[inline]
    pub fn are_done(&self, done: u32) -> bool {
        self.needed & !done == 0 && (self.exits == 0 || done & self.exits != 0)
    }
}

fn relevant(level: &Level) -> Result<Vec<&Entity>, Problem> {
    let is_goal = |entity: &&Entity| entity.is(FINAL_GOAL) || entity.is(MANDATORY_GOAL);
    let mut entities: Vec<&Entity> = level.entities.iter().filter(is_goal).collect();
    if entities.is_empty() {
        return Err(Problem::new("entities", "there is nowhere to sneak to; add a final_goal"));
    }
    let keys = level.blocks.iter().filter_map(|block| block.door.as_ref()?.key.as_ref());
    let mut wanted: Vec<&String> = keys.chain(entities.iter().flat_map(|goal| &goal.requires)).collect();
    while let Some(id) = wanted.pop().filter(|_| entities.len() <= u32::BITS as usize) {
        if entities.iter().all(|entity| entity.id != *id)
            && let Some(entity) = level.entities.iter().find(|entity| entity.id == *id)
        {
            entities.push(entity);
            wanted.extend(&entity.requires);
        }
    }
    if entities.len() > u32::BITS as usize {
        return Err(Problem::new(
            "entities",
            limits::too_many("goals and keys for stealth", u32::BITS as usize),
        ));
    }
    Ok(entities)
}

fn visited_from(entity: &Entity, world: &World, floor: &Floor, doors: &[Region]) -> Vec<Spot> {
    let World { geometry, rays, body, .. } = world;
    let touch = Touch::new(entity, geometry, rays, body);
    let centre = geometry.from_level(entity.at).as_dvec3() + DVec3::Y * entity.size[1] / 2.0;
    let reach = DVec3::from(entity.size).xz().length()
        + entity.visit_radius
        + f64::from(body.radius + 2.0 * body.cell);
    let visits = |&spot: &Spot| {
        let feet = floor.feet(spot);
        let hand = feet + DVec3::Y * f64::from(body.height) / 2.0;
        (body.planar || feet.xz().distance_squared(centre.xz()) <= reach * reach)
            && touch.is_visited_from(rays, body, feet.as_vec3())
            && !doors.iter().any(|door| door.meets(hand, centre) && !door.meets(centre, centre))
    };
    floor.spots().filter(visits).collect()
}
