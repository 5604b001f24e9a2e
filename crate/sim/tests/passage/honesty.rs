//! A check of a trace that knows only the level file. It takes every block for a box.

use footfall_level::{Block, Level};
use footfall_sim::Walk;
use glam::DVec3;

use crate::support::{Placement, metres};

fn holds(block: &Block, point: DVec3, seconds: f64) -> bool {
    let offset = block.moves.map_or(DVec3::ZERO, |motion| motion.offset(seconds).into());
    let [x, y, z] =
        Placement { yaw: block.yaw, shift: [0.0; 2] }.undo((point - offset - DVec3::from(block.at)).into());
    x.abs() < block.size[0] / 2.0 && z.abs() < block.size[2] / 2.0 && y > 0.0 && y < block.size[1]
}

/// Nobody is ever inside a solid or a door without its key, outruns its speed, or hangs in the air.
#[track_caller]
pub fn check(level: &Level, walk: &Walk) {
    let visited = |id: &str, tick: usize| {
        walk.visited
            .iter()
            .any(|visit| level.entities[visit.entity as usize].id == id && visit.tick as usize <= tick)
    };
    let is_solid = |point: DVec3, tick: usize, seconds: f64| {
        let last = level.blocks.iter().rfind(|block| block.volume.is_none() && holds(block, point, seconds));
        last.is_some_and(|block| match &block.door {
            Some(door) => door.key.as_ref().is_some_and(|key| !visited(key, tick)),
            None => !block.cut && block.breakable.is_none(),
        })
    };
    let speeds = level
        .blocks
        .iter()
        .filter_map(|block| block.moves)
        .map(|own| 2.0 * DVec3::from(own.by).length() / own.period);
    let fastest = level.player.speed + speeds.fold(0.0, f64::max);
    let trace: Vec<DVec3> = metres(walk).map(DVec3::from).collect();
    for (tick, pair) in trace.windows(2).enumerate() {
        let place = || format!("player {}, tick {tick}, at {}", walk.agent, pair[1]);
        let arrives = |to: [f64; 3]| pair[1].distance(to.into()) < 3.0;
        if level.entities.iter().filter_map(|entity| entity.teleport).any(|own| arrives(own.to)) {
            continue;
        }
        assert!((pair[1] - pair[0]).with_y(0.0).length() <= fastest / 10.0 + 0.005, "too fast: {}", place());
        for (share, height) in
            (1..=10).flat_map(|tenth| [0.5, 1.7].map(|height| (f64::from(tenth) / 10.0, height)))
        {
            let point = pair[0].lerp(pair[1], share) + DVec3::Y * height;
            assert!(!is_solid(point, tick, (tick as f64 + share) / 10.0), "inside a solid: {}", place());
        }
    }
    for (tick, still) in trace.windows(4).enumerate().filter(|(_, own)| own.iter().all(|&at| at == own[0])) {
        // An edge holds a body a little past it, a stride is smoothed over a step, and water holds it by the waist.
        let spots = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::ZERO]
            .map(|way| way * 0.1 - DVec3::Y * 0.05);
        let is_held = level.blocks.iter().any(|block| {
            let holds = |offset| holds(block, still[0] + offset, tick as f64 / 10.0);
            spots.into_iter().any(|spot| holds(spot) || holds(spot - DVec3::Y * 0.2))
                || (block.volume.is_some() && holds(DVec3::Y * 0.85))
        });
        assert!(is_held, "in the air: player {}, tick {tick}, at {}", walk.agent, still[0]);
    }
}
