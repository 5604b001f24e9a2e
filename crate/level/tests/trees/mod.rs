//! Behaviour trees, and the profiles that follow them.

use footfall_level::{Level, limits, parse};

use crate::{refusal, with};

fn tree(root: &str) -> String {
    with(&format!(r#""trees": {{"t": {root}}}"#))
}

fn weights(level: &Level, profile: &str) -> Vec<f64> {
    let tree = level.tree_of(&level.profile(profile).unwrap()).unwrap();
    tree.branches().map(|branch| branch.weight).collect()
}

#[test]
fn the_personas_have_the_paper_s_weights_and_differ_in_nothing_else() {
    let level = Level::default();
    assert_eq!(weights(&level, "action"), [3.0, 10.0, 2.0, 1.0, 1.0]);
    assert_eq!(weights(&level, "speedrun"), [9.0, 4.0, 1.0, 0.5, 0.0]);
    assert_eq!(weights(&level, "collector"), [5.0, 4.0, 8.0, 8.0, 8.0]);
    let unweighted = |name| footfall_level::Profile { weights: [].into(), ..level.profile(name).unwrap() };
    assert_eq!(
        [unweighted("speedrun"), unweighted("collector")],
        [unweighted("action"), unweighted("action")]
    );
    Level { trees: [("copy".into(), level.tree("default").unwrap())].into(), ..level }.validate().unwrap();
}

#[test]
fn a_profile_with_weights_alone_follows_the_default_tree() {
    let level = parse(&with(r#""profiles": {"own": {"weights": {"COMBAT": 7}}}"#)).unwrap().level;
    assert_eq!(weights(&level, "own"), [1.0, 7.0, 1.0, 1.0, 1.0]);
}

#[test]
fn an_older_level_s_mix_keeps_the_name_of_a_persona() {
    let text = with(r#""mixes": {"action": {"aggressor": 1}}, "rosters": {"collector": [{}]}"#);
    let level = parse(&text).unwrap().level;
    assert_eq!(level.population("action").unwrap()[0].name, "aggressor");
    assert_eq!(level.population("collector").unwrap()[0].profile.tree_name(), None);
}

#[test]
fn a_bad_tree_is_refused_with_its_place_and_cause() {
    let nested = |depth: usize| r#"{"type": "invert", "children": ["#.repeat(depth) + &"]}".repeat(depth);
    let wide = format!(
        r#"{{"type": "sequence", "children": [{}]}}"#,
        r#"{"type": "wait"},"#.repeat(limits::TREE_NODES)
    );
    let cases = [
        (tree(r#"{"type": "dance"}"#), "unknown name \"dance\""),
        (tree(r#"{"type": "Go to"}"#), "trees.t.target: must be one of: exit, enemy"),
        (tree(r#"{"type": "shoot", "target": "gem"}"#), "must be one of: enemy, obstacle"),
        (tree(r#"{"type": "wait", "children": [{"type": "wait"}]}"#), "children: a leaf has none"),
        (
            tree(r#"{"type": "selector", "children": [{"type": "wait", "value": -1}]}"#),
            "trees.t.children[0].value",
        ),
        (tree(r#"{"type": "repeat", "value": 1.5}"#), "whole number"),
        (tree(&nested(limits::TREE_DEPTH + 1)), "too many levels"),
        (tree(&nested(5000)), "recursion limit"),
        (tree(&wide), "too many nodes"),
        (with(r#""profiles": {"p": {"tree": "defualt"}}"#), "did you mean \"default\"?"),
        (with(r#""profiles": {"p": {"weights": {"combta": 1}}}"#), "did you mean \"Combat\"?"),
        (with(r#""profiles": {"p": {"weights": {"combat": -1}}}"#), "profiles.p.weights.combat"),
    ];
    for (text, words) in cases {
        assert!(refusal(&text).contains(words), "{}", refusal(&text));
    }
    parse(&tree(&nested(limits::TREE_DEPTH))).unwrap();
    let warnings =
        parse(&tree(r#"{"type": "invert", "children": [{"type": "wait", "vlaue": 2}]}"#)).unwrap().warnings;
    assert!(warnings[0].cause.contains("did you mean \"value\"?"));
}

#[test]
fn a_damaged_tree_never_panics() {
    let whole = include_str!("../../../cli/tests/fixtures/trees-1.footfall.json");
    let (mut state, mut taken) = (1_usize, 0);
    for _ in 0..400 {
        let mut text = whole.to_owned();
        state = (state * 75 + 74) % 65_537;
        let at = state % whole.len();
        text.replace_range(at..=at, ["1e400", "0", "-", "\"", "]", ""][state / 7 % 6]);
        taken += u32::from(parse(&text).is_ok());
    }
    assert!((1..400).contains(&taken), "{taken}");
}
