//! Finds the parts of an imported mesh that have an inside.

use footfall_level::Mesh;
use glam::DVec3;

use crate::solid::Bounds;

/// For each triangle, whether it belongs to a watertight shell around solid matter.
///
/// A shell that faces inward is a room, not a solid. It counts only as a hollow within another shell.
#[inline(never)]
pub(crate) fn shells(mesh: &Mesh) -> Vec<bool> {
    let vertices = welded(mesh);
    let triangles: Vec<[u32; 3]> = mesh
        .indices
        .as_chunks::<3>()
        .0
        .iter()
        .map(|corners| corners.map(|at| vertices[at as usize]))
        .collect();

    // Each edge of a watertight shell is walked as often one way as the other.
    let mut edges: Vec<(u32, u32, u32, bool)> = Vec::with_capacity(triangles.len() * 3);
    for (index, &[a, b, c]) in triangles.iter().enumerate() {
        let sides = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to);
        edges.extend(sides.map(|(from, to)| (from.min(to), from.max(to), index as u32, from < to)));
    }
    edges.sort_unstable();
    let mut parts = Parts((0..triangles.len() as u32).collect());
    let mut leaking = Vec::new();
    for shared in edges.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        shared.iter().for_each(|edge| parts.join(edge.2, shared[0].2));
        if 2 * shared.iter().filter(|edge| edge.3).count() != shared.len() {
            leaking.push(shared[0].2);
        }
    }

    let mut volumes = vec![0.0; triangles.len()];
    let mut bounds = vec![Bounds::EMPTY; triangles.len()];
    let near = mesh.triangles().next().map_or(DVec3::ZERO, |corners| corners[0].into());
    for (index, corners) in mesh.triangles().enumerate() {
        let part = parts.root(index as u32) as usize;
        let [a, b, c] = corners.map(|corner| DVec3::from(corner) - near);
        volumes[part] += a.dot(b.cross(c));
        bounds[part] = bounds[part].union(Bounds::around([a, b, c]));
    }
    for triangle in leaking {
        volumes[parts.root(triangle) as usize] = 0.0;
    }
    let largest = (0..volumes.len())
        .max_by(|&a, &b| volumes[a].total_cmp(&volumes[b]))
        .filter(|&part| volumes[part] > 0.0);
    let is_hollow =
        |part: usize| largest.is_some_and(|outer| bounds[outer].union(bounds[part]) == bounds[outer]);
    let is_closed = |part: usize| volumes[part] > 1e-9 || (volumes[part] < -1e-9 && is_hollow(part));
    (0..triangles.len() as u32).map(|triangle| is_closed(parts.root(triangle) as usize)).collect()
}

/// For each vertex, one number shared by all those at the same position.
fn welded(mesh: &Mesh) -> Vec<u32> {
    let (positions, _) = mesh.positions.as_chunks::<3>();
    // Adding zero makes −0 and 0 the same.
    let key = |vertex: u32| positions[vertex as usize].map(|value| (value + 0.0).to_bits());
    let mut order: Vec<u32> = (0..positions.len() as u32).collect();
    order.sort_unstable_by_key(|&vertex| key(vertex));
    let mut shared = vec![0; positions.len()];
    for (number, same) in order.chunk_by(|&a, &b| key(a) == key(b)).enumerate() {
        same.iter().for_each(|&vertex| shared[vertex as usize] = number as u32);
    }
    shared
}

/// Union-find over triangles.
struct Parts(Vec<u32>);

impl Parts {
    fn root(&mut self, mut item: u32) -> u32 {
        while self.0[item as usize] != item {
            self.0[item as usize] = self.0[self.0[item as usize] as usize];
            item = self.0[item as usize];
        }
        item
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
