//! Checks a track against the level's own numbers, with none of the physics' code.

use footfall_analysis::exhibit::Actor;
use footfall_level::{Block, Level, Shape};

/// Metres that rounding may put a body inside a block.
const GRAZE: f64 = 1e-4;

/// Metres. A body this near to a block may have touched it during the frame.
const NEAR: f64 = 0.1;

/// The block's rectangle at a moment, as left, right, bottom and top. Ramps and stairs rise along x.
fn rectangle(block: &Block, seconds: f64) -> [f64; 4] {
    let share = block.moves.map_or(0.0, |moves| 1.0 - (2.0 * (seconds / moves.period % 1.0) - 1.0).abs());
    let by = block.moves.map_or([0.0; 3], |moves| moves.by);
    let (x, y) = (block.at[0] + by[0] * share, block.at[1] + by[1] * share);
    let width = block.size[if block.yaw % 180.0 == 0.0 { 0 } else { 2 }];
    [x - width / 2.0, x + width / 2.0, y, y + block.size[1]]
}

/// How far a body overlaps a block. It is negative when they are apart.
fn overlap(level: &Level, block: &Block, seconds: f64, [x, y, _]: [f64; 3]) -> f64 {
    let ([left, right, bottom, mut top], player) = (rectangle(block, seconds), &level.player);
    let (from, to) = (x - player.radius, x + player.radius);
    let along = ((if block.yaw == 90.0 { to - left } else { right - from }) / (right - left)).clamp(0.0, 1.0);
    let steps = f64::from(block.step_count());
    match block.shape {
        Shape::Ramp => top = bottom + along * (top - bottom),
        Shape::Stairs => top = bottom + (along * steps - GRAZE).ceil() / steps * (top - bottom),
        _ => {}
    }
    (to - left).min(right - from).min(top - y).min(y + player.height - bottom)
}

/// Panics unless the track stays out of solids, touches nothing deadly, is never too fast, and flies as gravity and
/// its jumps allow. Returns the most jumps of one flight.
pub fn check(level: &Level, Actor { track }: &Actor) -> u32 {
    let player = &level.player;
    let in_plane = |block: &&Block| block.at[2].abs() <= 1.0 && block.door.is_none();
    let blocks: Vec<&Block> = level.blocks.iter().filter(in_plane).collect();
    let touched = |&(seconds, feet): &(f64, [f64; 3])| {
        blocks.iter().filter(move |block| overlap(level, block, seconds, feet) > -NEAR)
    };
    let launch = (2.0 * player.gravity * player.jump_height).sqrt();
    let (mut last_rise, mut jumps, mut most) = (None::<f64>, 0, 0);
    for leg in track.windows(2) {
        let ((began, from), (ended, to)) = (leg[0], leg[1]);
        let (seconds, place) = (ended - began, format!("at {ended} s, {to:?}, in {}", level.to_text()));
        assert!(seconds > 0.0 && to[2] == 0.0);
        let near: Vec<_> = touched(&leg[0]).chain(touched(&leg[1])).collect();
        for block in &blocks {
            let middle = [0, 1, 2].map(|axis| f64::midpoint(from[axis], to[axis]));
            let [during, after] = [(began.midpoint(ended), middle), (ended, to)]
                .map(|(at, feet)| overlap(level, block, at, feet));
            let cut = if near.is_empty() { GRAZE } else { player.speed * seconds + 0.05 };
            assert!(after < GRAZE && during < cut, "inside {} {place}", block.id);
            assert!(!block.deadly || after < 0.0, "dead {place}");
        }
        let carried =
            near.iter().filter_map(|block| block.moves).map(|moves| 2.0 * moves.by[0].abs() / moves.period);
        let fastest = player.speed + carried.sum::<f64>();
        assert!((to[0] - from[0]).abs() <= fastest * seconds + 1e-9, "too fast {place}");

        // Clear of everything, each frame is slower upward than the last by gravity, or begins a jump.
        let rise = (to[1] - from[1]) / seconds;
        let is_jump = (rise - (launch - player.gravity * seconds / 2.0)).abs() < 1e-6;
        if near.is_empty() {
            let falls =
                last_rise.map_or(rise < launch, |last| (last - rise - player.gravity * seconds).abs() < 1e-6);
            assert!(falls || is_jump, "no flight {place}");
        } else {
            assert!(rise * seconds <= player.step.max(launch * seconds) + 0.1, "too steep {place}");
        }
        let raised = [from[0], from[1] + 3.0 * NEAR, 0.0];
        let stands = touched(&leg[0]).any(|block| overlap(level, block, began, raised) < -2.0 * NEAR);
        jumps = if stands { 0 } else { jumps.max(1) + u32::from(is_jump) };
        assert!(jumps <= player.air_jumps + 1, "one jump too many {place}");
        (last_rise, most) = (near.is_empty().then_some(rise), most.max(jumps));
    }
    most
}

/// Whether the track comes within reach of an entity.
pub fn visits(level: &Level, actor: &Actor, id: &str) -> bool {
    let [x, y, _] = level.entities.iter().find(|entity| entity.id == id).unwrap().at;
    let is_near = |feet: [f64; 3]| {
        (feet[0] - x).abs() <= 1.001 && (-1.0 - level.player.height..=2.0).contains(&(feet[1] - y))
    };
    actor.track.iter().any(|&(_, feet)| is_near(feet))
}
