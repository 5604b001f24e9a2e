//! The order in which to retest drops.

use footfall_sim::Rng;
use glam::DVec3;

use super::RouteStop;
use super::graph::Graph;
use super::q_learning::Table;
use crate::FrameDrop;

/// Of one milestone's drops, those within this share of the worst count as alike, and the nearest goes first.
const ALIKE: f64 = 0.95;

/// Follows the learnt policy to a reward, takes that away, and learns again. The first leg goes straight to the worst;
/// later ones also stop for whatever they pass.
pub(super) fn learn(graph: &Graph, drops: &[FrameDrop]) -> Vec<RouteStop> {
    let mut rewards: Vec<f64> = graph.milestones.iter().map(|own| own.reward).collect();
    let (mut route, mut rng) = (Vec::<RouteStop>::new(), Rng::new(1, 1));
    let mut here = 0;
    while let Some(any) = rewards.iter().position(|&reward| reward > 0.0) {
        let table = Table::learn(&graph.milestones, &rewards, graph.span, &mut rng);
        // Past a one-way drop, the scout begins again at the start.
        let path =
            table.greedy_path([here, 0].into_iter().find(|&from| table.worth(from) > 0.0).unwrap_or(any));
        let (is_first_leg, end) = (route.is_empty(), path[path.len() - 1]);
        for milestone in path {
            let stops = (milestone == end || !is_first_leg) && std::mem::take(&mut rewards[milestone]) > 0.0;
            let own = if stops { in_order(graph, milestone, drops) } else { Vec::new() };
            if stops || milestone != here {
                route.push(RouteStop { milestone: milestone as u32, drops: own });
            }
            here = milestone;
        }
    }
    route
}

fn in_order(graph: &Graph, milestone: usize, drops: &[FrameDrop]) -> Vec<u32> {
    let mut left: Vec<usize> = (0..drops.len()).filter(|&drop| graph.nearest[drop] == milestone).collect();
    let (mut order, mut here) = (Vec::new(), DVec3::from(graph.milestones[milestone].at));
    loop {
        let worst = left.iter().map(|&drop| drops[drop].ms).fold(f64::MIN, f64::max);
        let distance = |&drop: &usize| here.distance(drops[drop].at.into());
        let alike = left.iter().copied().filter(|&drop| drops[drop].ms >= worst.min(ALIKE * worst));
        let Some(next) = alike.min_by(|a, b| distance(a).total_cmp(&distance(b))) else { return order };
        left.retain(|&drop| drop != next);
        order.push(next as u32);
        here = drops[next].at.into();
    }
}
