//! The sharp outer edges of a solid, without the seams between its pieces.

use footfall_level::Sort;
use footfall_world::solid::{Bounds, Convex, Face, Solid};
use glam::DVec3;

/// Each piece is tested against every other, so a solid with more than this gets no edges.
const MOST_PIECES: usize = 200;
/// Faces whose normals agree more than this form one curve, as on a cylinder.
const SMOOTH: f64 = 0.9;
/// Metres: how far beside an edge to look for another piece.
const BESIDE: f64 = 1e-3;

pub(crate) fn edges(solid: &Solid, mut found: impl FnMut([DVec3; 2])) {
    if solid.pieces.len() > MOST_PIECES {
        return;
    }
    for piece in &solid.pieces {
        let reach = Bounds { min: piece.bounds.min - BESIDE, max: piece.bounds.max + BESIDE };
        let is_neighbour = |other: &&Convex| !std::ptr::eq(*other, piece) && other.bounds.overlaps(reach);
        let neighbours: Vec<&Convex> = solid.pieces.iter().filter(is_neighbour).collect();
        for (ends, normals) in creases(piece) {
            let along = (ends[1] - ends[0]).normalize();
            // Just outside each of the two faces. Where a neighbour is there, the surface goes on.
            let probes = [(normals[0], 1.0), (normals[1], -1.0)]
                .map(|(normal, side)| (normal + normal.cross(along) * side) * BESIDE);
            let covers = |other| probes.map(|probe| inside(other, ends.map(|end| end + probe)));
            let mut covered: Vec<[f64; 2]> = neighbours.iter().copied().flat_map(covers).flatten().collect();
            covered.order_by(|a, b| a[0].total_cmp(&b[0]));

            let mut reached = 0.0;
            for [start, end] in covered.into_iter().chain([[1.0; 2]]) {
                if (start - reached) * ends[0].distance(ends[1]) > 10.0 * BESIDE {
                    found([reached, start].map(|share| ends[0].lerp(ends[1], share)));
                }
                reached = end.max(reached);
            }
        }
    }
}

/// Each sharp edge once, with the normals of the face that runs along it and of the one that runs against it.
fn creases(piece: &Convex) -> impl Iterator<Item = ([DVec3; 2], [DVec3; 2])> {
    fn sides(face: &Face) -> impl Iterator<Item = [DVec3; 2]> {
        face.corners.iter().zip(face.corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }
    piece.faces.iter().enumerate().flat_map(|(index, face)| {
        let later = &piece.faces[index + 1..];
        sides(face).filter_map(move |[from, to]| {
            let twin =
                later.iter().find(|other| other.corners.contains(&from) && other.corners.contains(&to))?;
            (from != to && twin.normal.dot(face.normal) < SMOOTH)
                .then_some(([from, to], [face.normal, twin.normal]))
        })
    })
}

/// The stretch of a segment that lies in a piece, as shares of its length.
fn inside(piece: &Convex, ends: [DVec3; 2]) -> Option<[f64; 2]> {
    let (mut start, mut end) = (0f64, 1f64);
    for face in &piece.faces {
        let [from, to] = ends.map(|point| face.height_of(point));
        match (from > 0.0, to > 0.0) {
            (true, true) => return None,
            (true, false) => start = start.max(from / (from - to)),
            (false, true) => end = end.min(from / (from - to)),
            (false, false) => {}
        }
    }
    (start < end).then_some([start, end])
}

#[cfg(test)]
mod tests {
    use footfall_level::Block;
    use footfall_world::solid::solids;

    use super::*;

    #[test]
    fn a_wall_with_a_doorway_has_its_outline_and_no_seams() {
        let doorway = Block { cut: true, ..Block::new([0.0; 3], [1.0, 2.0, 2.0]) };
        let wall = &solids(&[Block::new([0.0; 3], [6.0, 3.0, 0.5]), doorway]).unwrap()[0];
        let mut length = 0.0;
        edges(wall, |[from, to]| length += from.distance(to));
        // Each side's outline, and six outer corners through the wall. The doorway's upper two are hollow.
        let expected = 2.0 * (6.0 + 3.0 + 3.0 + 5.0 + 2.0 + 2.0 + 1.0) + 6.0 * 0.5;
        assert!((length - expected).abs() < 0.05, "{length}");
    }
}
