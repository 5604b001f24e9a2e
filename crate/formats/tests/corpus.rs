//! The readers, the bake and the paths, on files that other people made.

use std::path::PathBuf;

use footfall_analysis::Info;
use footfall_level::Level;
use footfall_world::World;

fn read(file: &str) -> Option<Vec<u8>> {
    let corpus = std::env::var_os("FOOTFALL_CORPUS").map(PathBuf::from);
    if corpus.is_none() {
        eprintln!("skipped: FOOTFALL_CORPUS is not set");
    }
    Some(std::fs::read(corpus?.join(file)).unwrap())
}

fn baked(file: &str) -> Option<(Level, World)> {
    let level = footfall_formats::load(file, &read(file)?).unwrap().level;
    let world = World::bake(&level).unwrap();
    Some((level, world))
}

#[test]
fn the_meshes_have_their_known_triangles_and_bounds() {
    let known = [
        ("obj/cornell_box.obj", 36, [0.0, 0.0, 0.0, 556.0, 548.8, 559.2]),
        ("obj/godot_level_mesh.obj", 138, [-3.38, 0.0, -2.71, 6.38, 4.01, 5.69]),
        ("obj/nav_test.obj", 1612, [-28.89, -4.87, -46.3, 62.5, 17.01, 31.05]),
        ("obj/undulating.obj", 5202, [4999.11, -4.06, 4999.55, 5098.0, 6.81, 5098.8]),
    ];
    for (file, triangles, bounds) in known {
        let Some((level, world)) = baked(file) else { return };
        let info = Info::new(&level, &world);
        assert_eq!(info.triangles, triangles, "{file}");
        assert!(
            info.bounds.as_flattened().iter().zip(bounds).all(|(ours, known)| (ours - known).abs() <= 0.01),
            "{file}"
        );
        assert!(info.walkable_area > 10.0, "{file}");
    }
}

fn check_scenarios(map: &str, every: usize) {
    let (Some((_, world)), Some(scenarios)) = (baked(map), read(&format!("{map}.scen"))) else { return };
    let (mut lowest, mut highest) = (f64::INFINITY, 0.0_f64);
    for row in String::from_utf8(scenarios).unwrap().lines().skip(1).step_by(every) {
        let numbers: Vec<f64> = row.split('\t').skip(4).map(|cell| cell.trim().parse().unwrap()).collect();
        let snap = |x: f64, z: f64| world.snap(world.geometry.from_level([x + 0.5, 0.0, z + 0.5])).unwrap();
        let length = world.path(snap(numbers[0], numbers[1]), snap(numbers[2], numbers[3])).unwrap().length();
        let optimum = numbers[4];
        assert!((0.75 * optimum - 1.0..=1.03 * optimum + 1.0).contains(&length), "{length} for {row}");
        (lowest, highest) = (lowest.min(length / optimum), highest.max(length / optimum));
    }
    println!("{map}: paths are {lowest:.3} to {highest:.3} of the optimum");
}

#[test]
fn paths_in_the_small_rooms_are_near_the_optimum() {
    check_scenarios("movingai/room-64-64-8.map", 1);
}

#[test]
fn paths_in_the_large_rooms_are_near_the_optimum() {
    let all = std::env::var_os("FOOTFALL_ALL_SCENARIOS").is_some();
    check_scenarios("movingai/32room_000.map", if all { 1 } else { 97 });
}
