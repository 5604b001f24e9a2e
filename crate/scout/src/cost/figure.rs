//! An entity's box, as far as it can show.

use footfall_level::Entity;
use footfall_world::{Surface, World};
use glam::{BVec3, Vec3};

use super::Scenery;
use super::in_view::Look;
use super::occlusion::Occlusion;
use super::polygon::Polygon;

/// Metres by which it stands out of a block that is its body.
const SKIN: f32 = 0.03;
/// A corner's number has a bit for each axis.
const SIDES: [[usize; 4]; 6] =
    [[0, 2, 6, 4], [1, 3, 7, 5], [0, 1, 5, 4], [2, 3, 7, 6], [0, 1, 3, 2], [4, 5, 7, 6]];

pub(super) struct Figure {
    pub foot: Vec3,
    pub size: Vec3,
    /// From its foot. Each stops short of any wall, so that no part shows through one.
    corners: [Vec3; 8],
}

impl Figure {
    pub fn new(entity: &Entity, world: &World, scenery: &Scenery) -> Self {
        let foot = world.geometry.from_level(entity.at);
        let size = Vec3::from(entity.size.map(|side| side as f32));
        let centre = foot + Vec3::Y * size.y / 2.0;
        let is_a_block = world.rays.is_inside(centre, &world.geometry.triangles, Surface::STOPS_SIGHT);
        let corners = std::array::from_fn(|corner| {
            let way =
                Vec3::select(BVec3::from([1, 2, 4].map(|bit| corner & bit != 0)), Vec3::ONE, Vec3::NEG_ONE);
            let end = centre + way * size / 2.0;
            if is_a_block {
                return end + way * SKIN - foot;
            }
            let free =
                scenery.rays.first_hit(centre, end, Surface::STOPS_SIGHT).map_or(1.0, |(share, _)| share);
            centre.lerp(end, 0.98 * free) - foot
        });
        Self { foot, size, corners }
    }

    /// The wedges that it shows in when it stands at `foot`, as bits.
    pub fn showing(&self, look: &Look, foot: Vec3) -> u32 {
        let corners = self.corners.map(|corner| corner + foot - look.eye);
        let (min, max) =
            corners.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &own| (min.min(own), max.max(own)));
        let wedges = look.meeting(look.all_wedges(), min, max);
        let mut occlusion = Occlusion::new(look.scenery, look.eye, look.open);
        let halves = SIDES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        halves.fold(0, |found, half| {
            let shape = Polygon::new(half.map(|corner| corners[corner]));
            found | look.showing(shape, wedges & !found, &mut occlusion)
        })
    }
}
