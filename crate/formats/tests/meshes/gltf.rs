//! Small models of our own.

use base64::Engine;
use footfall_formats::import::Bundle;
use footfall_level::{Choices, Host, Level, UpAxis};
use glam::DVec3;
use serde_json::{Value, json};

use crate::{fixture, info, is_near, keep, level, open, open_with, refusal, things};

/// The corners of a square metre that faces up, in the order of a strip.
const SQUARE: [f32; 12] = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 1.0];

/// Mesh 0 is that square.
pub fn model(nodes: Value) -> Value {
    let data = base64::engine::general_purpose::STANDARD.encode(SQUARE.map(f32::to_le_bytes).as_flattened());
    json!({
        "asset": { "version": "2.0" },
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 5 }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }],
        "buffers": [{ "byteLength": 48, "uri": format!("data:application/octet-stream;base64,{data}") }],
    })
}

fn changed(path: &str, value: Value) -> String {
    let mut model = model(json!([{ "mesh": 0 }]));
    *path.split('/').fold(&mut model, |at, key| match key.parse::<usize>() {
        Ok(index) => &mut at[index],
        Err(_) => &mut at[key],
    }) = value;
    model.to_string()
}

/// Square metres that face up, less those that face down.
fn upward_area(level: &Level) -> f64 {
    let triangles =
        level.meshes.iter().flat_map(|mesh| mesh.triangles()).map(|corners| corners.map(DVec3::from));
    triangles.map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum()
}

#[test]
fn strips_and_mirrored_nodes_still_face_up() {
    let nodes = json!([
        { "scale": [-2, 1, 3], "translation": [10, 1, 0], "children": [1, 2] },
        { "mesh": 0 },
        { "mesh": 0, "scale": [1, 1, -1] },
    ]);
    let level = level(model(nodes).to_string());
    assert_eq!((upward_area(&level), info(&level).bounds), (12.0, [[8.0, 1.0, -3.0], [10.0, 1.0, 3.0]]));
}

#[test]
fn meshopt_data_unpacks_to_the_same_triangles() {
    for name in ["keep-meshopt.glb", "keep-ext.glb"] {
        let (packed, plain) = (level(fixture(name)), info(&keep()));
        assert!(is_near(info(&packed).bounds.as_flattened(), plain.bounds.as_flattened(), 0.01), "{name}");
        assert_eq!(info(&packed).triangles, plain.triangles, "{name}");
        assert!(upward_area(&packed).abs() < 0.01, "{name}: closed shapes face down as much as up");
    }
}

fn village() -> String {
    let nodes = json!([
        { "name": "Exit_Road-col", "mesh": 0, "scale": [20, 1, 20] },
        { "name": "PlayerSpawn", "translation": [1, 0, 2], "rotation": [0, 1, 0, 1], "children": [2] },
        { "name": "Player camera", "camera": 0 },
        { "name": "Enemies", "children": [4] },
        { "name": "Node3D", "translation": [5, 0, 5] },
        { "name": "Coin.001", "mesh": 0, "translation": [7, 1, 7] },
        { "name": "Empty", "translation": [9, 0, 9], "extras": { "Type": "Final Goal", "salience": 3 } },
        { "name": "Waypoint.004", "translation": [3, 0, 3] },
        { "name": "Door.002", "mesh": 0 },
    ]);
    model(nodes).to_string()
}

#[test]
fn names_and_extras_make_entities_of_empties_and_small_meshes() {
    let level = level(village());
    assert_eq!(level.start.map(|start| (start.at, start.yaw)), Some(([1.0, 0.0, 2.0], 90.0)));
    assert_eq!(
        things(&level),
        [("enemy", [5.0, 0.0, 5.0]), ("collectible", [7.5, 1.0, 7.5]), ("final_goal", [9.0, 0.0, 9.0])]
    );
    assert_eq!(
        (&level.entities[1].on, level.entities[2].salience),
        (&Some(Host::Mesh("coin-001".to_owned())), 3.0)
    );
    let meshes: Vec<_> = level.meshes.iter().map(|mesh| (mesh.name.as_str(), mesh.blocks_walk)).collect();
    assert_eq!(meshes, [("Exit_Road", true), ("Coin.001", true), ("Door.002", false)]);
}

#[test]
fn the_user_corrects_types_the_scale_and_the_up_axis() {
    let types =
        [("waypoint", "poi"), ("Coin", "left_out")].map(|(class, kind)| (class.to_owned(), kind.to_owned()));
    let choices =
        Choices { scale: Some(2.0), up: Some(UpAxis::Z), types: types.into(), ..Choices::default() };
    let level = open_with(village(), &choices).level;
    assert_eq!(
        things(&level),
        [("enemy", [10.0, 10.0, 0.0]), ("final_goal", [18.0, 18.0, 0.0]), ("poi", [6.0, 6.0, 0.0])]
    );
}

#[test]
fn the_names_of_an_obj_make_entities_too() {
    let part = |name: &str, x: u8, side: u8| {
        format!("o {name}\nv {x} 0 0\nv {x} 0 {side}\nv {} 0 0\nf -3 -2 -1\n", x + side)
    };
    let level = level(part("start_area", 0, 30) + &part("Start", 2, 2) + &part("Health_Pack.3", 6, 1));
    assert_eq!(
        (level.start.unwrap().at, things(&level)),
        ([3.0, 0.0, 1.0], vec![("self_preservation", [6.5, 0.0, 0.5])])
    );
}

#[test]
fn a_side_file_is_asked_for_by_its_name() {
    let gltf = changed("buffers/0/uri", json!("data/My%20Level.bin"));
    let open = |files: &Bundle| footfall_formats::open("a.gltf", gltf.as_bytes(), files, &Choices::default());
    let mut files = Bundle::default();
    assert_eq!(open(&files).unwrap_err().missing, ["data/My Level.bin"]);
    files.insert("my level.BIN", SQUARE.map(f32::to_le_bytes).concat());
    assert_eq!(upward_area(&open(&files).unwrap().level), 1.0);
}

#[test]
fn markup_that_cannot_be_read_is_a_warning() {
    let nodes = json!([{ "mesh": 0 }, { "name": "Exit", "extras": { "size": "large" } }]);
    let opened = open(model(nodes).to_string());
    assert!(
        opened.warnings[0].to_string().starts_with("file: nodes[1].extras: size: "),
        "{:?}",
        opened.warnings
    );
    assert_eq!(things(&opened.level), [("final_goal", [0.0; 3])]);
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let instanced =
        json!([{ "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 1 } } } }]);
    let mut swarm = model(instanced);
    swarm["accessors"] =
        json!([swarm["accessors"][0], { "componentType": 5126, "type": "VEC3", "count": 1_000_001 }]);
    let bomb =
        json!({ "EXT_meshopt_compression": { "byteLength": 48, "byteStride": 12, "count": 100_000_000 } });
    let cases = [
        (
            changed("accessors/0/count", json!(5)),
            "accessors[0]: its 5 elements reach past the end of bufferViews[0]",
        ),
        (
            changed("accessors/0/count", json!(4_000_000_000_u32)),
            "too many triangles: the limit is 2,000,000",
        ),
        (swarm.to_string(), "too many triangles"),
        (changed("bufferViews/0/extensions", bomb), "unpacked, the file is larger than the limit of 200 MB"),
        (changed("accessors/0/count", json!(-1)), "accessors[0].count (line 1, column"),
        (changed("bufferViews/0/byteLength", json!(49)), "bufferViews[0]: it reaches past the 48 bytes"),
        (changed("nodes/0/mesh", json!(3)), "meshes[3]: it is used, but the list has only 1"),
        (changed("nodes", json!([{ "children": [1] }, { "children": [1] }])), "nodes[1]: it has two parents"),
        (changed("nodes/0/scale", json!([1e300, 1, 1])), "nodes[0]: a vertex is past the limit"),
        (changed("nodes", json!([{}])), "the scene has no meshes"),
        (changed("nodes", json!(vec![json!({}); 200_001])), "too many nodes"),
        (changed("asset/version", json!("1.0")), "this is glTF 1"),
        (changed("extensionsRequired", json!(["X_new"])), "does not read the extension \"X_new\""),
    ];
    for (text, expected) in cases {
        assert!(refusal(&text).contains(expected), "{}", refusal(&text));
    }
    assert_eq!(
        refusal(&fixture("keep-blender.glb")[..900]),
        "file: byte 900: the file ends too early; it may be cut short"
    );
}
