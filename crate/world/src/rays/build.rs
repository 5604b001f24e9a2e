//! Builds the tree by halving space, which is quick enough to repeat after every edit.

use glam::{Vec3A, Vec4};

use super::{LEAF, Leaf, Node, PADDING, Rays};
use crate::Triangle;

/// Below this depth the tree halves by count, which bounds its depth.
const DEEPEST_BY_SPACE: u32 = 20;
/// Where an unused lane's box is: out of every query's reach.
const NOWHERE: f32 = 1e20;

#[derive(Clone, Copy)]
struct Item {
    min: Vec3A,
    max: Vec3A,
    triangle: u32,
}

impl Rays {
    #[inline(never)]
    pub fn new(triangles: &[Triangle]) -> Self {
        let item = |(index, triangle): (usize, &Triangle)| Item {
            min: (triangle.min() - PADDING).into(),
            max: (triangle.max() + PADDING).into(),
            triangle: index as u32,
        };
        let mut items: Vec<Item> = triangles.iter().enumerate().map(item).collect();
        let mut rays = Self { nodes: Vec::new(), leaves: Vec::new(), homes: vec![0; triangles.len()] };
        rays.add_node(&mut items, triangles, 0);
        rays
    }

    fn add_node(&mut self, items: &mut [Item], triangles: &[Triangle], depth: u32) -> u32 {
        let index = self.nodes.len();
        self.nodes.push(Node {
            min: [Vec4::splat(NOWHERE); 3],
            max: [Vec4::splat(NOWHERE); 3],
            children: [0; 4],
            triangles: items.len() as u32,
        });
        let (left, right) = halve(items, depth);
        let ((a, b), (c, d)) = (halve(left, depth), halve(right, depth));
        for (lane, part) in [a, b, c, d].into_iter().enumerate().filter(|(_, part)| !part.is_empty()) {
            let (min, max) = bounds(part);
            let child = if part.len() > 4 {
                self.add_node(part, triangles, depth + 1)
            } else {
                part.iter().for_each(|item| self.homes[item.triangle as usize] = self.leaves.len() as u32);
                self.leaves.push(Leaf::new(part.iter().map(|item| item.triangle), triangles));
                LEAF | (self.leaves.len() as u32 - 1)
            };
            let node = &mut self.nodes[index];
            node.children[lane] = child;
            for axis in 0..3 {
                (node.min[axis][lane], node.max[axis][lane]) = (min[axis], max[axis]);
            }
        }
        index as u32
    }
}

fn bounds(items: &[Item]) -> (Vec3A, Vec3A) {
    items.iter().fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), |(min, max), item| {
        (min.min(item.min), max.max(item.max))
    })
}

fn halve(items: &mut [Item], depth: u32) -> (&mut [Item], &mut [Item]) {
    if items.len() <= 4 {
        return (items, &mut []);
    }
    let (min, max) = bounds(items);
    let axis = (max - min).max_position();
    let mut split = 0;
    if depth < DEEPEST_BY_SPACE {
        // A ground slab or an outer wall would swell every box that holds it, so the long ones go apart.
        let long = (max - min)[axis] / 2.0;
        split = partition(items, |item| (item.max - item.min).max_element() > long);
        if split == 0 || split > items.len() / 2 {
            let middle = (min + max)[axis];
            split = partition(items, |item| (item.min + item.max)[axis] < middle);
        }
    }
    if split == 0 || split == items.len() {
        split = (items.len() / 2).next_multiple_of(4).min(items.len() - 1);
        items.select_nth_unstable_by(split, |a, b| (a.min + a.max)[axis].total_cmp(&(b.min + b.max)[axis]));
    }
    items.split_at_mut(split)
}

/// Moves the chosen items to the front, and counts them.
fn partition(items: &mut [Item], chosen: impl Fn(&Item) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        if chosen(&items[index]) {
            items.swap(count, index);
            count += 1;
        }
    }
    count
}
