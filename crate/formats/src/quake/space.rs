//! Quake's units and axes: 32 to the metre, with Z up and angles anticlockwise from +x.

use glam::DVec3;

pub(super) const UNITS_PER_METRE: f64 = 32.0;

pub(super) fn from_level(point: DVec3) -> DVec3 {
    DVec3::new(point.x, -point.z, point.y) * UNITS_PER_METRE
}

pub(super) fn to_level(point: DVec3, metres_per_unit: f64) -> DVec3 {
    DVec3::new(point.x, point.z, -point.y) * metres_per_unit
}

pub(super) fn yaw(angle: f64) -> f64 {
    (angle + 90.0).rem_euclid(360.0)
}

pub(super) fn angle(yaw: f64) -> f64 {
    (yaw - 90.0).rem_euclid(360.0)
}

/// Units from the foot of an entity of this class to its origin.
pub(super) fn origin_above_foot(class: &str) -> DVec3 {
    const BOXES: [&str; 7] = [
        "item_health",
        "item_shells",
        "item_spikes",
        "item_rockets",
        "item_cells",
        "misc_explobox",
        "misc_explobox2",
    ];
    const RAISED: [&str; 5] = ["info_player", "monster_", "item_key", "item_artifact", "item_sigil"];
    if BOXES.contains(&class) {
        DVec3::new(-16.0, -16.0, 0.0)
    } else if RAISED.iter().any(|start| class.starts_with(start)) {
        DVec3::Z * 24.0
    } else {
        DVec3::ZERO
    }
}
