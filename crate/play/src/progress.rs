//! A person's way through the rules: visits, doors, obstacles and the fight. The rules themselves are the simulated
//! players' own `RuleState` and `Fight`.

use footfall_level::{Entity, FINAL_GOAL, Level, MANDATORY_GOAL};
use footfall_sim::{Arena, Fight, FightPicture, MODEL, Outcome, Rng, RuleState, Touch, at_outset};
use footfall_world::{Blocker, Listed, Teleporter};
use glam::Vec3;

use crate::PlayHud;
use crate::obstacles::Obstacles;

/// Metres within which two doors are parts of one.
const JOINED: f32 = 0.02;

struct Goal {
    touch: Touch,
    name: String,
    is_exit: bool,
    is_mandatory: bool,
    /// It still does something once it has been visited.
    stays: bool,
    is_visited: bool,
}

pub(crate) struct Progress {
    goals: Vec<Goal>,
    arena: Arena,
    pub fight: Fight,
    /// It has not yet stepped off the teleporter that it arrived on.
    has_just_arrived: bool,
}

impl Progress {
    pub fn new(level: &Level, Obstacles { body, geometry, rays, .. }: &Obstacles) -> Self {
        let goal = |entity: &Entity| Goal {
            touch: Touch::new(&at_outset(entity), geometry, rays, body),
            name: if entity.name.is_empty() { &entity.id } else { &entity.name }.clone(),
            is_exit: entity.is(FINAL_GOAL),
            is_mandatory: entity.is(MANDATORY_GOAL) && !entity.is(FINAL_GOAL),
            stays: entity.hurts.is_some()
                || entity.teleport.is_some()
                || entity.patrol.is_some()
                || entity.vision.is_some(),
            is_visited: false,
        };
        let arena = Arena::new(level, geometry, rays, body);
        let fight = Fight::new(&arena, None, Rng::new(0, 0));
        Self { goals: level.entities.iter().map(goal).collect(), arena, fight, has_just_arrived: false }
    }

    pub fn mandatory_left(&self) -> u32 {
        self.goals.iter().filter(|goal| goal.is_mandatory && !goal.is_visited).count() as u32
    }

    pub fn shows(&self, obstacles: &Obstacles, entity: usize) -> bool {
        obstacles.rules.has_appeared(entity) && (!self.goals[entity].is_visited || self.goals[entity].stays)
    }

    /// Opens the doors that the body is up against. An obstacle is struck for as many `seconds` as it is pushed.
    /// Returns what the person should know about one that stays shut.
    pub fn meet_blockers(&self, obstacles: &mut Obstacles, feet: Vec3, seconds: f32) -> Option<String> {
        let Obstacles { body, geometry, rules, .. } = obstacles;
        let mut advice = None;
        for blocker in geometry.fixtures.blockers.touched(body, feet) {
            open_whole(&geometry.fixtures.blockers, rules, blocker);
            if rules.is_open(blocker) || rules.damage(blocker, MODEL.blows * seconds) {
                continue;
            }
            advice = match (rules.rules().only_key(blocker), rules.health(blocker)) {
                (Some(key), _) => Some(format!("Locked: it needs {}", self.goals[key].name)),
                (_, health) => {
                    health.map(|health| format!("Push against it to break it: {} left", health.ceil()))
                }
            };
        }
        advice
    }

    /// Visits what is in reach, and returns those entities.
    pub fn visit(&mut self, obstacles: &mut Obstacles, feet: Vec3, hud: &mut PlayHud) -> Vec<usize> {
        let mut visited = Vec::new();
        hud.exit_is_shut = false;
        for entity in 0..self.goals.len() {
            let (goal, terrain) = (&self.goals[entity], obstacles.terrain());
            if goal.is_visited || !obstacles.rules.has_appeared(entity) {
                continue;
            }
            if !self.fight.visits(&self.arena, &terrain, entity, &goal.touch, feet) {
                if !self.fight.can_take(&self.arena, entity)
                    && self.fight.touches(&self.arena, &terrain, entity, &goal.touch, feet)
                {
                    hud.advice = Some(self.refusal(entity));
                }
                continue;
            }
            if goal.is_exit && hud.mandatory_left > 0 {
                hud.exit_is_shut = true;
                continue;
            }
            self.fight.take(&self.arena, entity);
            hud.mandatory_left -= u32::from(goal.is_mandatory);
            hud.just_visited = Some(goal.name.clone());
            hud.just_destroyed = self.arena.nature(entity).is_foe();
            hud.just_appeared =
                obstacles.rules.visit(entity).first().map(|&other| self.goals[other].name.clone());
            if obstacles.geometry.fixtures.blockers.iter().any(|door| door.key == Some(entity)) {
                hud.keys.push(goal.name.clone());
            }
            visited.push(entity);
            self.goals[entity].is_visited = true;
            if self.goals[entity].is_exit {
                hud.outcome = Some(Outcome::Finished);
                break;
            }
        }
        visited
    }

    /// Why a chest or healing is left where it is.
    fn refusal(&self, entity: usize) -> String {
        match self.arena.nature(entity).chest {
            Some(chest) if chest.price == 1 => {
                format!("{} for 1 gem", footfall_level::title(chest.power.name()))
            }
            Some(chest) => format!("{} for {} gems", footfall_level::title(chest.power.name()), chest.price),
            None => "Your health is full, so this can wait".to_owned(),
        }
    }

    /// The teleporter that sends a body at `feet` on now.
    pub fn teleporter<'a>(&mut self, obstacles: &'a Obstacles, feet: Vec3) -> Option<&'a Teleporter> {
        let all = &obstacles.geometry.fixtures.teleporters;
        let touched = all.touched(&obstacles.body, feet).map(|index| &all[index]);
        let working = touched.into_iter().find(|teleporter| obstacles.rules.has_appeared(teleporter.entity));
        let was_there = std::mem::replace(&mut self.has_just_arrived, working.is_some());
        working.filter(|_| !was_there)
    }

    /// Plays a tick of the fight, with a shot from a point along a way if there is one. Returns whether the person lives.
    pub fn fight(
        &mut self,
        obstacles: &mut Obstacles,
        feet: Vec3,
        tick: u32,
        shot: Option<[Vec3; 2]>,
    ) -> bool {
        let is_alive = self.fight.step(&self.arena, &obstacles.terrain(), feet, tick);
        if let Some([from, way]) = shot.filter(|_| is_alive && self.arena.has_combat()) {
            self.fight.fire(&obstacles.terrain(), from, way);
        }
        for (blocker, damage) in self.fight.blows.drain(..) {
            obstacles.rules.damage(blocker, damage);
        }
        is_alive
    }

    pub fn killer(&self) -> Option<String> {
        Some(self.goals[self.fight.log().killer()? as usize].name.clone())
    }

    pub fn picture(&self, obstacles: &Obstacles, share: f32) -> Option<FightPicture> {
        self.arena.has_combat().then(|| self.fight.picture(&self.arena, &obstacles.terrain(), share))
    }
}

/// Touches a blocker. An imported door is many blocks, and no part of one that opens is left hanging.
fn open_whole(blockers: &Listed<Blocker>, rules: &mut RuleState, first: usize) {
    let mut parts = vec![first];
    while let Some(part) = parts.pop() {
        if !rules.is_open(part) && rules.touch(part) {
            let Blocker { hull, key, .. } = &blockers[part];
            let beside = blockers.within(hull.min - JOINED, hull.max + JOINED);
            parts.extend(beside.filter(|(_, other)| other.key == *key).map(|(index, _)| index));
        }
    }
}
