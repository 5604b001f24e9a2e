//! The level as the walk grid should see it.

use footfall_level::{Block, Level, Problem, Volume};
use footfall_sim::Scene;
use footfall_world::Means;

/// Leaves out the doors and zones, which a search follows by itself. It does the same with moving blocks, at any
/// moment and on any line, unless there is one to ride: then all are crossed as simulated players cross them.
pub(super) fn bake(level: &Level) -> Result<Scene, Problem> {
    let mut bare = level.clone();
    let is_kept = |block: &Block| block.door.is_none() && block.volume != Some(Volume::Zone);
    bare.blocks.retain(|block| block.cut || block.deadly || is_kept(block));
    for block in bare.blocks.iter_mut().filter(|block| block.breakable.is_some()) {
        (block.breakable, block.moves) = (None, None);
    }
    bare.entities.retain(|entity| entity.teleport.is_some() && entity.requires.is_empty());
    let scene = Scene::new(&bare)?;
    let world = scene.world();
    if world.geometry.fixtures.movers.is_empty()
        || world.crossings.iter().any(|way| matches!(way.means, Means::Ride(_)))
    {
        return Ok(scene);
    }
    bare.blocks.retain(|block| !is_mover(block));
    Scene::new(&bare)
}

/// A door or a breakable obstacle stays where it is.
pub(super) fn moves(block: &Block) -> bool {
    let is_fixed = block.cut || block.door.is_some() || block.breakable.is_some();
    !is_fixed && block.moves.is_some_and(|motion| motion.by != [0.0; 3])
}

/// Whether it moves, and must not meet a player.
pub(super) fn is_mover(block: &Block) -> bool {
    moves(block) && (block.stops_walk() || block.deadly)
}
