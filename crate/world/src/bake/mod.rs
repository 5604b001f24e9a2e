//! From triangles to the walk grid, one chunk at a time.
//!
//! A chunk depends only on the triangles near it, so one whose triangles are unchanged is kept from the last bake.

mod clearance;
mod floors;
mod links;
mod nearby;
mod partition;
mod raster;

use std::collections::BTreeSet;
use std::sync::Arc;

use footfall_level::{Problem, Sort};
use glam::{IVec2, Vec2, Vec3};
use xxhash_rust::xxh3::xxh3_128;

use crate::body::TOLERANCE;
use crate::grid::{Chunk, SIDE};
use crate::{Body, Geometry, Grid, Rays, Surface, Triangle, larger};
pub(crate) use clearance::{SOLE, Sweep, distance_to};
pub(crate) use links::drop_columns;
use nearby::Nearby;

/// Cells of floor past which a bake would outgrow a laptop's memory: four floors of 2 km by 2 km.
const MOST_CELLS: f32 = 260e6;

/// A chunk's columns, and a margin of its neighbours' that its steps and drops can reach.
#[derive(Clone, Copy)]
struct Window {
    /// The column at the window's low corner.
    corner: IVec2,
    reach: i32,
    margin: i32,
    cell: f32,
}

impl Window {
    /// `reach` is the most columns that a step or a drop can cross.
    fn new(chunk: IVec2, body: &Body, reach: i32) -> Self {
        // Where it ends, the floors that hold that up, and one more column to bridge a crack among those.
        let margin = reach + floors::foot_columns(body) + 1;
        Self { corner: chunk * SIDE - margin, reach, margin, cell: body.cell }
    }

    fn side(&self) -> i32 {
        SIDE + 2 * self.margin
    }

    /// Of a column counted from the window's corner.
    fn index(&self, column: IVec2) -> usize {
        (column.y * self.side() + column.x) as usize
    }

    /// Whether a triangle is level and reaches well past the window on every side.
    fn is_spanned_by_level(&self, triangle: &Triangle) -> bool {
        let (low, high) =
            (self.middle(IVec2::splat(-SIDE / 2)), self.middle(IVec2::splat(self.side() + SIDE / 2)));
        let spans_row = |z: f32| {
            raster::span_between(triangle, z, z).is_some_and(|(left, right)| left < low.x && right > high.x)
        };
        triangle.min().y == triangle.max().y && spans_row(low.y) && spans_row(high.y)
    }

    /// The corners of a box, of any height, around all that a body in the window can touch.
    fn surroundings(&self, body: &Body) -> (Vec3, Vec3) {
        let reach = body.radius + body.cell;
        let (low, high) =
            (self.middle(IVec2::ZERO) - reach, self.middle(IVec2::splat(self.side() - 1)) + reach);
        (Vec3::new(low.x, -1e9, low.y), Vec3::new(high.x, 1e9, high.y))
    }

    fn middle(&self, column: IVec2) -> Vec2 {
        ((self.corner + column).as_vec2() + 0.5) * self.cell
    }
}

/// Bakes the grid. `before` must have been baked for the same body and origin.
#[inline(never)]
pub(crate) fn grid(
    geometry: &Geometry,
    rays: &Rays,
    body: &Body,
    before: Option<&Grid>,
) -> Result<Grid, Problem> {
    let mut chunks: Vec<(IVec2, u128, Arc<Chunk>)> = Vec::new();
    let mut open_ground: Option<(u128, Arc<Chunk>)> = None;
    let Geometry { triangles, fixtures, .. } = geometry;
    let surfaces: Vec<Vec<Triangle>> =
        fixtures.waters.iter().map(|water| fixtures.surfaces(water, body).collect()).collect();
    for (z, x) in chunks_with_floor(triangles.iter().chain(surfaces.iter().flatten()), body)? {
        let at = IVec2::new(x, z);
        let window = Window::new(at, body, links::drop_columns(body));
        let (min, max) = window.surroundings(body);
        let mut near = triangles_within(min, max, triangles, rays);
        near.extend(fixtures.waters.within(min, max).flat_map(|(water, _)| &surfaces[water]));
        let nearby = Nearby::new(fixtures, min, max);
        let source = hash(&near, &nearby);
        let is_open = near.iter().all(|triangle| window.is_spanned_by_level(triangle))
            && nearby.is_empty()
            && !body.planar;
        let kept = before
            .and_then(|grid| grid.site(at))
            .filter(|site| site.source == source)
            .map(|site| &site.chunk);
        // Open ground is the same chunk over and over.
        let repeated =
            open_ground.as_ref().filter(|(last, _)| is_open && *last == source).map(|(_, chunk)| chunk);
        let chunk = match kept.or(repeated) {
            Some(chunk) => chunk.clone(),
            None => {
                let window = if may_drop(&near, body) { window } else { Window::new(at, body, 1) };
                Arc::new(links::chunk(&window, &near, &nearby, body)?)
            }
        };
        if is_open {
            open_ground = Some((source, chunk.clone()));
        }
        chunks.push((at, source, chunk));
    }
    Ok(Grid::new(body.cell, chunks))
}

/// As `(z, x)`, so that they sort by row.
#[inline(never)]
fn chunks_with_floor<'a>(
    triangles: impl Iterator<Item = &'a Triangle> + Clone,
    body: &Body,
) -> Result<BTreeSet<(i32, i32)>, Problem> {
    let floors = || triangles.clone().filter(|triangle| triangle.is_floor(body));
    let area: f32 = floors().map(|triangle| triangle.area_vector().y / 2.0).sum();
    let most = MOST_CELLS * body.cell * body.cell;
    if area > most {
        return Err(Problem::new(
            "",
            format!(
                "too much floor: {:.1} km², past the limit of {:.1} km² for this player",
                area / 1e6,
                most / 1e6
            ),
        ));
    }
    let side = SIDE as f32 * body.cell;
    // A bridged crack lies up to a cell outside any floor.
    let reach = body.cell;
    let mut chunks = BTreeSet::new();
    for triangle in floors() {
        let chunk_of = |at: f32| (at / side).floor() as i32;
        for z in (chunk_of(triangle.min().z - reach)..=chunk_of(triangle.max().z + reach))
            .filter(|&z| z == 0 || !body.planar)
        {
            if let Some((low, high)) =
                raster::span_between(triangle, z as f32 * side - reach, (z + 1) as f32 * side + reach)
            {
                chunks.extend((chunk_of(low - reach)..=chunk_of(high + reach)).map(|x| (z, x)));
            }
        }
    }
    Ok(chunks)
}

#[inline(never)]
fn triangles_within(low: Vec3, high: Vec3, triangles: &[Triangle], rays: &Rays) -> Vec<Triangle> {
    let found = rays.within(low, high);
    let matters = |triangle: &Triangle| {
        triangle.surface.has(Surface::STOPS_WALK.with(Surface::DEADLY, true))
            && raster::span_between(triangle, low.z, high.z)
                .is_some_and(|(left, right)| left <= high.x && right >= low.x)
    };
    found.into_iter().map(|index| triangles[index]).filter(matters).collect()
}

/// False if every two floors are either within a step of each other's height or further apart than a drop.
#[inline(never)]
fn may_drop(triangles: &[Triangle], body: &Body) -> bool {
    let floors = triangles.iter().filter(|triangle| triangle.is_floor(body));
    let mut spans: Vec<(f32, f32)> = floors.map(|triangle| (triangle.min().y, triangle.max().y)).collect();
    spans.order_by(|a, b| a.0.total_cmp(&b.0));
    let (mut bottom, mut top) = (f32::NEG_INFINITY, f32::NEG_INFINITY);
    spans.into_iter().any(|(low, high)| {
        if low > top + body.drop + 2.0 * TOLERANCE {
            bottom = low;
        }
        top = larger(top, high);
        top - bottom > body.step
    })
}

#[inline(never)]
fn hash(triangles: &[Triangle], nearby: &Nearby<'_>) -> u128 {
    let mut bytes = Vec::with_capacity(triangles.len() * 37);
    for triangle in triangles {
        triangle
            .corners
            .iter()
            .flat_map(Vec3::to_array)
            .for_each(|value| bytes.extend_from_slice(&value.to_le_bytes()));
        bytes.push(triangle.surface.0);
    }
    nearby.describe(&mut bytes);
    xxh3_128(&bytes)
}
