//! Moving a cylinder among triangles, along whatever it meets.

use glam::Vec3;
use parry3d::math::{Pose, Vector};
use parry3d::query::details::{ShapeCastOptions, cast_shapes_support_map_support_map};
use parry3d::shape::{Cylinder, Triangle};

/// Metres kept between a body and what it meets.
pub(crate) const SKIN: f32 = 0.01;
/// Metres by which a body leaves a face, so that rounding does not catch it there again.
const NUDGE: f32 = 1e-4;
/// A corner may turn a body back and forth for ever.
const MOST_TURNS: usize = 20;

/// How far an upright cylinder about the origin gets when it tries to move `by`. Its skin is part of its `half` size.
/// It neither climbs a face steeper than `gradient`, nor slips down a gentler one.
pub(crate) fn slide(half: Vec3, by: Vec3, faces: &[[Vec3; 3]], gradient: f32) -> Vec3 {
    let body = Cylinder::new((half.y - SKIN).max(0.001), half.x - SKIN);
    let (mut moved, mut left) = (Vec3::ZERO, by);
    for _ in 0..MOST_TURNS {
        let (way, metres) = left.normalize_and_length();
        if metres < 1e-5 {
            break;
        }
        let Some((free, normal)) = first_hit(&body, moved, way, metres, faces) else { return moved + left };
        moved += way * free;
        left = deflected(way * (metres - free), normal, by, gradient) + normal * NUDGE;
    }
    moved
}

/// The metres to the first face on the way, and its normal there.
fn first_hit(body: &Cylinder, at: Vec3, way: Vec3, metres: f32, faces: &[[Vec3; 3]]) -> Option<(f32, Vec3)> {
    let options = ShapeCastOptions {
        max_time_of_impact: metres,
        target_distance: SKIN,
        stop_at_penetration: false,
        compute_impact_geometry_on_penetration: true,
    };
    let pose = Pose::from_translation(vector(at));
    let hits = faces.iter().filter_map(|corners| {
        let [a, b, c] = corners.map(vector);
        cast_shapes_support_map_support_map(&pose, vector(way), &Triangle::new(a, b, c), body, options)
    });
    let first = hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))?;
    Some((first.time_of_impact, first.normal1.to_array().into()))
}

/// What a face leaves of a movement. `meant` is the whole of the movement that was asked for.
fn deflected(movement: Vec3, normal: Vec3, meant: Vec3, gradient: f32) -> Vec3 {
    let (level, outward) = (normal.cross(Vec3::Y).normalize_or_zero(), movement.dot(normal));
    let fall_line = normal.cross(level);
    let along_fall_line =
        if level == Vec3::ZERO { movement - normal * outward } else { fall_line * movement.dot(fall_line) };
    let is_floor = normal.with_y(0.0).length() <= gradient * normal.y;
    let is_held = if is_floor {
        along_fall_line.y < 0.0 && meant.with_y(0.0).dot(normal) <= 0.0
    } else {
        along_fall_line.y > 0.0 && normal.y >= 0.0 && meant.y <= 0.0
    };
    level * movement.dot(level)
        + normal * outward.max(0.0)
        + if is_held { Vec3::ZERO } else { along_fall_line }
}

/// Parry has its own version of glam.
pub(crate) fn vector(vector: Vec3) -> Vector {
    Vector::from(vector.to_array())
}
