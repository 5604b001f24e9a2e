//! What a solution has to visit, and what that opens.

use footfall_level::{Entity, FINAL_GOAL, Level, MANDATORY_GOAL, Problem};
use footfall_platform::{Jumper, Stage};
use footfall_sim::Touch;
use footfall_world::{Body, Geometry, Rays};
use glam::{DVec2, DVec3, Vec3Swizzles};
use schemars::JsonSchema;
use serde::Serialize;

/// One bit for each entity whose visit matters.
pub(super) type Visited = u64;

/// What ends a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "JumpFinish")]
pub enum Finish {
    /// A final goal, after every mandatory goal.
    Exit,
    /// Without a final goal: the last of the mandatory goals.
    MandatoryGoals,
    /// Without either: standing at the level's right end.
    RightEnd,
}

pub(super) struct Goal {
    /// 0 where a visit need not be remembered.
    pub bit: Visited,
    pub requires: Visited,
    pub is_exit: bool,
    pub teleport: Option<DVec2>,
    pub foot: DVec2,
    /// Metres sideways beyond which it cannot be visited.
    pub reach: f64,
    size: DVec2,
    touch: Touch,
}

pub(super) struct Goals {
    pub list: Vec<Goal>,
    pub mandatory: Visited,
    pub finish: Finish,
    /// For each block, what opens it. A breakable one needs nothing.
    keys: Vec<Visited>,
    geometry: Geometry,
    rays: Rays,
    body: Body,
}

impl Goals {
    pub fn new(level: &Level) -> Result<Self, Problem> {
        let (geometry, body) = (Geometry::new(level)?, Body::new(&level.player));
        let rays = Rays::new(&geometry.triangles);
        let keys = || level.blocks.iter().map(|block| block.door.as_ref().and_then(|door| door.key.as_ref()));
        let is_mandatory = |entity: &Entity| entity.is(MANDATORY_GOAL) && !entity.is(FINAL_GOAL);
        let acts = |entity: &Entity| entity.is(FINAL_GOAL) || entity.teleport.is_some();

        let mut wanted: Vec<&String> = keys().flatten().collect();
        wanted.extend(level.entities.iter().filter(|entity| is_mandatory(entity)).map(|entity| &entity.id));
        wanted
            .extend(level.entities.iter().filter(|entity| acts(entity)).flat_map(|entity| &entity.requires));
        let mut remembered: Vec<&String> = Vec::new();
        while let Some(id) = wanted.pop() {
            if remembered.contains(&id) {
                continue;
            }
            if remembered.len() == Visited::BITS as usize {
                let cause =
                    "the solver follows at most 64 mandatory goals, keys and entities that others require";
                return Err(Problem::new("entities", cause));
            }
            remembered.push(id);
            wanted.extend(
                level.entities.iter().filter(|entity| entity.id == *id).flat_map(|entity| &entity.requires),
            );
        }
        let bit = |id: &String| remembered.iter().position(|own| *own == id).map_or(0, |place| 1 << place);

        let goal = |entity: &Entity| Goal {
            bit: bit(&entity.id),
            requires: entity.requires.iter().fold(0, |bits, id| bits | bit(id)),
            is_exit: entity.is(FINAL_GOAL),
            teleport: entity.teleport.map(|teleport| DVec3::from(teleport.to).xy()),
            foot: DVec3::from(entity.at).xy(),
            reach: entity.size[0] / 2.0 + entity.visit_radius.max(f64::from(body.radius + 1.5 * body.cell)),
            size: DVec3::from(entity.size).xy(),
            touch: Touch::new(entity, &geometry, &rays, &body),
        };
        let list: Vec<Goal> =
            level.entities.iter().filter(|entity| acts(entity) || bit(&entity.id) != 0).map(goal).collect();
        let mandatory = level
            .entities
            .iter()
            .filter(|entity| is_mandatory(entity))
            .fold(0, |bits, entity| bits | bit(&entity.id));
        let finish = match mandatory {
            _ if list.iter().any(|goal| goal.is_exit) => Finish::Exit,
            0 => Finish::RightEnd,
            _ => Finish::MandatoryGoals,
        };
        let keys = keys().map(|key| key.map_or(0, bit)).collect();
        Ok(Self { list, mandatory, finish, keys, geometry, rays, body })
    }

    pub fn opens(&self, block: usize, visited: Visited) -> bool {
        self.keys[block] & !visited == 0
    }

    /// By the rule that simulated players and people visit by.
    pub fn is_touched(&self, goal: &Goal, stage: &Stage, jumper: &Jumper, visited: Visited) -> bool {
        let feet = jumper.feet;
        if (feet.x - goal.foot.x).abs() > goal.reach {
            return false;
        }
        let hand = feet + DVec2::Y * 0.8 * f64::from(self.body.height);
        let half = DVec2::X * goal.size.x / 2.0;
        let nearest = hand.clamp(goal.foot - half, goal.foot + half + DVec2::Y * goal.size.y);
        goal.touch.is_visited_from(&self.rays, &self.body, self.geometry.from_level(feet.extend(0.0).into()))
            && !stage.parts([hand, nearest], jumper.frame, |block| self.opens(block, visited))
    }
}
