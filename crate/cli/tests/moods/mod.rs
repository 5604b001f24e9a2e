//! `footfall express`, `solve fight` and `study`.

use std::path::PathBuf;

use footfall_formats::puppitor;
use footfall_search::expression::{Mood, MoodMove, Temper};
use serde_json::{Value, json};

use crate::Folder;

const SAMPLE: &str = include_str!("../../../../levels/moods/innkeeper.json");

fn corpus(name: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("FOOTFALL_CORPUS") else {
        eprintln!("skipped: FOOTFALL_CORPUS is not set");
        return None;
    };
    Some(std::fs::read_to_string(PathBuf::from(folder).join("puppitor").join(name)).unwrap())
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[test]
fn updates_match_puppitors_own() {
    let Some(reference) = corpus("reference-vectors.json") else { return };
    let reference: Value = serde_json::from_str(&reference).unwrap();
    assert_eq!(reference["cases"].as_array().unwrap().len(), 22);
    for case in reference["cases"].as_array().unwrap() {
        let rules = puppitor::read(&corpus(text(&case["rule_file"])).unwrap()).unwrap().rules;
        let values =
            |key: &str| puppitor::read_start(&case[key].to_string(), &rules, &mut Vec::new()).unwrap();
        let place =
            |names: &[String], key: &str| names.iter().position(|name| name == text(&case[key])).unwrap();
        let made = MoodMove {
            action: place(&rules.actions, "action"),
            modifier: place(&rules.modifiers, "modifier"),
        };
        let temper = Temper::new(rules.clone(), text(&case["equilibrium_action"])).unwrap();
        let (start, steps) = (Mood::new(values("start")), case["steps"].as_u64().unwrap() as u32);
        let mut mood = start.clone();
        (0..steps).for_each(|_| temper.update(&mut mood, made));
        assert!(
            mood.values.iter().zip(values("result")).all(|(own, theirs)| (own - theirs).abs() < 1e-9),
            "{case}"
        );
        assert_eq!(rules.affects[mood.prevailing].name, text(&case["prevailing"]));
        assert_eq!(temper.hold(&start, made, steps), mood);
    }
}

/// Plays a curve from the file's own numbers. Its goal must end among the highest affects.
fn assert_replays(rules: &Value, names: &[Value], start: &Value, curve: &Value) {
    let number = |value: &Value| value.as_f64().unwrap();
    let end = |(name, value): (&Value, &Value)| {
        let (rule, mut value) = (&rules[text(name)], number(value));
        for held in curve["moves"].as_array().unwrap() {
            let by = number(&rule["actions"][text(&held["action"])])
                * number(&rule["modifiers"][text(&held["modifier"])]);
            for _ in 0..held["updates"].as_u64().unwrap() {
                let to_rest = (number(&rule["equilibrium_point"]) - value).clamp(-by.abs(), by.abs());
                value = (value + if held["action"] == "resting" { to_rest } else { by }).clamp(0.0, 1.0);
            }
        }
        value
    };
    let ends: Vec<f64> = names.iter().zip(start["values"].as_array().unwrap()).map(end).collect();
    let goal = ends[names.iter().position(|name| *name == curve["goal"]).unwrap()];
    assert!(ends.iter().all(|&other| other < goal + 1e-9), "{curve}");
}

#[test]
fn every_curve_replays_to_its_goal() {
    let folder = Folder::new();
    let theirs = ["test_passions_rules.json", "test_different_rules.json"].into_iter().filter_map(corpus);
    for rules in [SAMPLE.to_owned()].into_iter().chain(theirs) {
        folder.write("rules.json", &rules);
        for cost in ["goal", "difference"] {
            let answer = folder.json(&format!("express rules.json --cost {cost} --budget 2000"));
            let [names, curves] = ["affects", "curves"].map(|key| answer[key].as_array().unwrap());
            assert_eq!(curves.len(), names.len() * names.len());
            let found: Vec<_> =
                curves.iter().enumerate().filter(|(_, curve)| curve["found"] == true).collect();
            assert!(2 * found.len() > curves.len());
            for (index, curve) in found {
                assert_replays(
                    &serde_json::from_str(&rules).unwrap(),
                    names,
                    &answer["starts"][index / names.len()],
                    curve,
                );
            }
        }
    }
}

#[test]
fn a_time_that_the_budget_cut_short_says_so() {
    let folder = Folder::new();
    folder.write("rules.json", SAMPLE);
    let (_, out, _) = folder.footfall("express rules.json --cost time --budget 2000");
    let curves = folder.json("express rules.json --cost time --budget 2000")["curves"].take();
    let fallen_back = curves.as_array().unwrap().iter().filter(|curve| curve["cost"] != "time").count();
    assert!(fallen_back > 0 && out.matches(" s or less").count() == fallen_back, "{out}");
}

#[test]
fn express_reads_an_npc_and_a_start_and_draws_names_as_text() {
    let folder = Folder::new();
    let moods = json!({"rules": SAMPLE.replace("gloom", "<b>&")});
    let level =
        json!({"footfall": 1, "entities": [{"id": "host", "type": "npc", "at": [0, 0, 0], "moods": moods}]});
    folder.write("inn.json", &level.to_string());
    folder.write("start.json", r#"{"temper": 0.9}"#);
    let answer = folder.json("express inn.json --start start.json --svg curves.svg --threads 2");
    assert!(
        answer["curves"]
            .as_array()
            .unwrap()
            .iter()
            .all(|curve| curve["from"] == "temper" && curve["found"] == true)
    );
    assert_eq!(answer, folder.json("express inn.json --start start.json --threads 1"));
    let svg = String::from_utf8(folder.read("curves.svg")).unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
    assert_eq!(folder.footfall("express inn.json --strict --sluggish 0.1").0, 1);
    for (flags, expected) in [
        ("inn.json --rest sleeping", "--rest: the rules have no action"),
        ("inn.json --multiplier 0", "--multiplier: must be from 1"),
        ("inn.json --npc guest", "with moods: host"),
        ("start.json", "start.json: this is an affect vector"),
        ("yard.json", "no entity of this level has moods"),
    ] {
        let (status, _, errors) = folder.footfall(&format!("express {flags}"));
        assert!(status == 2 && errors.contains(expected), "{flags}: {errors}");
    }
}

#[test]
fn fights_are_typed_or_taken_from_a_level() {
    let folder = Folder::new();
    let paper = folder.json("solve fight --party 30:10,25:8 --enemies 25:5,20:5");
    assert_eq!((&paper["found"], &paper["best_rounds"]), (&json!(1), &json!(3)));
    assert_eq!(folder.footfall("solve fight --party 5:1 --enemies 50:9").0, 1);
    for bad in ["30", "-3:4", "3:NaN"] {
        assert_eq!(folder.footfall(&format!("solve fight --party {bad} --enemies 5:5")).0, 2, "{bad}");
    }
    let enemy = |id, health| json!({"id": id, "type": "enemy", "at": [0, 0, 0], "fighter": {"health": health, "damage": 3}});
    folder
        .write("den.json", &json!({"footfall": 1, "entities": [enemy("a", 35), enemy("b", 20)]}).to_string());
    assert_eq!(folder.json("solve fight --level den.json")["best_rounds"], 6);
    assert_eq!(folder.json("solve fight --level den.json --select b --party 10:1,90:3")["best_rounds"], 5);
}

#[test]
fn a_study_is_the_same_on_any_number_of_threads_and_agrees_with_a_run() {
    let folder = Folder::new();
    let answer =
        folder.json("study --count 3 --threads 3 --csv runs.csv --report study.html --svg study.svg");
    assert_eq!(answer, folder.json("study --count 3 --threads 1"));
    assert_eq!(answer["profiles"], json!(["action", "speedrun", "collector"]));
    assert_eq!(String::from_utf8(folder.read("runs.csv")).unwrap().lines().count(), 10);
    let own = folder.json("study yard.json --seeds 40 --profile typical");
    assert_eq!(own["personas"][0]["outcomes"], folder.json("run yard.json")["outcomes"]);
    let (status, _, errors) = folder.footfall("study --profile acton");
    assert!(status == 2 && errors.contains("--profile: no profile is called"), "{errors}");
}
