//! An independent check of a solution. It reads the level's own numbers, shares nothing with the solver, and follows
//! the rows of a trace in straight lines, 200 times a second.

use footfall_analysis::exhibit::Actor;
use footfall_level::{Block, Entity, Level, Shape};
use footfall_search::track;
use glam::{DVec3, Vec3Swizzles};

const STEP: f64 = 0.005;

/// The shares of a line that lie inside a box or a ramp.
fn span(block: &Block, seconds: f64, from: DVec3, to: DVec3) -> Option<[f64; 2]> {
    let base =
        DVec3::from(block.at) + block.moves.map_or(DVec3::ZERO, |motion| motion.offset(seconds).into());
    let (sin, cos) = if block.yaw == 0.0 { (0.0, 1.0) } else { libm::sincos(block.yaw.to_radians()) };
    let [width, height, depth] = block.size;
    let outside = |point: DVec3| {
        let offset = point - base;
        let (x, z) = (offset.x * cos - offset.z * sin, offset.x * sin + offset.z * cos);
        let top = if block.shape == Shape::Ramp { height * (z / depth + 0.5) } else { height };
        [x - width / 2.0, -x - width / 2.0, z - depth / 2.0, -z - depth / 2.0, -offset.y, offset.y - top]
    };
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (a, b) in outside(from).into_iter().zip(outside(to)) {
        match (a > 0.0, b > 0.0) {
            (true, true) => return None,
            (true, false) => enter = enter.max(a / (a - b)),
            (false, true) => leave = leave.min(a / (a - b)),
            (false, false) => {}
        }
    }
    (enter < leave).then_some([enter, leave])
}

struct Referee<'a> {
    level: &'a Level,
    seconds: f64,
    visited: Vec<&'a str>,
    open_doors: Vec<usize>,
}

impl Referee<'_> {
    /// Whether a line meets a block that `stops`, less the cuts after it.
    fn is_blocked(&self, from: DVec3, to: DVec3, stops: fn(&Block) -> bool) -> bool {
        let mut inside: Vec<[f64; 2]> = Vec::new();
        for (index, block) in self.level.blocks.iter().enumerate() {
            let Some([enter, leave]) = span(block, self.seconds, from, to) else { continue };
            if block.cut {
                let rest = inside.iter().flat_map(|&[a, b]| [[a, b.min(enter)], [a.max(leave), b]]);
                inside = rest.filter(|[a, b]| b - a > 1e-9).collect();
            } else if stops(block) && !self.open_doors.contains(&index) {
                inside.push([enter, leave]);
            }
        }
        !inside.is_empty()
    }

    fn sees(&self, guard: &Entity, centre: DVec3) -> bool {
        let Some(vision) = guard.vision else { return false };
        let pose = guard.patrol.as_ref().and_then(|patrol| patrol.pose(self.seconds));
        let foot = DVec3::from(pose.map_or(guard.at, |pose| pose.at));
        let (offset, yaw) = (centre - foot, pose.and_then(|pose| pose.yaw).unwrap_or(guard.yaw));
        [0.9, 1.6].map(|eye| foot + DVec3::Y * eye).into_iter().any(|eye| {
            centre.distance(eye.with_y(centre.y.clamp(foot.y, eye.y))) <= vision.range
                && ((libm::atan2(offset.x, offset.z).to_degrees() - yaw + 180.0).rem_euclid(360.0) - 180.0)
                    .abs()
                    <= vision.angle / 2.0
                && !self.is_blocked(eye, centre, Block::stops_sight)
        })
    }

    /// Lines across the body, above what it steps over, and up its middle.
    fn body(&self, feet: DVec3, radius: f64) -> impl Iterator<Item = [DVec3; 2]> + use<> {
        let player = self.level.player;
        let ways =
            [(1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| DVec3::new(x, 0.0, z).normalize());
        let centre = feet + DVec3::Y * player.height / 2.0;
        let spine = [player.step, player.height - 0.01].map(|height| feet + DVec3::Y * height);
        ways.into_iter().map(move |way| [centre - way * radius, centre + way * radius]).chain([spine])
    }

    fn judge(&mut self, feet: DVec3) -> Result<(), String> {
        let level = self.level;
        for entity in &level.entities {
            let has_appeared = entity.requires.iter().all(|id| self.visited.contains(&id.as_str()));
            let offset = feet - DVec3::from(entity.at);
            if has_appeared && offset.xz().length() <= 1.001 && offset.y.abs() < 1.0 && !self.has(entity) {
                self.visited.push(&entity.id);
            }
        }
        for (index, block) in level.blocks.iter().enumerate() {
            let Some(door) = block.door.as_ref().filter(|_| !self.open_doors.contains(&index)) else {
                continue;
            };
            let touches =
                self.body(feet, 0.35).any(|[from, to]| span(block, self.seconds, from, to).is_some());
            if touches && door.key.as_deref().is_none_or(|key| self.visited.contains(&key)) {
                self.open_doors.push(index);
            }
        }
        if self
            .body(feet, level.player.radius - 0.005)
            .any(|[from, to]| self.is_blocked(from, to, Block::stops_walk))
        {
            return Err("inside a solid".to_owned());
        }
        let centre = feet + DVec3::Y * level.player.height / 2.0;
        let witness = level.entities.iter().find(|guard| self.sees(guard, centre));
        witness.map_or(Ok(()), |guard| Err(format!("seen by {}", guard.id)))
    }

    fn has(&self, entity: &Entity) -> bool {
        self.visited.contains(&entity.id.as_str())
    }
}

/// What is wrong with a solution, if anything.
pub fn check(level: &Level, solution: &Actor) -> Result<(), String> {
    let rows: Vec<(f64, DVec3)> =
        track::rows(solution).map(|(seconds, feet)| (seconds, feet.into())).collect();
    let (begins, start) = rows[0];
    if begins != 0.0 || start.distance(level.start.unwrap().at.into()) > 0.001 {
        return Err("it does not begin at the start".to_owned());
    }
    let mut referee = Referee { level, seconds: 0.0, visited: Vec::new(), open_doors: Vec::new() };
    for pair in rows.windows(2) {
        let ((left, from), (due, to)) = (pair[0], pair[1]);
        let sends = |pad: &Entity| {
            pad.teleport
                .is_some_and(|way| from.distance(pad.at.into()) < 1.2 && to.distance(way.to.into()) < 0.3)
        };
        if due == left && level.entities.iter().any(sends) {
            continue;
        }
        // A jump or a lift has its own pace up and down.
        let is_lifted =
            level.player.jump_height > 0.0 || level.blocks.iter().any(|block| block.moves.is_some());
        let metres = if is_lifted { (to - from).xz().length() } else { from.distance(to) };
        if due - left > 0.25 || metres > level.player.speed * (due - left) + 1e-5 {
            return Err(format!("too fast, or too few rows, at {left} s"));
        }
        let steps = ((due - left) / STEP).ceil();
        for share in (0..=steps as u32).map(|step| f64::from(step) / steps) {
            let feet = from.lerp(to, share);
            referee.seconds = left + (due - left) * share;
            referee.judge(feet).map_err(|fault| format!("{fault} at {feet}, {} s", referee.seconds))?;
        }
    }
    let end = rows[rows.len() - 1].1;
    let is_at = |goal: &&Entity| goal.is("final_goal") && end.distance(goal.at.into()) <= 1.001;
    let has_ended = level.entities.iter().find(is_at).is_some_and(|exit| referee.has(exit));
    let has_all = level.entities.iter().all(|goal| !goal.is("mandatory_goal") || referee.has(goal));
    if has_ended && has_all { Ok(()) } else { Err("it does not finish".to_owned()) }
}
