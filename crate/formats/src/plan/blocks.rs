//! Blocks as floors, walls, doors and stairs.

use footfall_level::{Block, Level, Shape, Volume};
use footfall_world::solid::{Convex, Face, Solid};
use glam::DVec3;

use super::layers::{Fabric, Stuff};
use super::sheet::{Sheet, crossing};

/// Pixels between the treads that are drawn, at the least.
const CLOSEST_TREADS: f64 = 4.0;
/// Metres each way of floor that earn a place its name on the plan.
const NAMED_SIDE: f64 = 3.0;

pub(super) fn gather(sheet: &Sheet, level: &Level, solids: &[Solid], fabric: &mut Fabric) {
    for (block, solid) in level.blocks.iter().zip(solids).filter(|(_, solid)| !solid.pieces.is_empty()) {
        if block.volume.is_some() {
            region(sheet, block, solid, fabric);
            continue;
        }
        if matches!(block.shape, Shape::Stairs | Shape::Ramp) && !sheet.is_side() {
            flight(sheet, block, fabric);
            continue;
        }
        let mut is_floor = false;
        for piece in &solid.pieces {
            is_floor |= convex(sheet, piece, Stuff::of(block), fabric);
        }
        let is_named = !block.name.is_empty()
            && !["floor", "ground"].iter().any(|word| block.name.to_lowercase().contains(word));
        let top = DVec3::from(block.at) + DVec3::Y * block.size[1];
        if is_floor && is_named && block.size[0].min(block.size[2]) >= NAMED_SIDE && sheet.is_walked(top, 8) {
            fabric.rooms.push((block.name.clone(), sheet.at(top)));
        }
    }
}

/// Water, a ladder or a zone shows on each storey that it reaches into, and is no floor.
fn region(sheet: &Sheet, block: &Block, solid: &Solid, fabric: &mut Fabric) {
    let [first, last] = [block.at[1], block.at[1] + block.size[1] - 0.01].map(|y| sheet.band.storeys.at(y));
    if !sheet.is_side() && !(first..=last).contains(&sheet.band.storey) {
        return;
    }
    for piece in &solid.pieces {
        let depth = sheet.depth(piece.bounds.min.midpoint(piece.bounds.max));
        sheet.polygon(section(sheet, piece, depth), fabric.solid(Stuff::of(block)));
    }
    if block.volume == Some(Volume::Zone) && !block.name.is_empty() {
        fabric.rooms.push((block.name.clone(), sheet.at(block.at.into())));
    }
}

fn middle(face: &Face) -> DVec3 {
    face.corners.iter().sum::<DVec3>() / face.corners.len() as f64
}

/// Says whether it is a floor.
fn convex(sheet: &Sheet, piece: &Convex, stuff: Stuff, fabric: &mut Fabric) -> bool {
    let (bottom, top, cut) = (sheet.depth(piece.bounds.min), sheet.depth(piece.bounds.max), sheet.cut());
    let tops = || piece.faces.iter().filter(|face| face.normal.y > 0.1);
    let is_low = top <= cut && sheet.band.holds(top) && !sheet.is_side();
    // Something may stand on its middle, so points toward its corners are tried too.
    let is_trodden = |face: &Face| {
        let middle = middle(face);
        let around = face.corners.iter().map(|corner| middle.lerp(*corner, 0.6));
        sheet.is_walked(middle, 2) || around.into_iter().any(|at| sheet.is_walked(at, 0))
    };
    let is_terrace = || tops().any(is_trodden);
    // What hangs above the cut is left out, but not what stands on a raised floor.
    let stands = || {
        piece
            .faces
            .iter()
            .flat_map(|face| &face.corners)
            .any(|&at| at.y < bottom + 0.01 && sheet.is_walked(at, 3))
    };
    if (is_low && matches!(stuff, Stuff::Wall | Stuff::Glass)) || is_terrace() {
        tops().for_each(|face| {
            sheet.polygon(face.corners.iter().copied(), fabric.floor(top - sheet.band.floor()))
        });
        return true;
    }
    if is_low {
        tops().for_each(|face| sheet.polygon(face.corners.iter().copied(), fabric.solid(stuff)));
    } else if bottom < cut && cut < top {
        sheet.polygon(section(sheet, piece, cut), fabric.solid(stuff));
    } else if bottom >= cut && sheet.band.holds(bottom) && stands() {
        sheet.polygon(section(sheet, piece, bottom + (top - bottom) / 8.0), fabric.solid(stuff));
    }
    false
}

/// The outline at a depth. All turn the same way, so that those which overlap fill as one.
fn section(sheet: &Sheet, piece: &Convex, depth: f64) -> Vec<DVec3> {
    let edges =
        piece.faces.iter().flat_map(|face| face.corners.iter().zip(face.corners.iter().cycle().skip(1)));
    let mut points: Vec<DVec3> = edges.filter_map(|(&a, &b)| crossing(sheet, [a, b], depth)).collect();
    let centre = sheet.at(points.iter().sum::<DVec3>() / points.len() as f64);
    let bearing = |point: &DVec3| libm::atan2(sheet.at(*point).x - centre.x, sheet.at(*point).y - centre.y);
    points.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    points.dedup();
    points
}

/// Stairs and ramps show on each storey that they touch, with an arrow that points up.
fn flight(sheet: &Sheet, block: &Block, fabric: &mut Fabric) {
    let ([width, height, depth], band) = (block.size, sheet.band);
    let [first, last] = [block.at[1], block.at[1] + height].map(|y| band.storeys.at(y));
    if !(first..=last).contains(&band.storey) {
        return;
    }
    let (sin, cos) = libm::sincos(block.yaw.to_radians());
    let at = |across: f64, along: f64| {
        DVec3::from(block.at) + DVec3::new(cos, 0.0, -sin) * across + DVec3::new(sin, 0.0, cos) * along
    };
    let (x, z) = (width / 2.0, depth / 2.0);
    let [fill, lines] = &mut fabric.flights[usize::from(first == band.storey)];
    sheet.polygon([at(-x, -z), at(-x, z), at(x, z), at(x, -z)], fill);
    sheet.polygon([at(-x, -z), at(-x, z), at(x, z), at(x, -z)], lines);
    let room = (depth * sheet.pixels_per_metre / CLOSEST_TREADS) as u32;
    let treads = if block.shape == Shape::Stairs { block.step_count().min(room) } else { 0 };
    for tread in 1..treads {
        let along = depth * f64::from(tread) / f64::from(treads) - z;
        sheet.line([at(-x, along), at(x, along)], lines);
    }
    let (tip, barb) = (z * 0.8, (6.0 / sheet.pixels_per_metre).min(x * 0.7).min(z));
    sheet.line([at(0.0, -tip), at(0.0, tip)], lines);
    sheet.line([at(-barb, tip - barb * 1.4), at(0.0, tip), at(barb, tip - barb * 1.4)], lines);
}
