use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use footfall_level::{Level, Shape};

use crate::support::*;

pub fn tmx(inside: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map width=\"4\" height=\"3\" tilewidth=\"16\" tileheight=\"16\">\n{inside}\n</map>\n"
    )
}

pub const WALLS: &str = "<layer name=\"Walls\" width=\"4\" height=\"3\"><data encoding=\"csv\">\n1,1,1,2147483649,\n0,0,0,0,\n0,0,1,0\n</data></layer>";
const THINGS: &str = r#"<group name="g" offsetx="8"><objectgroup name="Things" offsety="8">
<object id="1" type="Player" x="0" y="16"><point/></object>
<object id="2" name="Way out" class="exit" gid="1" x="40" y="40" width="16" height="16"/>
<object id="3" type="wall" x="-8" y="30" rotation="10"><polygon points="0,0 8,0 0,8.5"/></object>
<object id="4" x="0" y="0"><text>Dark &amp; damp</text></object></objectgroup></group>"#;
const JSON: &str = r#"{"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [
{"type": "tilelayer", "name": "Walls", "width": 4, "height": 3, "data": [1,1,1,2147483649, 0,0,0,0, 0,0,1,0]},
{"type": "group", "name": "g", "offsetx": 8, "layers": [{"type": "objectgroup", "name": "Things", "offsety": 8, "objects": [
{"id": 1, "type": "Player", "x": 0, "y": 16, "point": true},
{"id": 2, "name": "Way out", "class": "exit", "gid": 1, "x": 40, "y": 40, "width": 16, "height": 16},
{"id": 3, "type": "wall", "x": -8, "y": 30, "rotation": 10, "polygon": [{"x": 0, "y": 0}, {"x": 8, "y": 0}, {"x": 0, "y": 8.5}]},
{"id": 4, "x": 0, "y": 0, "text": {"text": "Dark & damp"}}]}]}]}"#;

fn packed(tiles: &[u8]) -> String {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(tiles).unwrap();
    let text = STANDARD.encode(encoder.finish().unwrap());
    format!(
        r#"<layer name="Walls" width="4" height="3"><data encoding="base64" compression="zlib">{text}</data></layer>"#
    )
}

fn objects(layer: &str, inside: &str, chosen: &str) -> Level {
    let map = tmx(&format!(r#"<objectgroup name="{layer}">{inside}</objectgroup>"#));
    level(map.replace("\"4\"", "\"20\"").replace("\"3\"", "\"20\""), chosen)
}

#[test]
fn tmx_and_json_give_one_level_with_offsets_and_flips() {
    let text = tmx(&format!("{WALLS}{THINGS}"));
    let map = level(&text, "{}");
    assert_eq!(map, level(JSON, "{}"));
    assert_eq!(map, level(text.replace("1,1,1,", "1;1;1;"), "{}"));
    assert_eq!(map.start.unwrap().at, [0.5, 0.0, 1.5]);
    let exit = &map.entities[0];
    assert_eq!((&*exit.id, &*exit.kind, exit.at), ("way-out", "final_goal", [3.5, 0.0, 2.5]));
    assert_eq!((map.blocks[1].size, map.blocks[3].shape), ([4.0, 3.0, 1.0], Shape::Prism));
    assert_eq!(map.notes[0].text, "Dark & damp");
    assert!(unreachable_after_walking(&map).is_empty());
    is_sturdy(&text);
    is_sturdy(JSON);
}

#[test]
fn objects_of_every_shape_are_walls_from_the_top_and_the_side() {
    let shapes = r#"<object x="16" y="16" width="64" height="16" rotation="90"/>
        <object x="160" y="16" width="64" height="32"><ellipse/></object>
        <object x="16" y="160"><polygon points="0,0 64,0 64,16 16,16 16,64 0,64"/></object>
        <object x="160" y="160"><polyline points="0,0 64,0 64,64"/></object>
        <object x="16" y="300" width="200" height="16"/>"#;
    let inside = [[0.5, 4.5], [12.0, 2.0], [1.5, 13.0], [14.0, 12.0]];
    let outside = [[3.0, 1.5], [10.1, 1.1], [3.0, 13.0], [12.0, 12.0]];
    let (top, side) =
        (objects("Collisions", shapes, "{}"), objects("Collisions", shapes, r#"{"view": "side"}"#));
    for (points, is_solid) in [(inside, true), (outside, false)] {
        for [x, y] in points {
            assert_eq!(is_solid_at(&top, [x, 1.0, y]), is_solid, "{x} {y} from the top");
            assert_eq!(is_solid_at(&side, [x, -y, 0.0]), is_solid, "{x} {y} from the side");
        }
    }
}

#[test]
fn a_tileset_s_classes_and_collisions_sort_the_tiles_of_one_layer() {
    let map = tmx(
        r#"<tileset firstgid="1"><tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile>
        <tile id="2" type="coin"/></tileset>
        <layer name="Ground" width="4" height="3"><data encoding="csv">2,2,1,1,1,1,1,3,1,1,1,1</data></layer>"#,
    );
    assert_eq!((wall_area(&level(&map, "{}")), types(&level(&map, "{}"))), (2.0, vec![("collectible", 1)]));
    let other = import(&map, r#"{"layers": {"ground/colliding": "floor", "Gruond": "solid"}}"#).unwrap();
    assert_eq!(wall_area(&other.level), 0.0);
    assert!(other.warnings.iter().any(|warning| warning.cause.contains("did you mean \"Ground\"")));

    let ringed = r#"<layer name="Tile Layer 1" width="4" height="3"><data encoding="csv">7,7,7,7,7,2,2,7,7,7,7,7</data></layer>"#;
    assert_eq!(wall_area(&level(tmx(ringed), "{}")), 10.0);
}

#[test]
fn a_refusal_names_the_place_and_comes_before_the_memory() {
    let huge = |side: &str| tmx(&WALLS.replace("\"4\"", side).replace("\"3\"", side));
    let cases = [
        (tmx(&WALLS.replace("0,0,1,0", "0,0,x,0")), "map: layer \"Walls\": tile 11 is \"x\""),
        (tmx(&WALLS.replace("0,0,1,0", "0")), "it has 9 tiles, but its size needs 12"),
        (tmx(&WALLS.replace("\"4\"", "\"wide\"")), "map: line 3: \"wide\" is not a number"),
        (tmx(&THINGS.replace("x=\"40\"", "x=\"NaN\"")), "line 5: \"NaN\" is not a number"),
        (tmx("<layer>"), "line 4: the XML is broken"),
        (tmx(&packed(&vec![0; 4_000_000])), "more than the 12 tiles"),
        (tmx(&packed(&[1; 48]).replace("zlib", "gzip")), "its gzip data is damaged"),
        (huge("\"4000000000\""), "past the limit of 2 km"),
        (
            JSON.replace("\"objects\": [", &format!("\"objects\": [{}", "{},".repeat(1_000_000))),
            "too many JSON objects",
        ),
        (tmx(&"<group>".repeat(100_000)), "nested more than 64 deep"),
        (JSON.replace("\"x\": 40", "\"x\": \"far\""), "map: line 5, column"),
    ];
    cases.iter().for_each(|(text, expected)| assert!(refusal(text).contains(expected), "{}", refusal(text)));
    let small_tiles = import(huge("\"100000\""), r#"{"scale": 0.001}"#).unwrap_err();
    assert!(small_tiles.problem.cause.contains("too many tiles"));
    is_sturdy(&tmx(&packed(&[[1, 0, 0, 0], [0; 4], [0; 4]].concat().repeat(4))));
}

#[test]
fn the_corpus_has_its_known_tiles_and_objects_and_can_be_walked() {
    let encodings = ["csv", "base64_external", "base64_gzip", "base64_zlib", "base64_zstandard"];
    let same = encodings.map(|encoding| from_corpus(&format!("tiled/rs-tiled/tiled_{encoding}.tmx"), "{}"));
    let Some((first, survey)) = &same[0] else { return };
    assert_eq!((total(&survey.layers), total(&survey.classes), wall_area(first)), (161, 4, 161.0));
    assert_eq!(first.blocks[0].size, [100.0, 0.5, 100.0]);
    same.iter().flatten().for_each(|(level, _)| {
        assert_eq!((&level.blocks, &level.entities), (&first.blocks, &first.entities))
    });

    let known: [(&str, &[usize], usize); 7] = [
        ("rs-tiled/tiled_xml.tmx", &[70], 0),
        ("rs-tiled/tiled_base64_zlib_infinite.tmx", &[2304, 273, 3], 4),
        ("rs-tiled/tiled_flipped.tmx", &[4], 0),
        ("rs-tiled/tiled_group_layers.tmx", &[9, 9, 9], 0),
        ("pytiled/b64_zlib/map.json", &[48], 1),
        ("pytiled/b64_zstd/map.json", &[48], 1),
        ("pytiled/infinite_map/map.json", &[48], 0),
    ];
    for (file, tiles, objects) in known {
        let (level, survey) = from_corpus(&format!("tiled/{file}"), "{}").unwrap();
        assert_eq!(survey.layers.iter().map(|layer| layer.count).collect::<Vec<_>>(), tiles, "{file}");
        assert_eq!(total(&survey.classes), objects, "{file}");
        unreachable_after_walking(&level);
        let left =
            level.blocks.iter().map(|block| block.at[0] - block.size[0] / 2.0).fold(f64::MAX, f64::min);
        let expected = if file.contains("zlib_infinite") {
            -16.0
        } else if file.contains("infinite") {
            163.0894 / 32.0
        } else {
            0.0
        };
        assert!((left - expected).abs() < 1e-3, "{file}: {left}");
    }
}

#[test]
fn the_office_s_walls_are_its_collisions() {
    let Some((level, survey)) = from_corpus("tiled/workadventure/office.tmj", "{}") else { return };
    assert_eq!((total(&survey.layers) + 2, total(&survey.classes) - 2), (1394, 7));
    assert_eq!((count(&survey.layers, "collisions"), count(&survey.classes, "start")), (285, 2));
    assert_eq!(wall_area(&level), 285.0);
    assert!(types(&level).contains(&("final_goal", 1)));
    assert!(!unreachable_after_walking(&level).contains(&"to-conference".to_owned()));
}

#[test]
fn the_knight_s_templates_give_the_start_and_the_coins() {
    let Some((level, survey)) = from_corpus("tiled/sticker-knight/sandbox.tmx", r#"{"view": "side"}"#) else {
        return;
    };
    assert_eq!(total(&survey.layers) + total(&survey.classes), 114);
    assert_eq!(["hero", "block", "coin"].map(|class| count(&survey.classes, class)), [1, 2, 6]);
    assert_eq!(
        level.start.unwrap().at.map(|value| (value * 32.0 * 2.0).round() / 2.0),
        [45.0 + 64.0, -979.5, 0.0]
    );
    unreachable_after_walking(&level);
    unreachable_after_walking(&from_corpus("tiled/sticker-knight/sandbox.tmx", "{}").unwrap().0);
}
