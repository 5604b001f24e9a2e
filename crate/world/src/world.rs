//! A baked level.

use footfall_level::{Level, Player, Problem};
use glam::Vec3;

use crate::{Body, Crossings, Geometry, Grid, Places, Rays, Surface, bake};

/// Everything that a level's geometry and its player's body decide.
#[derive(Clone, Debug)]
pub struct World {
    pub player: Player,
    pub body: Body,
    pub geometry: Geometry,
    pub rays: Rays,
    pub grid: Grid,
    pub places: Places,
    pub crossings: Crossings,
}

impl World {
    /// Bakes a valid level. It may turn out to have no floor: see [`Self::require_floor`].
    pub fn bake(level: &Level) -> Result<Self, Problem> {
        Self::bake_after(level, None)
    }

    /// The same as [`Self::bake`], but keeps each chunk of `before` that the changes since have not touched.
    #[inline(never)]
    pub fn bake_after(level: &Level, before: Option<&Self>) -> Result<Self, Problem> {
        let body = Body::new(&level.player);
        let geometry = Geometry::new(level)?;
        let rays = Rays::new(&geometry.triangles);
        let before = before.filter(|before| before.body == body && before.geometry.origin == geometry.origin);
        let grid = bake::grid(&geometry, &rays, &body, before.map(|before| &before.grid))?;
        let places = Places::new(&grid, &body, &geometry.fixtures);
        let crossings = Crossings::default();
        let mut world = Self { player: level.player, body, geometry, rays, grid, places, crossings };
        world.crossings = Crossings::find(&world);
        Ok(world)
    }

    /// Says why, if there is nowhere to stand.
    pub fn require_floor(&self) -> Result<(), Problem> {
        if !self.places.is_empty() {
            return Ok(());
        }
        let triangles = &self.geometry.triangles;
        let solid = || triangles.iter().filter(|triangle| triangle.surface.has(Surface::STOPS_WALK));
        let Player { radius, height, slope, .. } = self.player;
        let size = self.geometry.bounds.max - self.geometry.bounds.min;
        let cause = if triangles.is_empty() {
            "the level has no blocks or meshes, and there is no implied ground; add a floor".to_owned()
        } else if solid().all(|triangle| triangle.surface.has(Surface::DEADLY)) {
            "every block is deadly, a door, breakable, moving, or has \"blocks_walk\": false, so none is a floor"
                .to_owned()
        } else if solid().all(|triangle| triangle.gradient().is_none()) {
            "no face points upward; the faces may be wound the wrong way, or the model's up axis may not be Y"
                .to_owned()
        } else if !triangles.iter().any(|triangle| triangle.is_floor(&self.body)) {
            format!("every face is steeper than the player's slope of {slope}°")
        } else if self.body.planar && self.grid.sites().is_empty() {
            "a side level is played in the plane z = 0, and no floor crosses it".to_owned()
        } else {
            format!(
                "no floor has room for a player {} m wide and {height} m tall; the level measures {:.2} × {:.2} × {:.2} m",
                2.0 * radius,
                size.x,
                size.y,
                size.z
            )
        };
        Err(Problem::new("", format!("nothing is walkable: {cause}")))
    }

    /// What hides `target` from a player who stands at height `feet`, if anything can.
    #[inline]
    pub fn occluders(&self, feet: f32, target: Vec3) -> Option<Surface> {
        if !self.player.see_over_walls {
            return Some(Surface::STOPS_SIGHT);
        }
        let same_storey = (feet..=feet + self.body.height).contains(&target.y);
        (!same_storey).then_some(Surface::HIDES_STOREY)
    }

    /// Where a player who stands at `feet` looks from.
    pub fn eye(&self, feet: Vec3) -> Vec3 {
        /// Metres by which a third-person camera is above the eyes, where the ceiling allows.
        const CAMERA_RISE: f32 = 0.6;
        let eye = feet + Vec3::Y * (self.player.eye as f32).min(self.body.height - 0.01);
        if self.player.view != footfall_level::View::ThirdPerson {
            return eye;
        }
        let free = self
            .rays
            .first_hit(eye, eye + Vec3::Y * CAMERA_RISE, Surface::ANY)
            .map_or(1.0, |(share, _)| share * 0.9);
        eye + Vec3::Y * (CAMERA_RISE * free)
    }

    /// Whether nothing hides `target` from the `eye` of a player who stands at height `feet`. Every door is shut.
    #[inline]
    pub fn shows(&self, feet: f32, eye: Vec3, target: Vec3) -> bool {
        self.occluders(feet, target).is_none_or(|stops| self.rays.is_clear(eye, target, stops))
    }
}
