//! Runs end for the right reason, and nobody is caught by a fault of the simulation.

mod support;

use std::sync::Arc;

use footfall_level::{Block, Level, RunOptions, Shape, View};
use footfall_sim::{Batch, Outcome, Runner, Scene};
use footfall_world::Surface;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use support::*;

/// A perfect maze with a key and an exit in its far corners.
fn maze(rng: &mut Pcg32, rooms: usize) -> Vec<String> {
    let side = 2 * rooms + 1;
    let mut rows = vec![vec!['#'; side]; side];
    let mut trail = vec![(1_usize, 1_usize)];
    while let Some(&(x, z)) = trail.last() {
        rows[z][x] = '.';
        let around = [(x + 2, z), (x, z + 2), (x.wrapping_sub(2), z), (x, z.wrapping_sub(2))];
        let fresh: Vec<_> =
            around.into_iter().filter(|&(x, z)| x < side && z < side && rows[z][x] == '#').collect();
        if fresh.is_empty() {
            trail.pop();
        } else {
            let next = fresh[rng.random_range(0..fresh.len() as u32) as usize];
            rows[(z + next.1) / 2][(x + next.0) / 2] = '.';
            trail.push(next);
        }
    }
    (rows[1][1], rows[1][side - 2], rows[side - 2][side - 2]) = ('S', 'K', 'X');
    rows.into_iter().map(String::from_iter).collect()
}

#[test]
fn typical_players_finish_mazes_of_any_width_angle_and_view() {
    let mut rng = Pcg32::seed_from_u64(1);
    for round in 0..18 {
        let placement = Placement {
            yaw: if round < 6 { 0.0 } else { rng.random_range(0.0..360.0) },
            shift: [rng.random_range(-50.0..50.0), rng.random()],
        };
        let mut level = placement.level(drawn(&maze(&mut rng, 6), [1.0, 2.0, 3.0][round % 3]));
        level.player.view = [View::FirstPerson, View::ThirdPerson, View::TopDown][round / 3 % 3];
        level.player.has_map = round % 2 == 1;
        let walks = run(&level, "typical", 40, 900.0);
        assert_eq!(ended(&walks, Outcome::Finished), 1.0, "round {round}");
    }
}

/// Every shape at any angle, with cuts, glass and foliage, on a field.
fn jumble(rng: &mut Pcg32) -> Level {
    let mut level = field(30.0, 30.0, [1.0, 1.0], 45.0);
    for _ in 0..40 {
        let at = [
            rng.random_range(6.0..30.0),
            [0.0, 0.0, 0.0, 2.0][rng.random_range(0..4_u32) as usize],
            rng.random_range(6.0..30.0),
        ];
        let mut block = Block::new(
            at,
            [rng.random_range(0.02..4.0), rng.random_range(0.1..3.0), rng.random_range(0.5..7.0)],
        );
        block.shape = [Shape::Box, Shape::Box, Shape::Ramp, Shape::Stairs, Shape::Cylinder]
            [rng.random_range(0..5_u32) as usize];
        (block.yaw, block.open, block.cut) =
            (rng.random_range(0.0..360.0), rng.random(), rng.random_bool(0.1));
        (block.blocks_sight, block.blocks_walk) = (rng.random_bool(0.9), rng.random_bool(0.9));
        level.blocks.push(block);
    }
    for kind in ["collectible", "enemy", "poi", "environment_hazard", "mandatory_goal", "final_goal"]
        .iter()
        .cycle()
        .take(10)
    {
        add(&mut level, kind, [rng.random_range(0.0..30.0), 0.0, rng.random_range(0.0..30.0)]);
    }
    level
}

#[test]
fn nobody_passes_through_a_wall_outruns_its_speed_or_jitters_on_the_spot() {
    for_random_levels(30, |rng| {
        let mut level = jumble(rng);
        level.player.view =
            [View::FirstPerson, View::ThirdPerson, View::TopDown][rng.random_range(0..3_u32) as usize];
        let scene = Scene::new(&level).unwrap();
        let world = scene.world();
        let place = |at| world.grid.place(world.snap(at).unwrap());
        let walks: Vec<_> = [("random", 10), ("collector", 2)]
            .into_iter()
            .flat_map(|(profile, agents)| run(&level, profile, agents, 200.0))
            .collect();
        for walk in &walks {
            let trace: Vec<_> = metres(walk).map(|at| world.geometry.from_level(at)).collect();
            for (tick, pair) in trace.windows(2).enumerate() {
                let chest = |feet: glam::Vec3| feet + glam::Vec3::Y * 1.3;
                assert!(
                    world.rays.is_clear(chest(pair[0]), chest(pair[1]), Surface::STOPS_WALK),
                    "player {}, tick {tick}",
                    walk.agent
                );
                assert!((pair[1] - pair[0]).with_y(0.0).length() <= 0.353, "tick {tick}");
            }
            for (tick, stretch) in trace.windows(150).enumerate().step_by(25) {
                assert!(
                    stretch.iter().any(|at| at.distance(stretch[0]) > 1.5),
                    "player {}, tick {tick} at {}",
                    walk.agent,
                    stretch[0]
                );
            }
            if walk.outcome == Outcome::Stuck {
                let onward = world.places.reachable_from(place(trace[trace.len() - 1]));
                assert!(!onward[place(trace[0]).index()], "player {} is stuck on sound ground", walk.agent);
            }
        }
        is_grazed(&scene, &walks)
    });
}

fn pit_level() -> Level {
    let mut level = field(20.0, 30.0, [10.0, 2.0], 0.0);
    level.blocks[0] = Block::new([10.0, -3.0, 15.0], [20.0, 3.0, 30.0]);
    level.blocks.push(Block { cut: true, ..Block::new([10.0, -1.0, 8.0], [6.0, 2.0, 6.0]) });
    add(&mut level, "collectible", [10.0, -1.0, 9.5]);
    add(&mut level, "final_goal", [10.0, 0.0, 28.0]);
    level
}

#[test]
fn those_who_drop_into_a_pit_are_stuck_until_it_has_a_ramp() {
    let mut level = pit_level();
    let walks = run(&level, "completionist", 50, 200.0);
    assert!(ended(&walks, Outcome::Stuck) > 0.9);
    assert!(
        walks
            .iter()
            .all(|walk| (walk.outcome == Outcome::Stuck) == (walk.positions.last().unwrap()[1] == -1000))
    );
    level.blocks.push(Block { shape: Shape::Ramp, ..Block::new([8.0, -1.0, 9.5], [2.0, 1.0, 3.0]) });
    assert_eq!(ended(&run(&level, "completionist", 50, 200.0), Outcome::Finished), 1.0);
}

#[test]
fn players_give_up_where_the_exit_is_walled_off_and_time_out_where_it_is_far() {
    let walks = run(&drawn(&["########", "#S..#.X#", "########"], 3.0), "typical", 30, 200.0);
    assert_eq!(ended(&walks, Outcome::GaveUp), 1.0);
    let walks = run(&drawn(&["#S..............X#"], 3.0), "typical", 30, 5.0);
    assert!(walks.iter().all(|walk| walk.outcome == Outcome::TimedOut && walk.ticks() == 50));
}

#[test]
fn a_start_in_the_air_lands_and_one_over_nothing_kills() {
    let mut level = field(10.0, 10.0, [5.0, 5.0], 0.0);
    level.start.as_mut().unwrap().at = [5.0, 40.0, 5.0];
    assert_eq!(run(&level, "typical", 1, 1.0)[0].positions[0], [5000, 0, 5000]);
    level.start.as_mut().unwrap().at = [50.0, 0.0, 5.0];
    assert_eq!(ended(&run(&level, "typical", 3, 1.0), Outcome::Died), 1.0);
    assert!(Scene::new(&level).unwrap().facts().warnings[0].cause.contains("no floor below"));
}

#[test]
fn players_find_an_exit_upstairs() {
    let mut level = field(20.0, 20.0, [2.0, 2.0], 45.0);
    level.blocks.push(Block::new([10.0, 2.8, 15.0], [20.0, 0.2, 10.0]));
    level.blocks.push(Block {
        shape: Shape::Stairs,
        open: true,
        ..Block::new([17.0, 0.0, 7.5], [1.5, 3.0, 5.0])
    });
    add(&mut level, "final_goal", [3.0, 3.0, 17.0]);
    let walks = run(&level, "typical", 100, 300.0);
    assert!(
        walks
            .iter()
            .all(|walk| walk.outcome == Outcome::Finished && walk.positions.last().unwrap()[1] == 3000)
    );
}

#[test]
fn a_side_level_is_played_in_its_plane() {
    let mut level = field(40.0, 1.0, [20.0, 0.0], 90.0);
    (level.blocks[0].at[2], level.player.view, level.player.sight) = (0.0, View::Side, 8.0);
    add(&mut level, "final_goal", [2.0, 0.0, 0.0]);
    let walks = run(&level, "typical", 30, 100.0);
    assert!(
        walks
            .iter()
            .all(|walk| walk.outcome == Outcome::Finished && walk.positions.iter().all(|at| at[2] == 0))
    );
}

#[test]
fn a_player_depends_on_its_seed_and_number_and_not_on_who_ran_before() {
    let level = jumble(&mut Pcg32::seed_from_u64(3));
    let in_order = run(&level, "typical", 12, 60.0);
    let batch = |seed| {
        Batch::new(
            &level,
            &level
                .settings(&RunOptions { seed: Some(seed), time: Some(60.0), ..RunOptions::default() })
                .unwrap(),
        )
        .unwrap()
    };
    let mut runner = Runner::new(Arc::new(Scene::new(&level).unwrap()));
    for agent in (0..12).rev() {
        assert_ne!(runner.walk(&batch(2), agent).digest(), in_order[agent as usize].digest());
        assert_eq!(runner.walk(&batch(1), agent), &in_order[agent as usize]);
    }
}

#[test]
fn a_level_far_from_the_origin_plays_as_it_does_at_home() {
    let home = drawn(&maze(&mut Pcg32::seed_from_u64(4), 4), 2.0);
    let away = Placement { yaw: 0.0, shift: [819_200.0, -512_000.0] }.level(home.clone());
    for (home, away) in run(&home, "typical", 10, 100.0).iter().zip(run(&away, "typical", 10, 100.0)) {
        assert!(
            home.positions.iter().map(|&[x, y, z]| [x + 819_200_000, y, z - 512_000_000]).eq(away.positions)
        );
    }
}
