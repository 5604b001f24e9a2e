//! What only the baked map can tell: where items come to rest, and which brushes are ceilings.

use std::ops::ControlFlow;

use footfall_level::Level;
use footfall_world::solid::uncut;
use footfall_world::{Surface, World};
use glam::{DVec3, Vec3};

use crate::import::Import;
use crate::model::tidy;

/// Metres that the game lets an item fall.
const FALL: f32 = 8.0;
/// The most floor cells that look for their ceiling.
const MOST_CELLS: usize = 200_000;

/// A map that cannot be baked stays as it is, and its run says why.
pub(super) fn settle(level: &mut Level, falling: &[usize], import: &mut Import) {
    let Ok(world) = World::bake(level) else { return };
    for &number in falling {
        let at = &mut level.entities[number].at;
        let middle = world.geometry.from_level(*at) + Vec3::Y * 0.5;
        let floor = world.rays.first_hit(middle, middle - Vec3::Y * FALL, Surface::STOPS_WALK);
        if let Some((share, _)) =
            floor.filter(|&(_, triangle)| world.geometry.triangles[triangle].area_vector().y > 0.0)
        {
            *at = tidy(DVec3::from(*at) + DVec3::Y * f64::from(0.5 - share * FALL));
        }
    }

    let ceilings = ceilings(level, &world, &in_use(level, falling, &world));
    let (of_blocks, of_meshes) = ceilings.split_at(level.blocks.len());
    for (block, &is_ceiling) in level.blocks.iter_mut().zip(of_blocks) {
        block.hidden |= is_ceiling && block.door.is_none() && block.moves.is_none();
    }
    level.meshes.iter_mut().zip(of_meshes).for_each(|(mesh, &is_ceiling)| mesh.hidden |= is_ceiling);
    let hidden = level.blocks.iter().filter(|block| block.hidden).count()
        + level.meshes.iter().filter(|mesh| mesh.hidden).count();
    import.leave_out("the view of ceilings and sky that still stop players", hidden);
}

/// For each block and then each mesh: whether it is over floor that is in use, and is no such floor itself.
fn ceilings(level: &Level, world: &World, in_use: &[bool]) -> Vec<bool> {
    let counts = level.blocks.iter().map(|block| uncut(block).triangle_count());
    let counts = counts.chain(level.meshes.iter().map(|mesh| mesh.triangles().len()));
    let owners: Vec<usize> =
        counts.enumerate().flat_map(|(part, count)| std::iter::repeat_n(part, count)).collect();
    let parts = level.blocks.len() + level.meshes.len();
    let (mut is_overhead, mut is_floor) = (vec![false; parts], vec![false; parts]);

    let cells = || world.grid.cells().filter(|&cell| in_use[world.grid.place(cell).index()]);
    let height = (world.geometry.bounds.max.y - world.geometry.bounds.min.y) as f32;
    for cell in cells().step_by(cells().count() / MOST_CELLS + 1) {
        let feet = world.grid.middle(cell);
        let mark = |from: f32, to: f32, marks: &mut [bool]| {
            world.rays.each_hit::<()>(
                feet + Vec3::Y * from,
                feet + Vec3::Y * to,
                Surface::STOPS_SIGHT,
                |triangle, _| {
                    marks[owners[triangle]] = true;
                    ControlFlow::Continue(())
                },
            );
        };
        // From below, so that stairs under a clip brush count.
        mark(-world.body.step, 0.1, &mut is_floor);
        mark(world.body.height - 0.1, height + world.body.height, &mut is_overhead);
    }
    is_overhead.into_iter().zip(is_floor).map(|(is_overhead, is_floor)| is_overhead && !is_floor).collect()
}

/// The places that can be walked to from the start or from an item or a monster, to which a lift may lead.
fn in_use(level: &Level, standing: &[usize], world: &World) -> Vec<bool> {
    let mut in_use = vec![false; world.places.len()];
    for at in level
        .start
        .iter()
        .map(|start| start.at)
        .chain(standing.iter().map(|&number| level.entities[number].at))
    {
        let mut waiting =
            Vec::from_iter(world.snap(world.geometry.from_level(at)).map(|cell| world.grid.place(cell)));
        while let Some(place) = waiting.pop() {
            if !std::mem::replace(&mut in_use[place.index()], true) {
                waiting.extend(world.places.links(place).iter().map(|link| link.to));
            }
        }
    }
    in_use
}
