//! Puppitor's files.

use footfall_formats::puppitor::{self, Kind};
use serde_json::{Value, json};

use crate::support::{corpus_bytes, resaved, survives_mutation};

const SAMPLE: &str = include_str!("../../../../levels/moods/innkeeper.json");
const ODD: &str = r#"{"note": "by Ana", "zeal": {"icon": [1, {"b": 2, "a": null}], "actions": {"z": 7e-8, "a": 1},
    "modifiers": {"m": 1.0}, "adjacent_affects": {"awe": 100}, "equilibrium_point": 0.5},
    "awe": {"equilibrium_point": 0.25, "actions": {"a": 0.5}, "adjacent_affects": ["zeal"]}}"#;

fn edited(text: &str, change: Value) -> Result<String, String> {
    puppitor::edit(text, &serde_json::from_value(change).unwrap()).map_err(|problem| problem.to_string())
}

fn tight(text: &str) -> String {
    text.split_whitespace().collect()
}

#[test]
fn an_edit_keeps_the_order_and_everything_else() {
    let change = json!({"type": "set", "affect": "zeal", "part": "action", "name": "a", "value": 0.125});
    assert_eq!(tight(&edited(ODD, change).unwrap()), tight(&ODD.replace("\"a\": 1}", "\"a\": 0.125}")));
}

#[test]
fn what_is_left_out_changes_nothing_and_is_reported() {
    let file = puppitor::read(ODD).unwrap();
    let awe = &file.rules.affects[1];
    assert_eq!((&awe.actions, &awe.modifiers, &awe.adjacent), (&vec![0.0, 0.5], &vec![1.0], &vec![1.0, 0.0]));
    let places: Vec<_> = file.warnings.iter().map(|warning| warning.place.as_str()).collect();
    assert_eq!(places, ["note", "awe.actions.z", "awe.modifiers.m"]);
}

#[test]
fn names_change_everywhere() {
    let before = puppitor::read(SAMPLE).unwrap().rules;
    for (part, name) in [("affect", "calm"), ("action", "lean_in"), ("modifier", "slowly")] {
        let renamed =
            edited(SAMPLE, json!({"type": "rename", "part": part, "name": name, "to": " <né> "})).unwrap();
        assert_eq!(tight(&renamed), tight(&SAMPLE.replace(name, "<né>")));
        let added = edited(SAMPLE, json!({"type": "add", "part": part, "name": "new"})).unwrap();
        assert!(puppitor::read(&added).is_ok_and(|file| file.warnings.is_empty() && file.rules != before));
        let removed = edited(&added, json!({"type": "remove", "part": part, "name": "new"})).unwrap();
        assert_eq!(tight(&removed), tight(SAMPLE));
        assert!(
            edited(SAMPLE, json!({"type": "add", "part": part, "name": name}))
                .unwrap_err()
                .contains("is taken")
        );
    }
}

#[test]
fn bad_files_are_refused_with_their_place() {
    for (text, expected) in [
        (SAMPLE.replace("0.55", "1.5"), "calm.equilibrium_point: must be from 0 to 1"),
        (SAMPLE.replace("0.0018", "\"fast\""), "cheer.actions.pour_a_drink: must be a finite number"),
        (SAMPLE.replace("\"cheer\": {", "\"calm\": {"), "the key \"calm\" is repeated"),
        (r#"{"joy": 0.8}"#.to_owned(), "this is an affect vector"),
        ("[".repeat(5000), "line 1"),
    ] {
        let message = puppitor::read(&text).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for (way, bytes) in resaved(&SAMPLE.replacen('{', "{ // the landlord\n", 1)) {
        assert_eq!(puppitor::read(&puppitor::text(&bytes).unwrap()), puppitor::read(SAMPLE), "{way}");
    }
}

#[test]
fn damage_never_panics() {
    let (rules, text) =
        (puppitor::read(SAMPLE).unwrap().rules, |bytes: &[u8]| puppitor::text(bytes).unwrap());
    survives_mutation(ODD, |bytes| {
        edited(&text(bytes), json!({"type": "add", "part": "action", "name": "q"})).is_ok()
    });
    survives_mutation(r#"{"calm": 0.25, "gloom": 0.75}"#, |bytes| {
        puppitor::read_start(&text(bytes), &rules, &mut Vec::new()).is_ok()
    });
    survives_mutation(r#"{"actions": {"lean_in": ["pygame.K_n"]}}"#, |bytes| {
        puppitor::read_keys(&text(bytes)).is_ok()
    });
}

#[test]
fn puppitors_own_files_are_told_apart_and_read() {
    let text = |name: &str| Some(puppitor::text(&corpus_bytes(&format!("puppitor/{name}.json"))?).unwrap());
    let Some(keys) = text("key_map") else { return };
    assert_eq!(Kind::of(&keys), Ok(Some(Kind::Keys)));
    assert_eq!(puppitor::read_keys(&keys).unwrap()[1][0], ("tempo_up".to_owned(), "c".to_owned()));
    assert_eq!(Kind::of(&text("reference-vectors").unwrap()), Ok(None));
    for (name, counts) in [("test_passions_rules", [6, 4, 3]), ("test_different_rules", [8, 6, 4])] {
        let original = text(name).unwrap();
        let file = puppitor::read(&original).unwrap();
        let (rules, first) = (&file.rules, &file.rules.affects[0].name);
        assert_eq!(
            ([rules.affects.len(), rules.actions.len(), rules.modifiers.len()], file.warnings.len()),
            (counts, 0)
        );
        let saved = edited(&original, json!({"type": "equilibrium", "affect": first, "value": 0.5})).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&saved).unwrap(),
            serde_json::from_str::<Value>(&original).unwrap()
        );
        assert_eq!(puppitor::read(&saved).unwrap(), file);
    }
}
