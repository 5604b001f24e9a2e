//! Meshes as floors, and as the lines where the cut meets them.

use std::collections::BTreeMap;

use footfall_level::Mesh;
use glam::DVec3;

use super::layers::{Fabric, Stuff};
use super::sheet::{Sheet, crossing};

/// The upward part of the normal of a face that is drawn as floor: a slope of about 55°.
const FLOOR_NORMAL: f64 = 0.57;

pub(super) fn gather(sheet: &Sheet, mesh: &Mesh, fabric: &mut Fabric) {
    let (stuff, cut) = (Stuff::stopping(mesh.blocks_walk, mesh.blocks_sight), sheet.cut());
    let mut segments = Vec::new();
    for corners in mesh.triangles().map(|corners| corners.map(DVec3::from)) {
        let [a, b, c] = corners;
        let (normal, middle) = ((b - a).cross(c - a).normalize_or_zero(), (a + b + c) / 3.0);
        let (bottom, top) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        if normal.y.abs() < FLOOR_NORMAL || sheet.is_side() {
            segments.extend(segment(sheet, corners, cut));
            // A wall above the cut shows if it stands on a raised floor.
            let feet = corners.iter().filter(|corner| corner.y < bottom + 0.01);
            if bottom >= cut
                && feet.clone().count() == 2
                && sheet.is_walked(feet.clone().sum::<DVec3>() / 2.0, 3)
                && top - bottom > 0.5
            {
                sheet.line(feet.copied(), fabric.outline(stuff));
            }
        } else if normal.y > 0.0 && mesh.blocks_walk {
            let is_low = middle.y <= cut && sheet.band.holds(top.min(cut));
            if is_low || sheet.is_walked(middle, 3) {
                sheet.polygon(corners, fabric.floor(middle.y - sheet.band.floor()));
            }
        }
    }

    let chains = chain(sheet, &segments);
    let is_loop = |chain: &&Vec<DVec3>| key(chain[0]) == key(chain[chain.len() - 1]);
    let area = |chain: &Vec<DVec3>| {
        chain.windows(2).map(|pair| sheet.at(pair[1]).perp_dot(sheet.at(pair[0]))).sum::<f64>()
    };
    // A shell that faces inward is a room, and is not filled.
    let is_solid = chains.iter().all(|chain| is_loop(&chain)) && chains.iter().map(area).sum::<f64>() > 0.0;
    for chain in chains {
        sheet.line(chain, if is_solid { fabric.solid(stuff) } else { fabric.outline(stuff) });
    }
}

/// Where the cut meets a triangle. Around a solid, these turn as the floors' polygons do.
fn segment(sheet: &Sheet, [a, b, c]: [DVec3; 3], cut: f64) -> Option<[DVec3; 2]> {
    let edge = |rises: bool| {
        let mut edges = [[a, b], [b, c], [c, a]]
            .into_iter()
            .filter(|[from, to]| (sheet.depth(*from) < sheet.depth(*to)) == rises);
        edges.find_map(|edge| crossing(sheet, edge, cut))
    };
    Some([edge(false)?, edge(true)?])
}

fn key(point: DVec3) -> [i64; 3] {
    (point * 1000.0).round().as_i64vec3().to_array()
}

/// Joins segments end to start, and drops the points that lie along a straight stretch.
fn chain(sheet: &Sheet, segments: &[[DVec3; 2]]) -> Vec<Vec<DVec3>> {
    let mut from: BTreeMap<[i64; 3], Vec<[DVec3; 2]>> = BTreeMap::new();
    segments.iter().for_each(|&segment| from.entry(key(segment[0])).or_default().push(segment));
    let mut chains = Vec::new();
    for [start, _] in segments {
        let mut chain = vec![*start];
        while let Some([here, next]) = from.get_mut(&key(chain[chain.len() - 1])).and_then(Vec::pop) {
            let way = |a: DVec3, b: DVec3| (sheet.at(b) - sheet.at(a)).normalize_or_zero();
            if chain.len() > 1 && way(chain[chain.len() - 2], here).dot(way(here, next)) > 0.999_999 {
                chain.pop();
            }
            chain.push(next);
        }
        chains.extend((chain.len() > 1).then_some(chain));
    }
    chains
}
