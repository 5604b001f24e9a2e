//! Reading level files: defaults, forgiveness and refusals.

mod trees;

use footfall_level::{Level, Motive, RunOptions, Shape, View, parse};

const YARD: &str = r#"{
  "footfall": 1,
  "name": "Yard",
  "player": { "speed": 4 },
  "start": { "at": [2, 0, 2], "yaw": 45 },
  "blocks": [
    { "at": [10, -0.5, 10], "size": [20, 0.5, 20] },
    { "at": [10, 0, 10], "size": [1.25, 2.5, 1], "cut": true }
  ],
  "entities": [{ "id": "exit", "type": "final_goal", "at": [18, 0, 18] }]
}"#;

fn with(keys: &str) -> String {
    format!("{{\"footfall\": 1,\n{keys}}}")
}

fn refusal(text: &str) -> String {
    parse(text).unwrap_err().to_string()
}

#[test]
fn what_is_left_out_takes_the_contract_s_defaults() {
    let level = parse(YARD).unwrap().level;
    let (player, block, exit) = (level.player, &level.blocks[0], &level.entities[0]);
    assert_eq!([player.radius, player.height, player.eye, player.speed], [0.3, 1.8, 1.6, 4.0]);
    assert_eq!(
        [player.step, player.slope, player.drop, player.fov, player.sight],
        [0.45, 45.0, 2.0, 90.0, 50.0]
    );
    assert_eq!(
        (block.shape, block.blocks_walk, block.blocks_sight, block.cut),
        (Shape::Box, true, true, false)
    );
    assert_eq!((exit.size, exit.salience, exit.visit_radius), ([1.0; 3], 1.0, 1.0));
    assert_eq!(parse(r#"{"footfall": 1}"#).unwrap().level, Level::default());
}

#[test]
fn a_file_typed_by_hand_reads_as_a_clean_one() {
    let typed = YARD
        .replace("\"footfall\": 1,", "\"footfall\": 1.0, // the format")
        .replace("true }", "true, }, /* a door */")
        .replace("final_goal", "Final Goal")
        .replace('\n', "\r\n");
    assert_eq!(parse(&format!("\u{feff}{typed}")), parse(YARD));
    assert_eq!(parse(&with(r#""player": {"view": "Top-Down"}"#)).unwrap().level.player.view, View::TopDown);
}

#[test]
fn an_unknown_key_is_warned_of_with_the_nearest_known_one() {
    let text = with(
        r#""entites": [], "player": {"sped": 3}, "blocks": [{"at": [0,0,0], "size": [1,1,1], "door": {"keys": 1}, "Yaw": 3}]"#,
    );
    let warnings: Vec<String> = parse(&text).unwrap().warnings.iter().map(ToString::to_string).collect();
    let expected = [
        ("entites", "entities"),
        ("player.sped", "speed"),
        ("blocks[0].door.keys", "key"),
        ("blocks[0].Yaw", "yaw"),
    ];
    assert_eq!(warnings.len(), expected.len());
    for (warning, (place, nearest)) in warnings.iter().zip(expected) {
        assert!(
            warning.starts_with(place) && warning.ends_with(&format!("did you mean \"{nearest}\"?")),
            "{warning}"
        );
    }
}

#[test]
fn a_refusal_names_the_place_and_the_cause() {
    let block = |keys: &str| with(&format!(r#""blocks": [{{"at": [0,0,0], {keys}}}]"#));
    let entity = |keys: &str| {
        with(&format!(r#""entities": [{{"id": "a", "at": [0,0,0]}}, {{"at": [0,0,0], {keys}}}]"#))
    };
    let cases = [
        (r#"{"footfall": 2, "blocks": 7}"#.to_owned(), "footfall", "newer version"),
        (r#"{"blocks": []}"#.to_owned(), "", "not a Footfall level"),
        (YARD[..120].to_owned(), "line 6", "ends too early"),
        (block(r#""size": [1, -2, 1]"#), "blocks[0].size[1]", "must be above 0, not -2"),
        (block(r#""size": [1, 1]"#), "blocks[0].size (line 2", "three numbers"),
        (block(r#""size": [1, "2", 1]"#), "blocks[0].size[1] (line 2", "expected a number"),
        (block(r#""size": [1, 1e999, 1]"#), "blocks[0].size[1]", "not finite"),
        (block(r#""size": [1, NaN, 1]"#), "blocks[0].size", "finite number"),
        (block(r#""size": [3000, 1, 1]"#), "blocks[0].size[0]", "2 km"),
        (block(r#""sise": [1, 1, 1]"#), "blocks[0]", "did you mean \"size\""),
        (block(r#""size": [1, 1, 1], "shape": "cone""#), "blocks[0].shape", "\"cylinder\""),
        (
            block(r#""size": [1, 1, 1], "shape": "prism", "outline": [[0,0],[1,1],[1,0],[0,2]]"#),
            "blocks[0].outline",
            "crosses itself",
        ),
        (block(r#""size": [1, 1, 1], "door": {"key": "gold"}"#), "blocks[0].door.key", "no entity \"gold\""),
        (entity(r#""type": "colectible""#), "entities[1].type", "did you mean \"collectible\""),
        (entity(r#""id": "a""#), "entities[1].id", "already the id of entities[0]"),
        (with(r#""player": {"speed": 0}"#), "player.speed", "above 0"),
        (with(r#""run": {"agents": 1000001}"#), "run.agents", "1,000,000"),
        (
            with(r#""mixes": {"crowd": {"explorers": 1}}"#),
            "mixes.crowd.explorers",
            "did you mean \"explorer\"",
        ),
        (with(&format!(r#""entities": [{}{{}}]"#, r#"{"at": [0,0,0]},"#.repeat(5001))), "entities", "5,000"),
    ];
    for (text, place, cause) in cases {
        let message = refusal(&text);
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
}

#[test]
fn flags_override_the_level_s_settings_and_those_the_defaults() {
    let level = parse(&with(r#""run": {"agents": 50, "time": 20}"#)).unwrap().level;
    let settings = level
        .settings(&RunOptions { time: Some(9.0), profile: Some("Explorer".into()), ..RunOptions::default() })
        .unwrap();
    assert_eq!(
        (settings.agents, settings.seed, settings.time, settings.profile.as_str()),
        (50, 1, 9.0, "explorer")
    );
}

#[test]
fn a_mix_s_shares_add_up_to_one() {
    let level = parse(&with(
        r#""profiles": {"shy": {"caution": [1, 1]}}, "mixes": {"class": {"shy": 3, "novice": 1}}"#,
    ))
    .unwrap()
    .level;
    let shares: Vec<_> =
        level.population("class").unwrap().into_iter().map(|segment| (segment.name, segment.share)).collect();
    assert_eq!(shares, [("novice".to_owned(), 0.25), ("shy".to_owned(), 0.75)]);
}

#[test]
fn profiles_and_weights_are_those_of_the_pathos_tool() {
    let Some(corpus) = std::env::var_os("FOOTFALL_CORPUS") else {
        return eprintln!("skipped: FOOTFALL_CORPUS is not set");
    };
    let read = |file: &str| {
        std::fs::read_to_string(std::path::Path::new(&corpus).join("pathos").join(file)).unwrap()
    };
    let level = Level::default();
    for line in read("default-profiles.profiles").lines() {
        let theirs: serde_json::Value = serde_json::from_str(line).unwrap();
        let ours = level.profile(&theirs["name"].as_str().unwrap().to_lowercase()).unwrap();
        let ranges = theirs["heuristicRanges"]
            .as_array()
            .unwrap()
            .iter()
            .map(|motive| &motive["range"])
            .chain([&theirs["expRange"]]);
        for (range, [low, high]) in ranges.zip(ours.motives().into_iter().chain([ours.experience])) {
            assert!(
                (range["min"].as_f64().unwrap() - low).abs() + (range["max"].as_f64().unwrap() - high).abs()
                    < 1e-6,
                "{line}"
            );
        }
    }
    let table = read("motive-weights-norm.csv");
    for (motive, row) in Motive::ALL.into_iter().zip(table.lines().skip(1)) {
        let theirs: Vec<f64> = row.split(',').skip(1).filter_map(|cell| cell.trim().parse().ok()).collect();
        let ours: Vec<f64> = ["none"]
            .into_iter()
            .chain(level.type_names().take(9))
            .map(|kind| level.weights(kind)[motive as usize])
            .collect();
        assert_eq!(theirs, ours, "{row}");
    }
}
