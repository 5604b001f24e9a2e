//! The heatmap over a plan of the level, as a PNG. +x is to the right and +z is down; storeys are added together.

use std::io::Write;

use footfall_analysis::compare::{CHANGE_TILE, ChangedTile, change_color};
use footfall_analysis::{HEAT_TILE, HeatScale, Heatmap, heat_color};
use footfall_sim::Scene;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// Pixels along the longer side, at most.
const LONGEST: f64 = 1600.0;
const MARGIN: usize = 16;
const OUT_OF_REACH: [u8; 3] = [150, 156, 166];
const FLOOR: [u8; 3] = [250, 250, 248];

struct Plan {
    corner: DVec2,
    pixels_per_metre: f64,
    width: usize,
    height: usize,
}

impl Plan {
    /// The pixels of a square, given by its low corner and its side. There is always one.
    fn pixels(&self, low: DVec2, side: f64) -> impl Iterator<Item = usize> {
        let pixel = |at: DVec2| ((at - self.corner) * self.pixels_per_metre + MARGIN as f64).as_usizevec2();
        let (first, end) = (pixel(low), pixel(low + side).max(pixel(low) + 1));
        (first.y..end.y.min(self.height)).flat_map(move |row| {
            (first.x..end.x.min(self.width)).map(move |column| row * self.width + column)
        })
    }
}

pub fn write(scene: &Scene, heat: &Heatmap, out: impl Write) -> std::io::Result<()> {
    draw(scene, out, |plan| {
        let mut ticks = vec![0_u64; plan.width * plan.height];
        let side = f64::from(HEAT_TILE);
        for tile in heat.tiles() {
            plan.pixels(DVec2::new(tile.x.into(), tile.z.into()) * side, side)
                .for_each(|pixel| ticks[pixel] += tile.ticks);
        }
        let scale = HeatScale::new(ticks.iter().copied());
        ticks.into_iter().map(|count| (count > 0).then(|| heat_color(scale.heat(count)))).collect()
    })
}

/// A difference heatmap. Where storeys overlap, the larger change shows.
pub fn write_change(scene: &Scene, tiles: &[ChangedTile], out: impl Write) -> std::io::Result<()> {
    let mut tiles = tiles.to_vec();
    tiles.sort_by(|a, b| a.change.abs().total_cmp(&b.change.abs()));
    let most = tiles.last().map_or(1.0, |tile| tile.change.abs());
    draw(scene, out, |plan| {
        let mut colors = vec![None; plan.width * plan.height];
        for tile in tiles {
            plan.pixels(DVec2::new(tile.x.into(), tile.z.into()) * CHANGE_TILE, CHANGE_TILE)
                .for_each(|pixel| colors[pixel] = Some(change_color((tile.change / most) as f32)));
        }
        colors
    })
}

/// `paint` gives each pixel's colour, which shows on floor that can be reached.
fn draw(
    scene: &Scene,
    out: impl Write,
    paint: impl FnOnce(&Plan) -> Vec<Option<[u8; 3]>>,
) -> std::io::Result<()> {
    let world = scene.world();
    let bounds = world.geometry.bounds;
    let size = (bounds.max - bounds.min).xz();
    // A power of two, so that every cell covers as many pixels as the next.
    let pixels_per_metre = std::iter::successors(Some(64.0), |scale| Some(scale / 2.0))
        .find(|scale| scale * size.max_element() <= LONGEST)
        .unwrap_or(1.0);
    let [width, height] = (size * pixels_per_metre).to_array().map(|side| side.ceil() as usize + 2 * MARGIN);
    let plan = Plan { corner: bounds.min.xz(), pixels_per_metre, width, height };

    let mut colors = vec![OUT_OF_REACH; width * height];
    let side = f64::from(world.grid.cell_size());
    for cell in world.grid.cells().filter(|&cell| scene.is_reachable(world.grid.place(cell))) {
        let middle = DVec3::from(world.geometry.to_level(world.grid.middle(cell))).xz();
        plan.pixels(middle - side / 2.0, side).for_each(|pixel| colors[pixel] = FLOOR);
    }

    for (color, paint) in colors.iter_mut().zip(paint(&plan)).filter(|(color, _)| **color == FLOOR) {
        *color = paint.unwrap_or(FLOOR);
    }

    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colors.as_flattened())?;
    Ok(writer.finish()?)
}
