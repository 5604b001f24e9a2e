//! Small maps of our own.

use footfall_level::{Choices, LayerRole, Level};
use footfall_sim::Scene;

use crate::{info, level, open, open_with, refusal, things};

/// A box, as TrenchBroom writes one in the Standard format.
fn brush([x, y, z]: [i32; 3], [far_x, far_y, far_z]: [i32; 3], texture: &str) -> String {
    let faces = [
        [[x, 0, 0], [x, 1, 0], [x, 0, 1]],
        [[0, y, 0], [0, y, 1], [1, y, 0]],
        [[0, 0, z], [1, 0, z], [0, 1, z]],
        [[0, 0, far_z], [0, 1, far_z], [1, 0, far_z]],
        [[0, far_y, 0], [1, far_y, 0], [0, far_y, 1]],
        [[far_x, 0, 0], [far_x, 0, 1], [far_x, 1, 0]],
    ];
    let face = |points: [[i32; 3]; 3]| {
        points.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat() + texture + " 0 0 0 1.5 1\n"
    };
    format!("{{\n{}}}\n", faces.map(face).concat())
}

fn entity(class: &str, keys: &[(&str, &str)], brushes: &str) -> String {
    let keys: String = keys.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{keys}{brushes}}}\n")
}

/// A roofed corridor 16 m long, with a start at one end and a health box in the air at the other.
fn corridor(in_world: &str, others: &str) -> String {
    let shell = brush([0, 0, -16], [512, 96, 0], "floor") + &brush([0, 0, 128], [512, 96, 144], "roof");
    [
        "// Game: Quake\n",
        &entity("worldspawn", &[("wad", "C:\\wads\\")], &(shell + in_world)),
        &entity("info_player_start", &[("origin", "48 48 24"), ("angle", "0")], ""),
        &entity("item_health", &[("origin", "448 32 64")], ""),
        others,
    ]
    .concat()
}

fn barrier(texture: &str) -> String {
    brush([240, 0, 0], [272, 96, 128], texture)
}

pub fn sample() -> String {
    let door = entity("func_door", &[("spawnflags", "16")], &barrier("door"));
    let lift = entity("func_plat", &[], &brush([96, 0, 0], [128, 32, 72], "lift"));
    let exit = entity("trigger_changelevel", &[], &brush([480, 0, 0], [512, 96, 64], "trigger"));
    let points = [("item_key1", "128 64 24"), ("monster_dog", "320 48 24"), ("light", "0 0 0")];
    corridor(
        "",
        &[door, lift, exit, points.map(|(class, at)| entity(class, &[("origin", at)], "")).concat()].concat(),
    )
}

fn is_passable(level: &Level) -> bool {
    Scene::new(level).unwrap().facts().entities[0].reachable
}

#[test]
fn a_map_has_32_units_to_the_metre_with_z_up_and_quake_s_player() {
    let level = level(sample());
    assert_eq!((level.blocks[0].at, level.blocks[0].size), ([8.0, -0.5, -1.5], [16.0, 0.5, 3.0]));
    assert_eq!(level.start.map(|start| (start.at, start.yaw)), Some(([1.5, 0.0, -1.5], 90.0)));
    assert_eq!((level.player.step, level.player.height, level.player.drop), (0.5625, 1.75, 20.0));
    let expected = [
        ("self_preservation", [14.5, 0.0, -1.5]),
        ("final_goal", [15.5, 0.0, -1.5]),
        ("optional_goal", [4.0, 0.0, -2.0]),
        ("enemy", [10.0, 0.0, -1.5]),
    ];
    assert_eq!(things(&level), expected);
    assert_eq!(level.blocks[2].door.as_ref().unwrap().key.as_ref(), Some(&level.entities[2].id));
    let lift = &level.blocks[3];
    assert_eq!((lift.at[1], lift.moves.unwrap().by), (-2.0, [0.0, 2.0, 0.0]));
    let hidden: Vec<_> = level.blocks.iter().map(|block| block.hidden).collect();
    assert_eq!(hidden, [false, true, false, false], "only the roof");
}

#[test]
fn what_stops_a_player_in_quake_stops_one_here() {
    for (texture, passes) in [
        ("wall", false),
        ("clip", false),
        ("SKY4", false),
        ("trigger", false),
        ("*lava1", false),
        ("*water0", true),
        ("hint", true),
    ] {
        assert_eq!(is_passable(&level(corridor(&barrier(texture), ""))), passes, "{texture}");
    }
    let blocking = ["func_wall", "func_detail", "func_detail_wall", "func_detail_fence", "func_group"];
    let open =
        ["func_illusionary", "func_detail_illusionary", "trigger_once", "func_door", "func_door_secret"];
    for class in blocking.into_iter().chain(open) {
        assert_eq!(
            is_passable(&level(corridor("", &entity(class, &[], &barrier("wall"))))),
            open.contains(&class),
            "{class}"
        );
    }
    for (flags, texture, passes) in
        [("1792", "wall", true), ("512", "wall", true), ("3328", "wall", false), ("0", "*water0", false)]
    {
        let wall = entity("func_wall", &[("spawnflags", flags)], &barrier(texture));
        assert_eq!(is_passable(&level(corridor("", &wall))), passes, "{flags} {texture}");
    }
}

#[test]
fn the_user_corrects_layers_and_the_scale() {
    let choices = Choices {
        scale: Some(0.0625),
        layers: [("clip".to_owned(), LayerRole::LeftOut)].into(),
        ..Choices::default()
    };
    let level = open_with(corridor(&barrier("clip"), ""), &choices).level;
    assert!(is_passable(&level));
    assert_eq!(info(&level).bounds, [[0.0, -1.0, -6.0], [32.0, 9.0, 0.0]]);
}

#[test]
fn valve_220_encodings_and_spelling_change_nothing() {
    let text = sample();
    let variants = [
        text.replace(" 0 0 0 1.5 1", " [ 1 0 0 0 ] [0 -1 0 0] 0 1 1").into_bytes(),
        text.replace(" 0 0 0 1.5 1", " 0 0 0 1 1 0 0 0 // Quake 2")
            .replace("( ", "(")
            .replace(" )", ")")
            .into_bytes(),
        text.replace(" floor ", " {floor ").replace("( 512 ", "( 5,12e2 ").into_bytes(),
        text.to_uppercase().into_bytes(),
        text.replace('\n', "\r\n\r\n").into_bytes(),
        text.replacen("// Game: Quake", "", 1).replace('\n', " ").replace("\\\"", "\"").into_bytes(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (number, variant) in variants.iter().enumerate() {
        assert_eq!(open(variant), open(&text), "{number}");
    }
}

#[test]
fn one_bad_brush_is_named_by_its_line_and_the_rest_loads() {
    let good = barrier("wall");
    let lines: Vec<&str> = good.split_inclusive('\n').collect();
    let cases = [
        (
            [&lines[..2], &lines[3..]].concat().concat(),
            "line 21: this brush is left out: its faces leave it open",
        ),
        ([&lines[..1], &lines[4..]].concat().concat(), "line 21: this brush is left out: it has 3 faces"),
        (
            brush([272, 0, 0], [240, 96, 128], "wall"),
            "line 21: this brush is left out: its faces enclose nothing",
        ),
        (good.replace("240 1 0", "240 0 0"), "line 21: this brush is left out: the three points"),
        (
            good.replace("272 0 1", "272 nan 1"),
            "line 27: \"nan\" is not a finite number, so the brush that begins on line 21",
        ),
        (good.replace("( 0 0 1 )", "( 0 0 )"), "line 23: a face must begin with three points"),
    ];
    let after = brush([0, 96, 0], [512, 112, 128], "wall");
    for (bad, expected) in cases {
        let opened = open(corridor(&(bad + &after), ""));
        assert!(
            matches!(&opened.warnings[..], [only] if only.to_string().contains(expected)),
            "{:?}",
            opened.warnings
        );
        assert_eq!(opened.level, level(corridor(&after, "")));
    }
}

#[test]
fn a_map_that_is_cut_short_or_has_no_brush_is_refused() {
    assert!(refusal(&sample()[..400]).contains("the file ends inside the entity that begins on line 2"));
    assert!(refusal(entity("worldspawn", &[], "")).contains("no brushes"));
}

/// The class of what opens a door that is called `gate`, among other entities.
fn opener(others: &[String]) -> Option<String> {
    let door = entity("func_door", &[("targetname", "gate")], &barrier("door"));
    let level = level(corridor("", &(door + &others.concat())));
    let key = level.blocks[2].door.clone().unwrap().key?;
    level.entities.into_iter().find(|entity| entity.id == key).map(|entity| entity.name)
}

#[test]
fn a_door_is_locked_by_the_one_thing_that_a_player_touches_to_open_it() {
    let touched =
        |class, keys: &[(&str, &str)]| entity(class, keys, &brush([64, 0, 0], [96, 32, 32], "switch"));
    let button = touched("func_button", &[("target", "gate")]);
    let relay = entity("trigger_relay", &[("targetname", "wire"), ("target", "gate")], "");
    assert_eq!(opener(std::slice::from_ref(&button)).as_deref(), Some("func_button"));
    assert_eq!(
        opener(&[relay, touched("trigger_once", &[("target", "wire")])]).as_deref(),
        Some("trigger_once")
    );
    assert_eq!(opener(&[touched("func_button", &[("target", "gate"), ("health", "1")])]), None);
    assert_eq!(opener(&[button.clone(), button]), None);
    assert_eq!(opener(&[entity("trigger_relay", &[("targetname", "gate"), ("target", "gate")], "")]), None);
}

#[test]
fn a_teleporter_carries_players_past_a_wall_unless_it_is_for_monsters() {
    let end = entity(
        "info_teleport_destination",
        &[("targetname", "far"), ("origin", "384 48 8"), ("angle", "90")],
        "",
    );
    let map = |keys: &[(&str, &str)]| {
        let pad = entity("trigger_teleport", keys, &brush([160, 0, 0], [192, 96, 64], "trigger"));
        level(corridor(&barrier("wall"), &(pad + &end)))
    };
    let working = map(&[("target", "far")]);
    let teleport = working.entities[1].teleport.unwrap();
    assert_eq!((teleport.to[0], teleport.to[2], teleport.yaw), (12.0, -1.5, Some(180.0)));
    assert!(is_passable(&working));
    assert!(!is_passable(&map(&[("target", "far"), ("targetname", "ambush")])));
}

#[test]
fn rules_go_out_as_quake_s_own_and_come_back() {
    let original = level(
        r#"{"footfall": 1, "blocks": [{"at": [0, -1, 0], "size": [20, 1, 20]},
        {"id": "door", "at": [0, 0, 0], "size": [2, 2, 0.5], "door": {"key": "key"}},
        {"id": "lift", "at": [4, 0, 0], "size": [2, 0.5, 2], "moves": {"by": [0, 3, 1], "period": 4}},
        {"id": "pool", "at": [-4, 0, 0], "size": [2, 1, 2], "volume": "water"},
        {"id": "rungs", "at": [-4, 0, 4], "size": [1, 3, 0.5], "volume": "ladder"},
        {"id": "crate", "at": [4, 0, 4], "size": [1, 1, 1], "breakable": {"health": 20}}],
        "entities": [{"id": "key", "type": "mandatory_goal", "at": [0, 0, 5]},
        {"id": "pad", "type": "poi", "at": [0, 0, -5], "teleport": {"to": [7, 0, 7], "yaw": 90}}]}"#,
    );
    let text = String::from_utf8(crate::written(&original, "a.map")).unwrap();
    let back = level(&text);
    assert_eq!((&back.blocks[1..], &back.entities), (&original.blocks[1..], &original.entities));

    let bare =
        level(text.lines().filter(|line| !line.starts_with("\"_footfall")).collect::<Vec<_>>().join("\n"));
    assert_eq!(bare.blocks[1].door.as_ref().unwrap().key.as_ref(), Some(&bare.entities[0].id));
    assert_eq!((bare.blocks[2].at, bare.blocks[2].moves), (original.blocks[2].at, original.blocks[2].moves));
    assert_eq!(bare.blocks[3].volume, original.blocks[3].volume);
    assert_eq!(
        bare.entities[1].teleport.map(|own| (own.to[0], own.to[2], own.yaw)),
        Some((7.0, 7.0, Some(90.0)))
    );
}
