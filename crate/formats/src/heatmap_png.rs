//! The heatmap over the floor that players can reach, as a PNG. +x is to the right and +z is down. Storeys stand side
//! by side, lowest first.

use std::io::Write;

use footfall_analysis::compare::{CHANGE_TILE, ChangedTile, change_color};
use footfall_analysis::crowd::HeatLayer;
use footfall_analysis::heat_color;
use footfall_sim::Scene;
use glam::{DVec2, DVec3, USizeVec2};

use crate::plan::sheet::{self, Band};

/// Pixels along the longer side of a storey, at most.
const LONGEST: f64 = 1600.0;
const MARGIN: usize = 16;
const OUT_OF_REACH: [u8; 3] = [150, 156, 166];
const FLOOR: [u8; 3] = [250, 250, 248];

/// A coloured tile.
struct Patch {
    /// Counted in tiles along x and z.
    at: [i32; 2],
    y: f32,
    /// Where a storey has floor above floor, the stronger shows.
    strength: f32,
    color: [u8; 3],
}

struct Canvas {
    corner: DVec2,
    pixels_per_metre: f64,
    /// Pixels of one storey.
    panel: USizeVec2,
    /// Storeys in a row.
    across: usize,
}

impl Canvas {
    /// The pixels of a square on a panel, given by its top left corner and its side. There is always one.
    fn pixels(&self, panel: usize, low: DVec2, side: f64) -> impl Iterator<Item = usize> {
        let pixel = |at: DVec2| ((at - self.corner) * self.pixels_per_metre + MARGIN as f64).as_usizevec2();
        let (first, end) =
            (pixel(low), pixel(low + side).max(pixel(low).saturating_add(USizeVec2::ONE)).min(self.panel));
        let (origin, width) = (
            self.panel * USizeVec2::new(panel % self.across, panel / self.across),
            self.panel.x * self.across,
        );
        (first.y..end.y).flat_map(move |row| {
            (first.x..end.x).map(move |column| (origin.y + row) * width + origin.x + column)
        })
    }
}

/// With `only`, just that storey is drawn, counted from 0.
pub fn write(scene: &Scene, heat: &HeatLayer, only: Option<usize>, out: impl Write) -> std::io::Result<()> {
    let patches = heat.tiles.iter().map(|tile| Patch {
        at: [tile.x, tile.z],
        y: tile.y,
        strength: tile.share,
        color: heat_color(tile.share),
    });
    draw(scene, patches.collect(), heat.key.tile, only, out)
}

/// A difference heatmap.
pub fn write_change(scene: &Scene, tiles: &[ChangedTile], out: impl Write) -> std::io::Result<()> {
    let most = tiles.iter().map(|tile| tile.change.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let patch = |tile: &ChangedTile| {
        let change = (tile.change / most) as f32;
        Patch { at: [tile.x, tile.z], y: tile.y, strength: change.abs(), color: change_color(change) }
    };
    draw(scene, tiles.iter().map(patch).collect(), CHANGE_TILE, None, out)
}

/// Colours show only on floor that can be reached, and in a side level's air. `tile` is a patch's side in metres.
fn draw(
    scene: &Scene,
    mut patches: Vec<Patch>,
    tile: f64,
    only: Option<usize>,
    out: impl Write,
) -> std::io::Result<()> {
    let (world, storeys) = (scene.world(), sheet::storeys(scene));
    let bands = (0..storeys.0.len()).map(|storey| Band { storeys: &storeys, storey });
    let bands: Vec<Band> = bands.filter(|band| storeys.shows(only, band.floor())).collect();
    let panel_at = |height: f64| bands.iter().position(|band| band.holds(height));
    let across = (1..).find(|across| across * across >= bands.len()).unwrap_or(1);

    let (corner, size) = sheet::extent(scene);
    // A power of two, so that every cell covers as many pixels as the next.
    let pixels_per_metre = std::iter::successors(Some(64.0), |scale| Some(scale / 2.0))
        .find(|scale| scale * size.max_element() * (across as f64 / 2.0).max(1.0) <= LONGEST)
        .unwrap_or(1.0);
    let panel = (size * pixels_per_metre).ceil().as_usizevec2() + 2 * MARGIN;
    let canvas = Canvas { corner, pixels_per_metre, panel, across };
    let [width, height] = (panel * USizeVec2::new(across, bands.len().div_ceil(across))).to_array();

    let mut colors = vec![OUT_OF_REACH; width * height];
    let side = f64::from(world.grid.cell_size());
    for cell in world.grid.cells().filter(|&cell| scene.is_reachable(world.grid.place(cell))) {
        let middle = DVec3::from(world.geometry.to_level(world.grid.middle(cell)));
        let low = sheet::flat(scene, middle + DVec3::Y * side / 2.0) - side / 2.0;
        panel_at(middle.y)
            .into_iter()
            .flat_map(|panel| canvas.pixels(panel, low, side))
            .for_each(|pixel| colors[pixel] = FLOOR);
    }

    patches.sort_by(|a, b| a.strength.total_cmp(&b.strength));
    for (patch, panel) in patches.iter().filter_map(|patch| Some((patch, panel_at(patch.y.into())?))) {
        for pixel in canvas.pixels(panel, sheet::tile_corner(scene, patch.at, patch.y, tile), tile) {
            if colors[pixel] != OUT_OF_REACH || world.body.planar {
                colors[pixel] = patch.color;
            }
        }
    }

    encode(&colors, width, out)
}

/// Takes whole rows, from the top down.
pub(crate) fn encode(colors: &[[u8; 3]], width: usize, out: impl Write) -> std::io::Result<()> {
    let mut encoder = png::Encoder::new(out, width as u32, (colors.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(colors.as_flattened())?;
    Ok(writer.finish()?)
}
