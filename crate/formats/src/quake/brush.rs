//! A brush's shape. One that a block can have becomes that block, so that it can be edited.

use footfall_level::{Block, Mesh, Shape, limits};
use footfall_world::solid::{Bounds, Convex, Face, uncut};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::parse::{MOST_FACES, MapBrush};
use super::space;
use crate::model::{tidy, weld, yaw_of};

/// Units from the origin. A brush that reaches this far has an open side.
const REACH: f64 = 1_048_576.0;
/// Metres within which two corners are one.
const SAME: f64 = 2e-4;

/// In the level's coordinates, or why it has no shape.
pub(super) fn piece(brush: &MapBrush, scale: f64) -> Result<Convex, String> {
    match brush.planes.len() {
        count @ ..4 => return Err(format!("it has {count} faces, and needs at least 4")),
        count if count > MOST_FACES => {
            return Err(format!("it has {}", limits::too_many("faces", MOST_FACES)));
        }
        _ => {}
    }
    let plane = |points: &[DVec3; 3]| {
        let [a, b, c] = points.map(|point| space::to_level(point, scale));
        Some((b, (a - b).cross(c - b).try_normalize()?))
    };
    let planes: Option<Vec<_>> = brush.planes.iter().map(plane).collect();
    let planes = planes.ok_or("the three points of one of its faces lie in a line")?;
    let reach = (REACH * scale).min(limits::COORDINATE);
    let piece = Convex::behind(planes, reach).filter(|piece| piece.faces.len() >= 4);
    let piece = piece.ok_or("its faces enclose nothing")?;
    if piece.bounds.max.max(-piece.bounds.min).max_element() > 0.999 * reach {
        return Err("its faces leave it open on one side".to_owned());
    }
    Ok(piece)
}

fn corners(piece: &Convex) -> impl Iterator<Item = DVec3> {
    piece.faces.iter().flat_map(|face| &face.corners).copied()
}

/// The box, ramp or prism of exactly this shape.
pub(super) fn as_block(piece: &Convex) -> Option<Block> {
    let is_upright = |face: &&Face| face.normal.y.abs() < 1e-7;
    let is_sloped = |face: &&Face| !is_upright(face) && face.normal.xz().length() > 1e-7;
    let block = match piece.faces.iter().find(is_sloped) {
        Some(slope) => matching(piece, Shape::Ramp, yaw_of(-slope.normal))?,
        None => {
            let yaw = yaw_of(piece.faces.iter().find(is_upright)?.normal) % 90.0;
            matching(piece, Shape::Box, (yaw * 1e3).round() / 1e3).unwrap_or_else(|| prism_around(piece))
        }
    };
    block.validate().is_ok().then_some(block)
}

/// The block of this shape and yaw around a piece, if they have the same corners.
fn matching(piece: &Convex, shape: Shape, yaw: f64) -> Option<Block> {
    let (sin, cos) = libm::sincos(yaw.to_radians());
    let turned = |point: DVec3, sin: f64| {
        DVec3::new(point.x * cos + point.z * sin, point.y, point.z * cos - point.x * sin)
    };
    let local = Bounds::around(corners(piece).map(|corner| turned(corner, -sin)));
    let base = turned(local.min.midpoint(local.max).with_y(local.min.y), sin);
    let block = Block { shape, yaw, ..Block::new(fine(base), fine(local.max - local.min)) };
    let own = uncut(&block).pieces.pop()?;
    let covers = |a: &Convex, b: &Convex| {
        corners(b).all(|corner| corners(a).any(|other| other.distance(corner) < SAME))
    };
    (covers(&own, piece) && covers(piece, &own)).then_some(block)
}

/// Half a unit is 0.015625 m, and blocks that meet must go on meeting.
fn fine(point: DVec3) -> [f64; 3] {
    ((point * 1e7).round() / 1e7 + 0.0).to_array()
}

/// The upright prism that holds a piece, for one that must be a block whatever its shape.
pub(super) fn prism_around(piece: &Convex) -> Block {
    let (min, max) = (piece.bounds.min, piece.bounds.max);
    let at = fine(min.midpoint(max).with_y(min.y));
    let plan = corners(piece).map(|corner| DVec3::from(fine(corner - DVec3::from(at))).xz());
    let outline = hull(plan.collect()).into_iter().map(<[f64; 2]>::from).collect();
    Block { shape: Shape::Prism, outline, ..Block::new(at, fine(max - min)) }
}

/// The corners of the smallest convex outline around some points.
fn hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut half: Vec<DVec2> = Vec::new();
        for &point in points {
            while matches!(half[..], [.., a, b] if (b - a).perp_dot(point - a) <= 1e-9) {
                half.pop();
            }
            half.push(point);
        }
        half.pop();
        half
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

pub(super) fn as_mesh(piece: &Convex) -> Result<Mesh, &'static str> {
    let has_area = |corners: &[DVec3; 3]| {
        let [a, b, c] = corners.map(tidy);
        a != b && b != c && c != a
    };
    weld(piece.faces.iter().flat_map(Face::triangles).filter(has_area))
}
