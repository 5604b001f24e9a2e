//! Models and maps that other people made.

use std::collections::BTreeSet;
use std::path::PathBuf;

use footfall_formats::import::{Folder, Imported};
use footfall_level::{Choices, Level, RunOptions};
use footfall_sim::{Batch, Outcome, Runner, Scene};
use footfall_world::Geometry;

use crate::{info, is_near, level, written};

fn open(file: &str) -> Option<Imported> {
    let Some(corpus) = std::env::var_os("FOOTFALL_CORPUS") else {
        eprintln!("skipped: FOOTFALL_CORPUS is not set");
        return None;
    };
    let path = PathBuf::from(corpus).join(file);
    let folder = Folder(path.parent().unwrap().to_owned());
    Some(footfall_formats::open(file, &std::fs::read(&path).unwrap(), &folder, &Choices::default()).unwrap())
}

#[test]
fn the_models_have_their_known_triangles_and_bounds() {
    let cube = |low: f64, high: f64| [low, low, low, high, high, high];
    let known = [
        ("dive_level.glb", 2245, [-60.01, -7.31, -36.19, 47.38, 8.33, 52.5]),
        ("dive_navmesh.glb", 248, [-58.52, -7.24, -34.69, 45.88, -2.6, 51.11]),
        ("godot_room.glb", 63720, [-5.0, 0.0, -5.0, 5.0, 5.0, 5.0]),
        ("pathfinding_level.glb", 1612, [-5.78, -0.23, -9.26, 12.5, 4.14, 6.21]),
        ("pathfinding_level.nav.glb", 552, [-5.63, 0.17, -9.12, 12.34, 3.97, 6.06]),
        ("features/BoxInterleaved.glb", 12, cube(-0.5, 0.5)),
        ("features/MeshPrimitiveModes.gltf", 16, [-2.87, -4.0, 0.0, 2.87, -2.0, 0.0]),
        ("features/NegativeScaleTest.glb", 7724, [-5.16, -4.45, -0.5, 5.16, 4.45, 0.5]),
        ("features/OrientationTest.gltf", 524, cube(-5.33, 5.33)),
        ("features/SimpleInstancing.glb", 1500, cube(-1.67, 12.73)),
        ("features/SimpleSparseAccessor.gltf", 12, [0.0, 0.0, 0.0, 6.0, 4.0, 0.0]),
        ("features/draco/Box.gltf", 12, cube(-0.5, 0.5)),
        ("features/quantized/Lantern.gltf", 5394, [-3.92, 0.18, -2.32, 11.57, 25.85, 2.32]),
        ("features/spaces/Box With Spaces.gltf", 12, cube(-1.0, 1.0)),
        ("features/kenney_stairs.glb", 44, [-0.5, 0.0, -0.5, 0.5, 0.5, 0.5]),
        ("features/kenney_wall-gate.glb", 322, [-0.5, 0.0, -0.3, 0.5, 1.0, 0.3]),
        ("features/meshopt_pirate.glb", 5010, [-0.76, 0.0, -0.23, 0.76, 1.9, 0.23]),
    ];
    for (file, triangles, bounds) in known {
        let Some(Imported { level, warnings, .. }) = open(&format!("gltf/{file}")) else { return };
        let geometry = Geometry::new(&level).unwrap();
        let ours = [geometry.bounds.min.to_array(), geometry.bounds.max.to_array()];
        assert_eq!(
            (geometry.triangles.len(), level.entities.len(), warnings),
            (triangles, 0, vec![]),
            "{file}"
        );
        assert!(is_near(ours.as_flattened(), &bounds, 0.01), "{file}");
    }
}

/// The counts are of a single-player game on normal skill, taken from each file's text.
#[test]
fn the_maps_have_their_known_brushes_starts_and_entities() {
    let known = [
        ("lq_e0m1", Some([512.0, 2048.0, 304.0]), 829, [54, 23, 2, 1]),
        ("lq_greenwood", Some([65.0, 2212.0, 28.0]), 366, [69, 42, 6, 1]),
        ("lqdm13", Some([-384.0, 1088.0, 152.0]), 230, [0, 41, 10, 0]),
        ("qodot_groups", None, 184, [0; 4]),
    ];
    for (name, origin, brushes, counts) in known {
        let Some(Imported { level, warnings, survey }) = open(&format!("quake/{name}.map")) else { return };
        assert_eq!((level.blocks.len() + level.meshes.len(), warnings), (brushes, vec![]), "{name}");
        let feet = origin.map(|[x, y, z]: [f64; 3]| [x / 32.0, (z - 24.0) / 32.0, -y / 32.0]);
        assert_eq!(level.start.map(|start| start.at), feet, "{name}");
        let classes = survey.unwrap().classes;
        let count = |start| {
            classes
                .iter()
                .filter(|class| class.name.starts_with(start))
                .map(|class| class.count)
                .sum::<usize>()
        };
        assert_eq!(["monster_", "item_", "weapon_", "trigger_changelevel"].map(count), counts, "{name}");
        assert_eq!(level.entities.iter().filter(|entity| entity.is("enemy")).count(), counts[0], "{name}");
    }
}

#[test]
fn players_walk_a_quake_level_from_its_own_start_to_its_items_and_its_exit() {
    let Some(Imported { level: map, .. }) = open("quake/lq_e0m1.map") else { return };
    let settings = map.settings(&RunOptions { time: Some(900.0), ..RunOptions::default() }).unwrap();
    let scene = Scene::new(&map).unwrap();
    assert!(scene.facts().start[1] < map.start.unwrap().at[1] - 10.0, "the start hangs above a pool");
    let (batch, mut runner) = (Batch::new(&map, &settings).unwrap(), Runner::new(scene.into()));
    let walks: Vec<_> = (0..10).map(|agent| runner.walk(&batch, agent).clone()).collect();
    let visited: BTreeSet<usize> =
        walks.iter().flat_map(|walk| &walk.visited).map(|met| met.entity as usize).collect();
    let items = visited.iter().filter(|&&number| map.entities[number].name.starts_with("item_")).count();
    assert!(items >= 15, "{items} of 23");
    let finished: Vec<_> = walks.iter().filter(|walk| walk.outcome == Outcome::Finished).collect();
    let is_key = |entity: u32| map.entities[entity as usize].name == "item_key2";
    assert!(finished.len() >= 5, "{} of 10", finished.len());
    assert!(
        finished.iter().all(|walk| walk.visited.iter().any(|met| is_key(met.entity))),
        "the exit is locked"
    );

    let again: Level = level(written(&map, "again.map"));
    let (before, after) = (info(&map), info(&again));
    assert!((after.walkable_area / before.walkable_area - 1.0).abs() < 0.001);
    assert_eq!(
        (before.entities, map.blocks.len() + map.meshes.len()),
        (after.entities, again.blocks.len() + again.meshes.len())
    );
}
