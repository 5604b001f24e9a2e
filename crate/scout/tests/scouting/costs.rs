//! What is counted as in view.

use std::collections::BTreeSet;

use footfall_level::Block;
use footfall_scout::Site;
use footfall_scout::cost::Stance;
use footfall_scout::cost::heat::{CostMap, standpoints};
use footfall_world::{Surface, Triangle};
use glam::{DVec3, Vec3, Vec3Swizzles};
use serde_json::json;

use crate::support::{add_blocks, rooms, site, site_of};

/// Points along each edge of a triangle that the brute-force count tries.
const SAMPLES: u32 = 8;

/// The Möller–Trumbore test, in double precision.
fn stops(&[a, b, c]: &[DVec3; 3], to: DVec3) -> bool {
    let (across, turned) = (to.cross(c - a), (-a).cross(b - a));
    let scale = 1.0 / (b - a).dot(across);
    let (u, v, share) = (-a.dot(across) * scale, to.dot(turned) * scale, (c - a).dot(turned) * scale);
    u >= -1e-9 && v >= -1e-9 && u + v <= 1.0 + 1e-9 && share > 0.0 && share < 1.0
}

/// Tries a lattice of points on each triangle against every other triangle. It shares no code with the estimate.
fn brute_force(
    site: &Site,
    Stance { feet, yaw }: Stance,
    wanted: impl Fn(usize) -> bool,
    samples: u32,
) -> BTreeSet<usize> {
    let (scenery, player) = (&site.estimator.scenery, site.level.player);
    let (eye, open) = (site.scene.world().eye(feet), site.estimator.at_rest(feet).open);
    let corners = |triangle: &Triangle| triangle.corners.map(|corner| (corner - eye).as_dvec3());
    let there =
        || scenery.triangles.iter().enumerate().filter(|&(index, _)| !open.contains(&scenery.parts[index]));
    let mut walls: Vec<_> = there()
        .filter(|(_, own)| own.surface.has(Surface::STOPS_SIGHT))
        .map(|(_, own)| corners(own))
        .collect();
    let (facing, least) = (
        glam::DVec2::from(libm::sincos(f64::from(yaw).to_radians())),
        libm::cos(player.fov.to_radians() / 2.0),
    );
    let mut is_clear = |point: DVec3| match walls.iter().position(|wall| stops(wall, point)) {
        // The wall that hid one point is tried early for the next.
        Some(found) => {
            walls[..=found].rotate_right(1);
            false
        }
        None => true,
    };
    let shows = |&(index, triangle): &(usize, &Triangle)| {
        let [a, b, c] = corners(triangle);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let is_in_range = eye.clamp(triangle.min(), triangle.max()).distance(eye) <= player.sight as f32;
        let lattice = (0..=samples).flat_map(|u| {
            (0..=samples - u)
                .map(move |v| [u, v].map(|n| (f64::from(n) + 0.03) / (f64::from(samples) + 0.09)))
        });
        let mut points = lattice.map(|[u, v]| a + (b - a) * u + (c - a) * v + normal * 0.002);
        wanted(index)
            && normal.dot(a) < 0.0
            && is_in_range
            && points.any(|point| point.xz().normalize().dot(facing) >= least && is_clear(point))
    };
    there().filter(shows).map(|(index, _)| index).collect()
}

fn in_view(site: &Site, stance: Stance) -> BTreeSet<usize> {
    site.estimator
        .triangles_in_view(site.scene.world(), stance, &site.estimator.at_rest(stance.feet))
        .into_iter()
        .collect()
}

#[test]
fn a_quake_map_agrees_with_brute_force_and_a_wall_lowers_its_worst_view() {
    let Some(corpus) = std::env::var_os("FOOTFALL_CORPUS") else {
        return eprintln!("skipped: FOOTFALL_CORPUS is not set");
    };
    let bytes = std::fs::read(std::path::Path::new(&corpus).join("quake/lq_e0m1.map")).unwrap();
    let site = site_of(footfall_formats::load("lq_e0m1.map", &bytes).unwrap().level);
    let places = standpoints(&site.scene).1;
    let world = site.scene.world();
    let mut frames: Vec<_> = places
        .iter()
        .step_by(12)
        .map(|&feet| site.estimator.estimate(&site.level, world, feet, None))
        .collect();
    frames.sort_by(|a, b| b.ms.total_cmp(&a.ms));
    let mut sums = [0; 3];
    // From the dearest view to the cheapest.
    for frame in frames.iter().step_by(frames.len() / 8) {
        let stance = Stance { feet: world.geometry.from_level(frame.at), yaw: frame.yaw as f32 };
        let (ours, mut theirs) = (in_view(&site, stance), brute_force(&site, stance, |_| true, SAMPLES));
        // A lattice misses slivers, so it gets a closer look at those that it disputes.
        theirs.extend(brute_force(
            &site,
            stance,
            |own| ours.contains(&own) && !theirs.contains(&own),
            12 * SAMPLES,
        ));
        let differing = ours.symmetric_difference(&theirs).count();
        println!("{} against {}, {differing} differ", ours.len(), theirs.len());
        assert!(differing <= 3 + theirs.len() / 20, "{} against {} at {stance:?}", ours.len(), theirs.len());
        sums = [sums[0] + ours.len(), sums[1] + theirs.len(), sums[2] + differing];
    }
    println!("in all: {sums:?} of {} triangles", site.estimator.scenery.triangles.len());
    assert!(sums[1] > 500 && sums[2] * 40 < sums[1], "{sums:?}");

    let worst = &frames[0];
    let (sin, cos) = libm::sincos(worst.yaw.to_radians());
    let mut walled = site.level.clone();
    let at = DVec3::from(worst.at) + DVec3::new(1.5 * sin, -4.0, 1.5 * cos);
    walled.blocks.push(Block { yaw: worst.yaw, ..Block::new(at.into(), [8.0, 14.0, 0.3]) });
    let after = site_of(walled).estimate(worst.at, Some(worst.yaw)).unwrap();
    println!("{worst:?}\nwith a wall {after:?}");
    assert!(after.ms < worst.ms && after.triangles < worst.triangles / 4);
}

#[test]
fn a_box_counts_only_the_faces_that_show() {
    let level = |more| {
        let mut level = json!({"footfall": 1, "start": {"at": [0, 0, 0]}, "scout": {"prices": {"base_ms": 1, "thousand_triangles_ms": 1000, "object_ms": 0.25}},
            "blocks": [{"at": [0, -0.5, -1], "size": [2, 0.5, 2.5]}, {"at": [0, 0, 10], "size": [2, 3, 2]}]});
        add_blocks(&mut level, more);
        let site = site(&level);
        [0.0, 90.0].map(|yaw| site.estimate([0.0, 0.0, 0.0], Some(yaw)).unwrap())
    };
    // The floor's two triangles meet under the eye or behind it, so some of them is in every view.
    let [bare, aside] = level(json!([]));
    assert_eq!((bare.objects, aside.objects), (2, 1));
    assert_eq!(bare.ms, 1.0 + f64::from(bare.triangles) + 0.5);
    let wall = |key: &str| json!([{"at": [0, 0, 5], "size": [6, 4, 0.5], key: false}]);
    let ([walled, _], [glazed, _]) = (level(wall("cut")), level(wall("blocks_sight")));
    assert_eq!((walled.triangles, walled.objects), (bare.triangles, 2), "the wall's face for the box's");
    assert_eq!((glazed.triangles, glazed.objects), (bare.triangles + 2, 3));
    let slit =
        json!([{"at": [0, 0, 5], "size": [6, 4, 0.5]}, {"at": [0, 0, 5], "size": [0.02, 4, 1], "cut": true}]);
    assert_eq!(level(slit)[0].objects, 3, "a slit of 2 cm shows the box");
}

#[test]
fn the_worst_direction_faces_a_visible_cost_and_no_wall_lets_it_through() {
    let entities = json!([{"id": "fire", "at": [10.45, 0, 8.5], "cost": {"ms": 30, "when": "visible"}}]);
    let site = site(&rooms(2, entities));
    let map = CostMap::estimated(&site.estimator, &site.level, &site.scene);
    for frame in &map.frames {
        let way = (Vec3::new(10.45, 0.0, 8.5) - DVec3::from(frame.at).as_vec3()).xz();
        if frame.at[0] > 12.0 {
            let facing = glam::Vec2::from(libm::sincosf((frame.yaw as f32).to_radians()));
            assert!(frame.ms > 32.0 && facing.dot(way) > 0.7 * way.length() - 0.8, "{frame:?}");
        } else if frame.at[0] < 9.6 && frame.at[2] > 6.0 {
            assert!(frame.ms < 3.0, "its box pokes through the wall, but {frame:?}");
        }
    }
    assert_eq!(map.bands().len(), 2);
}
