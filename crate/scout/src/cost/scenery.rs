//! What a game would draw: the level's triangles, each with the block or mesh that it belongs to.

use std::ops::Range;

use footfall_level::{Level, Problem, Volume};
use footfall_world::solid::{Face, solids};
use footfall_world::{Rays, Surface, Triangle};
use glam::{DVec3, Vec3};

/// Triangles in a cluster that is not divided.
const SMALLEST: usize = 12;

/// Triangles that lie together, so that one test can hide them all.
pub(super) struct Cluster {
    pub min: Vec3,
    pub max: Vec3,
    pub triangles: Range<usize>,
    pub halves: Option<[usize; 2]>,
}

/// Moving blocks are where they start.
pub struct Scenery {
    /// Those that hide what is behind them have [`Surface::STOPS_SIGHT`].
    pub triangles: Vec<Triangle>,
    /// For each triangle: its block's number, or after the blocks its mesh's.
    pub parts: Vec<u32>,
    /// For each part.
    pub(crate) colors: Vec<[u8; 4]>,
    pub(crate) rays: Rays,
    /// The last holds all.
    pub(super) clusters: Vec<Cluster>,
}

impl Scenery {
    /// `origin` is taken from the level's coordinates.
    pub fn new(level: &Level, origin: DVec3) -> Result<Self, Problem> {
        let mut owned = Vec::new();
        let mut add = |corners: [DVec3; 3], part: usize, is_opaque: bool| {
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
            // Floors still hide other storeys from those who see over walls.
            let is_floor = 2.0 * normal.y * normal.y > normal.length_squared();
            let hides = is_opaque && (is_floor || !level.player.see_over_walls);
            let surface = Surface::CLOSED.with(Surface::STOPS_SIGHT, hides);
            let corners = corners.map(|corner| (corner - origin).as_vec3());
            owned.push((Triangle { corners, surface }, part as u32));
        };
        for (part, (block, solid)) in level.blocks.iter().zip(solids(&level.blocks)?).enumerate() {
            if block.volume != Some(Volume::Zone) {
                solid.faces().flat_map(Face::triangles).for_each(|own| add(own, part, block.stops_sight()));
            }
        }
        for (part, mesh) in (level.blocks.len()..).zip(&level.meshes) {
            mesh.triangles().for_each(|own| add(own.map(DVec3::from), part, mesh.blocks_sight));
        }

        let mut clusters = Vec::new();
        gather(&mut owned, 0, &mut clusters);
        let (triangles, parts): (Vec<_>, _) = owned.into_iter().unzip();
        let colors = level.blocks.iter().map(|block| block.rgba());
        let colors = colors.chain(level.meshes.iter().map(|mesh| mesh.rgba())).collect();
        Ok(Self { rays: Rays::new(&triangles), triangles, parts, colors, clusters })
    }

    /// `open` lists the blocks that are out of the way, in order.
    #[inline]
    pub(crate) fn is_there(&self, triangle: usize, open: &[u32]) -> bool {
        open.binary_search(&self.parts[triangle]).is_err()
    }
}

/// Sorts triangles into nested clusters, and returns the number of the one that holds them all.
fn gather(owned: &mut [(Triangle, u32)], first: usize, clusters: &mut Vec<Cluster>) -> usize {
    let (min, max) = owned.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), (triangle, _)| {
        (min.min(triangle.min()), max.max(triangle.max()))
    });
    let count = owned.len();
    let halves = (count > SMALLEST).then(|| {
        let axis = (max - min).max_position();
        let along =
            |(triangle, _): &(Triangle, u32)| triangle.corners.iter().map(|own| own[axis]).sum::<f32>();
        owned.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let (low, high) = owned.split_at_mut(count / 2);
        [gather(low, first, clusters), gather(high, first + count / 2, clusters)]
    });
    clusters.push(Cluster { min, max, triangles: first..first + count, halves });
    clusters.len() - 1
}
