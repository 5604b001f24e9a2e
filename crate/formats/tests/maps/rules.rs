//! Locks, ladders and the like in flat maps.

use footfall_formats::{ExportOptions, export};
use footfall_level::{Level, Volume, parse};

use crate::support::*;

/// The names of the things that open the locked doors, in the doors' order.
fn keys(level: &Level) -> Vec<&str> {
    let ids = level.blocks.iter().filter_map(|block| block.door.as_ref()?.key.as_ref());
    ids.map(|id| level.entities.iter().find(|entity| entity.id == *id).unwrap().name.as_str()).collect()
}

#[test]
fn the_ldtk_samples_bring_their_locks_buttons_ladders_and_patrols() {
    let Some((top, _)) = from_corpus("ldtk/Typical_TopDown_example.ldtk", "{}") else { return };
    assert_eq!(keys(&top), ["Button", "KeyA", "Button", "KeyB", "Button", "Button"]);

    let (side, _) = from_corpus("ldtk/Typical_2D_platformer_example.ldtk", r#"{"view": "side"}"#).unwrap();
    let ladders = side.blocks.iter().filter(|block| block.volume == Some(Volume::Ladder));
    assert_eq!(ladders.map(|block| block.size[0] * block.size[1]).sum::<f64>(), 42.0);
    let patrols: Vec<_> = side.entities.iter().filter_map(|entity| entity.patrol.as_ref()).collect();
    assert_eq!((patrols.len(), &patrols[0].points[..]), (6, &[[20.5, -10.0, 0.0], [32.5, -10.0, 0.0]][..]));
}

#[test]
fn tiled_objects_name_their_keys_doors_and_destinations() {
    let object = |id: u32, class: &str, property: &str| {
        let properties = property
            .split_once('=')
            .map(|(name, value)| format!(r#"{{"name": "{name}", "value": {value}}}"#));
        format!(
            r#"{{"id": {id}, "type": "{class}", "x": {}, "y": 32, "width": 32, "height": 32, "properties": [{}]}}"#,
            64 * id,
            properties.unwrap_or_default()
        )
    };
    let objects = [
        object(1, "RedKey", ""),
        object(2, "KeyDoor", "key=1"),
        object(3, "door", "locked=true"),
        object(4, "lever", "opens=5"),
        object(5, "gate", "key=0"),
        object(6, "teleporter", "destination=1"),
        object(7, "door", "key=\"BlueKey\""),
    ];
    let text = format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": 20, "height": 4, "tilewidth": 32, "tileheight": 32,
        "tilesets": [], "layers": [{{"type": "objectgroup", "name": "things", "objects": [{}]}}]}}"#,
        objects.join(",")
    );
    let imported = import(&text, r#"{"scale": 2}"#).unwrap();
    assert_eq!(keys(&imported.level), ["RedKey", "RedKey", "lever"]);
    assert_eq!(imported.level.entities[2].teleport.unwrap().to, [5.0, 0.0, 3.0]);
    assert!(
        imported
            .survey
            .unwrap()
            .left_out
            .iter()
            .any(|left| left.what.starts_with("locks") && left.count == 1)
    );
}

#[test]
fn a_doom_grid_s_locked_door_takes_its_only_key() {
    let map = level("XXXXXXXX-\nX<K.L+>X-\nXXXXXXXX-\n", "{}");
    assert_eq!(
        (keys(&map), map.blocks.iter().filter(|block| block.door.is_some()).count()),
        (vec!["Key item"], 2)
    );
}

#[test]
fn exports_keep_regions_and_locks_and_make_nothing_of_them_solid() {
    let text = r#"{"footfall": 1, "start": {"at": [1, 0, 1]}, "blocks": [{"at": [6, -1, 6], "size": [12, 1, 12]},
        {"at": [3, 0, 9], "size": [2, 1, 2], "volume": "water"},
        {"at": [9, 0, 9], "size": [4, 2, 4], "volume": "zone", "name": "Yard"},
        {"at": [6, 0, 3], "size": [2, 3, 1], "door": {"key": "k"}}],
        "entities": [{"id": "k", "name": "Brass", "type": "mandatory_goal", "at": [9, 0, 3]}]}"#;
    let original = parse(text).unwrap().level;
    let written = |name| export(&original, name, &ExportOptions::default()).unwrap().bytes;
    for name in ["a.tmx", "a.tmj", "a.glb", "a.map", "a.obj"] {
        let back = level(written(name), "{}");
        assert!(!is_solid_at(&back, [3.0, 0.5, 9.0]) && !is_solid_at(&back, [9.0, 0.5, 9.0]), "{name}");
        if name != "a.obj" {
            let volumes: Vec<_> = back.blocks.iter().filter_map(|block| block.volume).collect();
            assert_eq!((volumes, keys(&back)), (vec![Volume::Water, Volume::Zone], vec!["Brass"]), "{name}");
        }
    }
    let plan = String::from_utf8(written("a.svg")).unwrap();
    for shown in ["class=\"water\"", "class=\"zone\"", "class=\"locked-door\"", ">Yard<", ">Key to door<"] {
        assert!(plan.contains(shown), "{shown}");
    }
    assert!(!plan.contains("class=\"wall\""));
}
