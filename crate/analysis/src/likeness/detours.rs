//! Which places nobody has to enter.

use footfall_sim::Scene;
use footfall_world::PlaceId;
use pathfinding::directed::dijkstra::dijkstra_reach;

/// Millimetres, for each place, or nothing if there is no way.
type Distances = Vec<Option<u64>>;

struct Ways {
    out: Vec<Vec<(PlaceId, u64)>>,
    back: Vec<Vec<(PlaceId, u64)>>,
}

/// For each place, whether it lies off every shortest route from the start, by the mandatory goals, to an exit.
/// Nothing if the level has no goal to take a route to.
pub(super) fn detours(scene: &Scene, mandatory: &[usize], exits: &[usize]) -> Option<Vec<bool>> {
    let ways = Ways::new(scene);
    // Places stand in rows, so a route along the next row is as good.
    let slack = (scene.world().body.tile() * 1000.0) as u64;
    let mut is_detour = vec![true; ways.out.len()];
    let mut here = scene.start_place()?;
    let mut left = mandatory.to_vec();
    loop {
        let out = spread(&ways.out, here);
        let nearest = |goals: &[usize]| {
            let approaches =
                goals.iter().flat_map(|&goal| scene.approaches(goal).map(move |place| (place, goal)));
            approaches.filter_map(|(place, goal)| Some((out[place.index()]?, place, goal))).min()
        };
        let errand = nearest(&left);
        let Some((length, end, goal)) = errand.or_else(|| nearest(exits)) else { break };
        for ((is_detour, out), back) in is_detour.iter_mut().zip(&out).zip(spread(&ways.back, end)) {
            *is_detour &= out.zip(back).is_none_or(|(out, back)| out + back > length + slack);
        }
        if errand.is_none() {
            break;
        }
        left.retain(|&other| other != goal);
        here = end;
    }
    is_detour.contains(&false).then_some(is_detour)
}

impl Ways {
    fn new(scene: &Scene) -> Self {
        let places = &scene.world().places;
        let mut ways = Self { out: vec![Vec::new(); places.len()], back: vec![Vec::new(); places.len()] };
        for from in places.ids() {
            for link in places.links(from) {
                let length = (link.length * 1000.0) as u64;
                ways.out[from.index()].push((link.to, length));
                ways.back[link.to.index()].push((from, length));
            }
        }
        ways
    }
}

fn spread(links: &[Vec<(PlaceId, u64)>], from: PlaceId) -> Distances {
    let mut distances = vec![None; links.len()];
    for reached in dijkstra_reach(&from, |place| links[place.index()].iter().copied()) {
        distances[reached.node.index()] = Some(reached.total_cost);
    }
    distances
}
