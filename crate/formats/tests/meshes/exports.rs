//! Levels that go out, and come back.

use footfall_formats::{ExportOptions, export};
use footfall_level::{Level, Shape};
use footfall_world::solid::solids;
use glam::DVec3;

use crate::{fixture, info, is_near, keep, level, open, things, written};

fn starters() -> impl Iterator<Item = Level> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");
    let named = ["abbey", "arena", "house", "empty"]
        .map(|name| std::fs::read(format!("{folder}/{name}.footfall.json")));
    named.into_iter().map(|file| level(file.unwrap())).chain([keep()])
}

/// Of blocks and closed meshes, by the divergence theorem.
fn volume(level: &Level) -> f64 {
    let solids = solids(&level.blocks).unwrap();
    let blocks = solids.iter().flat_map(|solid| solid.faces()).flat_map(|face| face.triangles());
    let meshes =
        level.meshes.iter().flat_map(|mesh| mesh.triangles()).map(|corners| corners.map(DVec3::from));
    blocks.chain(meshes).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// An import gives every block an id, and a mesh's vertices may come back in another order.
fn comparable(mut level: Level) -> Level {
    level.blocks.iter_mut().for_each(|block| block.id.clear());
    for mesh in &mut level.meshes {
        let mut triangles: Vec<_> = mesh.triangles().collect();
        triangles.sort_by(|a, b| a.partial_cmp(b).unwrap());
        mesh.positions = triangles.as_flattened().as_flattened().to_vec();
        mesh.indices.clear();
    }
    level
}

#[test]
fn a_glb_comes_back_as_the_level_that_it_was() {
    for original in starters() {
        for godot_collision in [false, true] {
            let back = open(
                export(&original, "a.GLB", &ExportOptions { godot_collision, ..ExportOptions::default() })
                    .unwrap()
                    .bytes,
            );
            assert_eq!((comparable(back.level), back.warnings), (comparable(original.clone()), vec![]));
        }
    }
}

#[test]
fn so_it_does_after_blender_or_draco() {
    assert_eq!(comparable(level(fixture("keep-blender.glb"))), comparable(keep()));
    let unpacked = level(fixture("keep-draco.glb"));
    assert_eq!((unpacked.blocks, unpacked.entities), (keep().blocks, keep().entities));
}

#[test]
fn what_was_changed_in_blender_comes_back_changed() {
    let edited = level(fixture("keep-edited.glb"));
    let block = |id: &str| edited.blocks.iter().find(|block| block.id == id);
    let ramp = block("ramp").unwrap();
    assert_eq!(
        (ramp.shape, ramp.at, ramp.size, ramp.yaw),
        (Shape::Ramp, [17.0, 0.0, 5.0], [2.0, 2.0, 4.0], 30.0)
    );
    assert!(block("well").is_none() && edited.meshes.iter().any(|mesh| mesh.name == "well"));
    assert_eq!(block("gate").unwrap().door.as_ref().unwrap().key, None, "its key was deleted");
    let bob = &edited.entities[1];
    assert_eq!(
        (&*bob.id, &*bob.name, bob.at, &bob.patrol),
        ("bob", "Robert", [7.0, 0.0, 12.0], &keep().entities[2].patrol)
    );
    assert_eq!(things(&edited)[4..], [("collectible", [3.0, 0.0, 4.0]), ("npc", [4.0, 0.0, 4.0])]);
    assert!(edited.entities[5].always_known);
}

#[test]
fn names_alone_bring_back_the_start_and_the_built_in_types() {
    let (bare, keep) = (level(fixture("keep-bare.glb")), keep());
    assert_eq!((bare.start, bare.entities.len()), (keep.start, keep.entities.len()));
    assert!(things(&keep).iter().all(|thing| thing.0 == "shrine" || things(&bare).contains(thing)));
}

#[test]
fn only_what_stops_a_player_has_godot_s_suffix() {
    let glb = export(&keep(), "a.glb", &ExportOptions { godot_collision: true, ..ExportOptions::default() })
        .unwrap()
        .bytes;
    let has = |name: &str| String::from_utf8_lossy(&glb).contains(&format!("\"{name}-col\""));
    assert_eq!(
        ["Z wall", "pane", "Rock", "gate", "hedge", "Bob"].map(has),
        [true, true, true, false, false, false]
    );
}

#[test]
fn an_obj_and_a_map_hold_the_same_matter() {
    for original in starters() {
        for name in ["a.obj", "a.map"] {
            let back = open(written(&original, name));
            assert_eq!(back.warnings, []);
            assert!((volume(&back.level) / volume(&original) - 1.0).abs() < 1e-5, "{} {name}", original.name);
            assert!(is_near(
                info(&back.level).bounds.as_flattened(),
                info(&original).bounds.as_flattened(),
                1e-4
            ));
        }
    }
    let names: Vec<_> = level(written(&keep(), "a.obj")).meshes.into_iter().map(|mesh| mesh.name).collect();
    assert_eq!(names[..3], ["floor", "Z_wall", "gate"]);
}

#[test]
fn a_map_comes_back_with_its_markup_and_walks_alike() {
    for mut original in starters() {
        let back = level(written(&original, "a.map"));
        original.entities.iter_mut().for_each(|entity| entity.on = None);
        assert_eq!((back.without_lists(), &back.entities), (original.without_lists(), &original.entities));
        assert!((info(&back).walkable_area / info(&original).walkable_area - 1.0).abs() < 0.005);
    }
    let back = level(written(&keep(), "a.map"));
    for block in keep().blocks.iter().filter(|block| ["gate", "pane", "fire", "lift"].contains(&&*block.id)) {
        assert!(back.blocks.contains(block), "{}", block.id);
    }
}

#[test]
fn a_mesh_that_is_not_convex_becomes_thin_brushes_and_says_so() {
    let sheet = level("v 0 0 0\nv 0 0 8\nv 8 1 8\nv 8 0 0\nf 1 2 3 4");
    let map = export(&sheet, "a.map", &ExportOptions::default()).unwrap();
    assert_eq!(map.left_out, ["meshes that are not convex: each of their triangles is a thin brush instead"]);
    assert!((info(&level(map.bytes)).walkable_area - info(&sheet).walkable_area).abs() < 1.0);
}

#[test]
fn an_unknown_extension_is_refused_with_the_known_ones() {
    let refusal = export(&keep(), "a.fbx", &ExportOptions::default()).unwrap_err().to_string();
    assert!(refusal.starts_with("a.fbx: ") && refusal.contains(".glb"), "{refusal}");
}
