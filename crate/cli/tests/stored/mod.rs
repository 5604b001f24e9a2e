//! Files that users keep. The fixtures are never made again: every later version must open them.

use footfall_formats::saved_run::SavedRun;
use serde_json::{Value, json};

use crate::Folder;

const RESULTS: &str = include_str!("../fixtures/results-1.json");
const COMPARISON: &str = include_str!("../fixtures/comparison-1.json");
const EVERY_KEY: &str = include_str!("../fixtures/every-key-1.footfall.json");
const EVERY_RULE: &str = include_str!("../fixtures/every-rule-1.footfall.json");
const EVERY_RULE_LINK: &str = include_str!("../fixtures/every-rule-1.txt");
const FIGHTS: &str = include_str!("../fixtures/results-with-fights-1.json");
const WALKED: &str = include_str!("../../../link/tests/fixtures/level-1.footfall.json");
const WALK: &str = include_str!("../../../link/tests/fixtures/walk-1.txt");

#[test]
fn results_in_the_first_format_open_and_damaged_ones_never_panic() {
    let folder = Folder::new();
    folder.write("saved", RESULTS);
    let merged = folder.json("merge saved");
    assert_eq!((&merged["agents"], &merged["digest"]), (&json!(3), &json!("a9644c5e4479f5c5")));

    let (mut state, mut taken) = (1_usize, 0);
    for _ in 0..400 {
        let mut bytes = RESULTS.as_bytes().to_vec();
        state = (state * 75 + 74) % 65_537;
        let scrap = ["4294967295", "0", "-", "\"", "18446744073709551615"][state / 7 % 5];
        bytes.splice(state % RESULTS.len()..=state % RESULTS.len(), scrap.bytes());
        taken += u32::from(SavedRun::read(&bytes).is_ok_and(|saved| saved.summary().agents == 3));
    }
    assert!((1..400).contains(&taken), "{taken}");
}

#[test]
fn a_comparison_cut_short_or_among_runs_is_called_a_comparison() {
    let folder = Folder::new();
    folder.write("cut", &COMPARISON[..500]);
    folder.write("whole", COMPARISON);
    folder.write("run", RESULTS);
    assert!(folder.footfall("merge cut").2.contains("compare --save"));
    assert!(folder.footfall("merge run whole").2.contains("a shard of a comparison"));
}

/// Whether `written` has every value of `given`.
fn keeps(given: &Value, written: &Value) -> bool {
    match given {
        Value::Object(keys) => keys.iter().all(|(key, value)| keeps(value, &written[key])),
        Value::Array(values) => values.iter().enumerate().all(|(at, value)| keeps(value, &written[at])),
        Value::Number(number) => number.as_f64() == written.as_f64(),
        other => other == written,
    }
}

#[test]
fn a_level_with_every_key_of_the_first_format_comes_back_from_a_file_and_a_link() {
    let folder = Folder::new();
    folder.write("every.json", EVERY_KEY);
    folder.write("link.txt", folder.json("link every.json")["url"].as_str().unwrap());
    let given: Value = serde_json::from_str(EVERY_KEY).unwrap();
    for source in ["every.json", "link.txt"] {
        let (status, _, warnings) = folder.footfall(&format!("convert {source} out.json"));
        assert_eq!((status, &*warnings), (0, ""));
        let written: Value = serde_json::from_slice(&folder.read("out.json")).unwrap();
        for (key, value) in given.as_object().unwrap() {
            // A link leaves out what only a later import would use.
            let is_local = source == "link.txt" && key == "source";
            assert!(is_local || keeps(value, &written[key]), "{source}: {key}: {}", written[key]);
        }
    }
}

#[test]
fn rules_fights_and_scouting_of_the_first_format_open_from_a_file_a_link_and_saved_results() {
    let (folder, given) = (Folder::new(), serde_json::from_str(EVERY_RULE).unwrap());
    for (source, text) in [("every.json", EVERY_RULE), ("link.txt", EVERY_RULE_LINK)] {
        folder.write(source, text);
        let (status, _, warnings) = folder.footfall(&format!("convert {source} out.json"));
        assert_eq!((status, &*warnings), (0, ""));
        let written: Value = serde_json::from_slice(&folder.read("out.json")).unwrap();
        assert!(keeps(&given, &written), "{source}: {written}");
    }
    folder.write("saved", FIGHTS);
    let figures = json!({"mean_shots": 31.0 / 3.0, "mean_kills": 8.0 / 3.0, "sources": [{"id": "nest"}]});
    let merged = folder.json("merge saved");
    assert!(keeps(&json!({"digest": "dae207aeac54497e", "combat": figures}), &merged), "{merged}");
}

#[test]
fn a_walk_that_was_sent_back_counts_as_a_link_a_file_or_in_a_folder() {
    let folder = Folder::new();
    folder.write("walked.json", WALKED);
    std::fs::create_dir(folder.0.path().join("class")).unwrap();
    folder.write("class/Ada.walk.txt", WALK);
    folder.write("class/notes.txt", "Due on Friday");
    folder.write("chat.txt", &format!("Bo: {}\nAda: here is mine, {WALK}", &WALK[..60]));
    for walks in [WALK.trim(), "class/Ada.walk.txt", "class", "chat.txt", "class chat.txt"] {
        let people = &folder.json(&format!("run walked.json --agents 1 --walks {walks}"))["people"];
        let figures = json!([people["shown"], people["mean_finish_seconds"], people["walks"][0]["name"]]);
        assert_eq!(figures, json!([1, 6.1, "Ada"]), "{walks}");
    }

    let changed = folder.json("run yard.json --agents 1 --walks class");
    assert_eq!(changed["people"]["walks"][0]["name"], "Ada (other version)");
    folder.write("other.json", &WALKED.replace("Yard", "Keep").replace("[8, 0, 8]", "[7, 0, 8]"));
    let (status, _, error) = folder.footfall("run other.json --walks class/Ada.walk.txt");
    assert!(status == 2 && error.contains("another level, \"Yard\""), "{error}");
}
