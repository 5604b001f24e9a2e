use footfall_level::{Block, Patrol};
use footfall_sim::watch::Watcher;
use footfall_sim::{Outcome, Scene};
use glam::{DVec3, Vec3Swizzles};

use crate::support::{ended, metres, run};
use crate::{put, ready, scripted, standing, wall_at, yard};

fn patrol(points: &[[f64; 2]], speed: f64, wait: f64) -> Option<Patrol> {
    Some(Patrol { points: points.iter().map(|&[x, z]| [x, 0.0, z]).collect(), speed, wait })
}

#[test]
fn a_patrol_is_seen_when_it_passes_a_gap_and_remembered_where_it_left_the_view() {
    let mut level = yard();
    level
        .blocks
        .extend([wall_at(15.0), Block { cut: true, ..Block::new([20.0, 0.0, 15.0], [2.0, 3.0, 1.0]) }]);
    put(&mut level, "npc", [20.0, 12.0]).patrol = patrol(&[[10.05, 20.0], [39.0, 20.0]], 1.0, 0.0);
    let mut thought_at = Vec::new();
    let walk = scripted(&level, 20.0, |own| thought_at.push(own.memory.get(0).map(|item| item.at().x)));
    // Through a gap of 2 m at 5 m, the view at 10 m is from x = 18 to 22.
    assert_eq!(walk.seen[0].tick, 80);
    let moved = thought_at[200].unwrap() - thought_at[80].unwrap();
    assert!((moved - 3.9).abs() < 0.01, "{moved}");
}

#[test]
fn a_patrol_is_visited_when_it_comes_by_and_not_where_it_began() {
    let mut level = yard();
    put(&mut level, "npc", [20.0, 10.0]).patrol = patrol(&[[9.9, 10.0], [30.0, 10.0]], 2.0, 0.0);
    assert_eq!(standing(&level, 10.0).visited[0].tick, 46);
}

#[test]
fn players_catch_a_goal_on_patrol_where_it_is_however_fast_it_goes() {
    for speed in [0.5, 2.5, 8.0] {
        let mut level = yard();
        let route = patrol(&[[5.0, 20.0], [35.0, 20.0], [35.0, 35.0], [5.0, 35.0]], speed, 0.5);
        put(&mut level, "final_goal", [1.0, 1.0]).patrol = route.clone();
        let walks = run(&level, "typical", 30, 200.0);
        assert!(ended(&walks, Outcome::Finished) > 0.95, "{speed} m/s: {}", ended(&walks, Outcome::Finished));
        for walk in walks.iter().filter(|walk| walk.outcome == Outcome::Finished) {
            let there = DVec3::from(route.as_ref().unwrap().pose(walk.seconds()).unwrap().at);
            assert!(DVec3::from(metres(walk).last().unwrap()).xz().distance(there.xz()) <= 1.002);
        }
    }
}

#[test]
fn a_patrol_is_reachable_if_any_of_its_route_is() {
    let mut level = yard();
    level.blocks.push(wall_at(15.0));
    put(&mut level, "final_goal", [20.0, 30.0]).patrol = patrol(&[[20.0, 30.0], [30.0, 12.0]], 2.0, 0.0);
    put(&mut level, "npc", [20.0, 10.0]).patrol = patrol(&[[20.0, 30.0], [30.0, 30.0]], 2.0, 0.0);
    let scene = Scene::new(&level).unwrap();
    assert_eq!(Vec::from_iter(scene.facts().entities.iter().map(|entity| entity.reachable)), [true, false]);
}

#[test]
fn a_watcher_has_each_patrol_where_the_level_says() {
    let mut level = yard();
    level.blocks.push(Block { blocks_sight: false, ..wall_at(15.0) });
    let guard = put(&mut level, "npc", [0.0, 0.0]);
    let route = patrol(&[[5.0, 20.0], [9.0, 23.0], [9.0, 23.0], [30.0, 31.0]], 4.7, 0.35);
    (guard.patrol, guard.always_known) = (route.clone(), true);
    let (runner, batch) = ready(&level, 30.0);
    let mut watcher = Watcher::new(level, runner.scene().clone(), batch);
    for tick in 0..300 {
        watcher.seek(tick);
        let there = route.as_ref().unwrap().pose(watcher.walk().seconds()).unwrap().at;
        assert!(DVec3::from(watcher.snapshot().known[0].at).distance(there.into()) < 1e-3);
    }
}

#[test]
fn players_find_a_goal_that_patrols_a_ring_of_corridors_or_a_side_level() {
    let mut ring = crate::support::field(30.0, 30.0, [1.5, 1.5], 0.0);
    ring.blocks.push(Block::new([15.0, 0.0, 15.0], [24.0, 3.0, 24.0]));
    let corners = [[28.5, 28.5], [28.5, 1.5], [1.5, 1.5], [1.5, 28.5]];
    put(&mut ring, "mandatory_goal", [28.5, 28.5]).patrol = patrol(&corners, 2.0, 0.0);
    put(&mut ring, "final_goal", [15.0, 1.5]);

    let mut side = crate::support::field(60.0, 2.0, [2.0, 0.0], 90.0);
    (side.blocks[0].at[2], side.player.view) = (0.0, footfall_level::View::Side);
    put(&mut side, "final_goal", [30.0, 0.0]).patrol = patrol(&[[30.0, 0.0], [55.0, 0.0]], 2.0, 0.0);
    for level in [ring, side] {
        let finished = ended(&run(&level, "typical", 40, 300.0), Outcome::Finished);
        assert!(finished >= 0.95, "{finished}");
    }
}
