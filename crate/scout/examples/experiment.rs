//! The figures of `docs/scouts.md`: the paper's experiment on a level, over 20 seeds.

use std::error::Error;
use std::sync::Arc;

use footfall_scout::retest::RouteStop;
use footfall_scout::{Debrief, Mission, Orders, ScoutMemory, ScoutMode, Site};
use footfall_sim::Scene;

/// The order of the drops that is shortest to walk from the start, by Held and Karp's exact method.
fn shortest_tour(site: &Site, memory: &ScoutMemory) -> Option<Vec<u32>> {
    let (world, count) = (site.scene.world(), memory.drops.len());
    let points = memory.drops.iter().map(|drop| drop.at).chain([site.scene.facts().start]);
    let cells =
        points.map(|at| world.snap(world.geometry.from_level(at)).ok()).collect::<Option<Vec<_>>>()?;
    let length = |from, to| world.path(from, to).map_or(f32::INFINITY, |path| path.length() as f32);
    let metres: Vec<Vec<f32>> =
        cells.iter().map(|&from| cells.iter().map(|&to| length(from, to)).collect()).collect();
    // For each set of drops that are left, and each place to stand: the metres still to walk.
    let mut rest = vec![0.0; (count <= 22).then(|| (count + 1) << count)?];
    let best = |rest: &[f32], left: usize, from: usize| {
        let through = |to: usize| (metres[from][to] + rest[(left ^ 1 << to) * (count + 1) + to], to);
        (0..count).filter(|to| left >> to & 1 == 1).map(through).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    for index in 0..rest.len() {
        rest[index] = best(&rest, index / (count + 1), index % (count + 1)).map_or(0.0, |(metres, _)| metres);
    }
    let (mut left, mut here, mut order) = ((1 << count) - 1, count, Vec::new());
    while let Some((_, to)) = best(&rest, left, here) {
        (left, here) = (left ^ 1 << to, to);
        order.push(to as u32);
    }
    Some(order)
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: experiment LEVEL")?;
    let mut level = footfall_formats::load(&path, &std::fs::read(&path)?)?.level;
    let scene = Arc::new(Scene::stage(&mut level, &mut Vec::new())?);
    let site = Site::new(level, scene)?;
    let found =
        |debrief: &Debrief| debrief.findings.drops.iter().map(|drop| drop.found_seconds).fold(0.0, f64::max);
    let worst = |debrief: &Debrief| debrief.findings.drops.first().map_or(0.0, |drop| drop.found_seconds);
    println!(
        "seed,play_drops,play_s,test_drops,test_s,test_done_s,retest_drops,retest_s,retest_worst_s,tour_drops,tour_s,tour_worst_s"
    );
    for seed in 1..=20 {
        let send = |mode, memory| {
            Mission::new(&site, Orders { mode, seed, time: None, known_only: true }, memory)
                .map(|own| own.complete(&site))
        };
        let (play, test) = (send(ScoutMode::Play, None)?, send(ScoutMode::Test, None)?);
        let retest = send(ScoutMode::Retest, Some(test.memory.clone()))?;
        let mut toured = test.memory.clone();
        toured.route = vec![RouteStop {
            milestone: 0,
            drops: shortest_tour(&site, &toured).ok_or("too many drops for an exact tour")?,
        }];
        let tour = send(ScoutMode::Retest, Some(toured))?;
        let count = |debrief: &Debrief| debrief.findings.drops.len();
        print!(
            "{seed},{},{},{},{},{}",
            count(&play),
            play.findings.simulated_seconds,
            count(&test),
            found(&test),
            test.findings.simulated_seconds
        );
        [retest, tour].iter().for_each(|own| print!(",{},{},{}", count(own), found(own), worst(own)));
        println!();
    }
    Ok(())
}
