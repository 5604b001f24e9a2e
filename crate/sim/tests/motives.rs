//! Motives show in what players do.

mod scorings;
mod support;
mod trees;

use footfall_level::{Level, Motive, Profile, TypeDefinition};
use footfall_sim::{Outcome, Walk};
use rand::{RngExt, SeedableRng};
use support::*;

fn mixed_level(seed: u64) -> Level {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(seed);
    let mut level = field(80.0, 80.0, [40.0, 40.0], 0.0);
    for kind in ["enemy", "poi", "collectible", "npc", "enemy", "environment_hazard", "self_preservation"]
        .iter()
        .cycle()
        .take(56)
    {
        add(&mut level, kind, [rng.random_range(2.0..78.0), 0.0, rng.random_range(2.0..78.0)]);
    }
    level
}

fn share_of_visits(level: &Level, walks: &[Walk], kinds: &[&str]) -> f64 {
    let visits = || walks.iter().flat_map(|walk| &walk.visited);
    visits().filter(|met| kinds.contains(&level.entities[met.entity as usize].kind.as_str())).count() as f64
        / visits().count() as f64
}

fn assert_motives_show(level: &Level) {
    let (aggressors, explorers) = (run(level, "aggressor", 150, 60.0), run(level, "explorer", 150, 60.0));
    let ratio = |kinds: &[&str]| {
        share_of_visits(level, &aggressors, kinds) / share_of_visits(level, &explorers, kinds)
    };
    println!("enemies {:.2}, sights {:.2}", ratio(&["enemy"]), 1.0 / ratio(&["poi", "npc"]));
    assert!(ratio(&["enemy"]) > 1.5 && 1.0 / ratio(&["poi", "npc"]) > 1.5);
}

#[test]
fn aggressors_go_for_enemies_and_explorers_for_sights() {
    (1..=3).for_each(|seed| assert_motives_show(&mixed_level(seed)));
}

#[test]
fn motives_show_on_the_pathos_demo_and_among_walls() {
    let Some(corpus) = std::env::var_os("FOOTFALL_CORPUS") else {
        return eprintln!("skipped: FOOTFALL_CORPUS is not set");
    };
    for file in ["pathos/demo.footfall.json", "../levels/bench.footfall.json", "../levels/jam.footfall.json"]
    {
        let text = std::fs::read_to_string(std::path::Path::new(&corpus).join(file)).unwrap();
        assert_motives_show(&footfall_level::parse(&text).unwrap().level);
    }
}

fn treasure_room() -> Level {
    let mut level = field(30.0, 30.0, [15.0, 2.0], 0.0);
    add(&mut level, "final_goal", [15.0, 0.0, 9.0]);
    for [x, z] in [
        [5.0, 14.0],
        [25.0, 14.0],
        [3.0, 27.0],
        [27.0, 27.0],
        [15.0, 22.0],
        [10.0, 9.0],
        [21.0, 18.0],
        [9.0, 20.0],
        [20.0, 28.0],
    ] {
        add(&mut level, "collectible", [x, 0.0, z]);
    }
    level
}

#[test]
fn completionists_collect_what_is_in_plain_sight_before_they_leave() {
    let walks = run(&treasure_room(), "completionist", 200, 300.0);
    assert_eq!(ended(&walks, Outcome::Finished), 1.0);
    let thorough = share(&walks, |walk| walk.visited.len() == 10);
    assert!(thorough >= 0.98, "{thorough}");
}

#[test]
fn speedrunners_leave_at_once() {
    let walks = run(&treasure_room(), "speedrunner", 100, 300.0);
    assert!(walks.iter().all(|walk| walk.visited.len() == 1 && walk.seconds() < 5.0));
}

#[test]
fn the_exit_waits_for_a_mandatory_goal_that_nobody_has_seen() {
    let walks = run(
        &drawn(&["#########", "#S.X....#", "#######.#", "#K......#", "#########"], 3.0),
        "typical",
        100,
        200.0,
    );
    assert!(walks.iter().all(|walk| walk.visited.iter().map(|met| met.entity).eq([1, 0])));
}

#[test]
fn a_landmark_draws_players_from_afar() {
    let reached = |size: [f64; 3], salience: f64| {
        let mut level = field(80.0, 80.0, [40.0, 30.0], 0.0);
        add(&mut level, "poi", [55.0, 0.0, 60.0]);
        (level.entities[0].size, level.entities[0].salience) = (size, salience);
        visited(&run(&level, "typical", 200, 15.0), 0)
    };
    let (plain, tall, bright) =
        (reached([1.0; 3], 1.0), reached([1.0, 12.0, 1.0], 1.0), reached([1.0; 3], 8.0));
    assert!(tall > plain + 0.15 && bright > plain + 0.15, "{plain} {tall} {bright}");
}

fn with_motives(mut level: Level, motives: &[(Motive, f64)]) -> Level {
    let mut ranges = [[0.0; 2]; 8];
    motives.iter().for_each(|&(motive, value)| ranges[motive as usize] = [value; 2]);
    level.profiles.insert("own".to_owned(), Profile::from_ranges(ranges));
    level
}

#[test]
fn the_cautious_give_an_enemy_a_wide_berth() {
    let mut level = field(30.0, 40.0, [15.0, 2.0], 0.0);
    add(&mut level, "enemy", [15.2, 0.0, 18.0]);
    add(&mut level, "final_goal", [15.0, 0.0, 36.0]);
    let came_near = |caution: f64| {
        let walks = run(
            &with_motives(level.clone(), &[(Motive::Caution, caution), (Motive::Efficiency, 1.0)]),
            "own",
            50,
            60.0,
        );
        assert_eq!(ended(&walks, Outcome::Finished), 1.0);
        share(&walks, |walk| metres(walk).any(|[x, _, z]| libm::hypot(x - 15.2, z - 18.0) < 3.0))
    };
    assert_eq!((came_near(0.0), came_near(1.0)), (1.0, 0.0));
}

#[test]
fn the_curious_look_around_more_often() {
    let seconds_looking = |curiosity: f64| {
        let mut level = field(4.0, 600.0, [2.0, 2.0], 0.0);
        add(&mut level, "final_goal", [2.0, 0.0, 598.0]);
        level.entities[0].always_known = true;
        let walks = run(
            &with_motives(level, &[(Motive::Curiosity, curiosity), (Motive::Efficiency, 1.0)]),
            "own",
            10,
            150.0,
        );
        walks.iter().flat_map(|walk| walk.positions.windows(2)).filter(|pair| pair[0] == pair[1]).count()
            as f64
            / 100.0
    };
    // 2.5 s in every 32.5 s, and in every 12.5 s.
    let (dull, curious) = (seconds_looking(0.0), seconds_looking(1.0));
    assert!((10.0..14.0).contains(&dull) && (27.0..33.0).contains(&curious), "{dull} {curious}");
}

#[test]
fn a_type_of_the_level_s_own_draws_the_motive_it_names() {
    let mut level = field(40.0, 40.0, [20.0, 2.0], 0.0);
    level.types.insert(
        "shrine".to_owned(),
        TypeDefinition { weights: [(Motive::Adrenaline, 1.0)].into(), ..TypeDefinition::default() },
    );
    add(&mut level, "shrine", [26.0, 0.0, 12.0]);
    let reached = |adrenaline: f64| {
        visited(&run(&with_motives(level.clone(), &[(Motive::Adrenaline, adrenaline)]), "own", 100, 8.0), 0)
    };
    assert!(reached(1.0) > 0.95 && reached(0.0) < 0.2);
}
