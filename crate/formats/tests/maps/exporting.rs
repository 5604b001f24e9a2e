use footfall_formats::{ExportOptions, export};
use footfall_level::{Level, parse};

use crate::grids::CAVE;
use crate::support::*;

const HOUSE: &str = r#"{"footfall": 1, "start": {"at": [-3, 0, -3]}, "blocks": [
{"at": [0, -0.5, 0], "size": [10, 0.5, 10]}, {"at": [0, 0, 0.1], "size": [10, 3, 0.1]},
{"at": [2.3, 0, 0], "size": [1.25, 2.5, 1], "cut": true}, {"at": [-3.5, 0, 3.5], "size": [1, 1, 1]},
{"at": [0, 3, 2], "size": [10, 0.25, 6]}, {"at": [0, 3.25, 2], "size": [2, 3, 2]}],
"entities": [{"id": "out", "name": "<\"Way\" & out>", "type": "final_goal", "at": [3, 0, 3]}, {"type": "npc", "at": [3, 3.25, 3]}]}"#;

fn there_and_back(own: &Level, name: &str, storey: Option<f64>) -> (Level, Vec<String>) {
    let exported = export(own, name, &ExportOptions { storey, ..ExportOptions::default() }).unwrap();
    (level(exported.bytes, "{}"), exported.left_out)
}

#[test]
fn a_tile_map_comes_back_with_its_tiles_and_things() {
    let shapes = |level: &Level| {
        let mut all: Vec<_> = level
            .blocks
            .iter()
            .map(|own| format!("{:?}", (own.at, own.size, &own.door, own.blocks_sight, own.deadly)))
            .collect();
        all.extend(level.entities.iter().map(|own| format!("{:?}", (&own.id, &own.kind, own.at))));
        all.sort();
        (all, level.start, level.player.view)
    };
    for chosen in [r#"{"legend": {"$": "deadly", "m": "see_through"}}"#, r#"{"view": "side"}"#] {
        let own = level(CAVE, chosen);
        for name in ["cave.tmx", "cave.tmj"] {
            assert_eq!(shapes(&there_and_back(&own, name, None).0), shapes(&own), "{name} {chosen}");
        }
    }
}

#[test]
fn a_storey_keeps_its_thin_walls_and_its_doorways() {
    let house = parse(HOUSE).unwrap().level;
    let (ground, left_out) = there_and_back(&house, "house.tmx", None);
    assert_eq!(left_out, ["entities on other storeys (1)"]);
    assert_eq!((&ground.entities[0].name, ground.entities[0].at), (&house.entities[0].name, [3.0, 0.0, 3.0]));
    assert!(unreachable_after_walking(&ground).is_empty());
    let walls =
        [[-2.0, 0.25], [2.3, 0.25], [-3.5, 3.5], [0.0, 2.0]].map(|[x, z]| is_solid_at(&ground, [x, 1.0, z]));
    assert_eq!(walls, [true, false, true, false]);

    let (upper, _) = there_and_back(&house, "house.tmj", Some(3.25));
    assert_eq!(
        (types(&upper), wall_area(&upper), upper.blocks[0].size),
        (vec![("npc", 1)], 4.0, [10.0, 0.5, 6.0])
    );
    let sky = export(&house, "a.tmx", &ExportOptions { storey: Some(40.0), ..ExportOptions::default() });
    assert!(sky.unwrap_err().cause.contains("no floor near a height of 40 m"));
}
