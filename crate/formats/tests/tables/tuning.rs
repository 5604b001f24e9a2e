use footfall_formats::companion::{Kind, tune};
use footfall_formats::{ExportOptions, export};
use footfall_level::{Level, Problem, Profile};

use crate::support::{corpus_bytes, level, resaved, retyped, survives_mutation};

const WEIGHTS: &str = ",ET_POI,ET_HAZARD_ENEMY,lava\nCURIOSITY,0.25,0.1,0.5\nCAUTION,0,-0.75,-1\n";

fn tuned(bytes: &[u8]) -> Result<(Level, Vec<String>), Problem> {
    let mut level = Level::default();
    let changes = tune(&mut level, bytes, &mut Vec::new())?;
    level.validate().unwrap();
    Ok((level, changes))
}

fn written(level: &Level, ending: &str) -> String {
    String::from_utf8(export(level, ending, &ExportOptions::default()).unwrap().bytes).unwrap()
}

fn own_tables() -> Level {
    level(
        r#"{"footfall": 1, "types": {"poi": {"weights": {"caution": -0.35}}},
        "profiles": {"novice": {"caution": [0.1, 0.2]}, "Shy, \"quiet\"": {"experience": [0.3, 0.3]}}}"#,
    )
}

#[test]
fn the_weights_and_profiles_of_pathos_are_the_built_in_ones() {
    for (file, kind) in
        [("motive-weights-norm.csv", Kind::Weights), ("default-profiles.profiles", Kind::Profiles)]
    {
        let Some(bytes) = corpus_bytes(&format!("pathos/{file}")) else { return };
        assert_eq!(Kind::of(&bytes), Some(kind));
        assert_eq!(tuned(&bytes).unwrap(), (Level::default(), Vec::new()));
    }
}

#[test]
fn all_five_profiles_of_pathos_are_read() {
    let Some(bytes) = corpus_bytes("pathos/default-profiles.profiles") else { return };
    let renamed = String::from_utf8(bytes).unwrap().replace("\"name\":\"", "\"name\":\"My ");
    let (level, _) = tuned(renamed.as_bytes()).unwrap();
    assert_eq!(level.profiles.len(), 5);
    assert_eq!(level.profiles["My Completionist"].completion, [0.9, 1.0]);
}

#[test]
fn weights_are_written_as_pathos_and_pathos_plus_wrote_them() {
    for (file, types) in [("motive-weights-norm.csv", 10), ("plus/motive-weights-norm.csv", 17)] {
        let Some(bytes) = corpus_bytes(&format!("pathos/{file}")) else { return };
        let (level, _) = tuned(&bytes).unwrap();
        assert_eq!(level.type_names().count(), types);
        assert_eq!(written(&level, ".csv"), String::from_utf8(bytes).unwrap().replace('\r', ""));
    }
}

#[test]
fn profiles_are_written_as_pathos_wrote_them() {
    let Some(bytes) = corpus_bytes("pathos/default-profiles.profiles") else { return };
    let theirs = String::from_utf8(bytes).unwrap().lines().next().unwrap().replace("Random", "random");
    assert!(written(&Level::default(), ".profiles").lines().any(|line| line == theirs));
}

#[test]
fn written_weights_and_profiles_read_back_alike() {
    let own = own_tables();
    assert_eq!(tuned(written(&own, ".csv").as_bytes()).unwrap().0.types, own.types);
    assert_eq!(tuned(written(&own, ".profiles").as_bytes()).unwrap().0.profiles, own.profiles);
}

#[test]
fn weights_read_alike_however_they_were_saved_and_say_what_changed() {
    let clean = tuned(WEIGHTS.as_bytes()).unwrap();
    assert_eq!(
        clean.1,
        ["poi: curiosity from 0.9 to 0.25", "enemy: caution from -1 to -0.75", "new entity types: lava"]
    );
    assert_eq!(
        export(&clean.0, ".csv", &ExportOptions::default()).unwrap().left_out[0],
        "types that PathOS has no column for: lava"
    );
    for (how, bytes) in retyped(WEIGHTS).into_iter().chain([("small letters", WEIGHTS.to_lowercase().into())])
    {
        assert_eq!(Kind::of(&bytes), Some(Kind::Weights), "{how}");
        assert_eq!(tuned(&bytes).as_ref(), Ok(&clean), "{how}");
    }
}

#[test]
fn profiles_read_alike_however_they_were_saved() {
    let text = written(&own_tables(), ".profiles");
    let clean = tuned(text.as_bytes()).unwrap();
    let more = [
        ("an array", format!("[{}]", text.trim().replace('\n', ",\n")).into()),
        ("one line", text.replace('\n', "").into()),
        ("capitals", text.replace("novice", "NOVICE").into()),
    ];
    for (how, bytes) in resaved(&text).into_iter().chain(more) {
        assert_eq!(tuned(&bytes).as_ref(), Ok(&clean), "{how}");
    }
}

#[test]
fn a_profile_does_not_take_the_name_of_a_mix() {
    let (level, _) =
        tuned(br#"{"name": "Typical", "heuristicRanges": [], "expRange": {"min": 0, "max": 1}}"#).unwrap();
    assert_eq!(level.profile("typical profile"), Some(Profile::default()));
}

#[test]
fn errors_name_the_place() {
    let error = |text: &str| tuned(text.as_bytes()).unwrap_err().to_string();
    assert_eq!(
        error(&WEIGHTS.replace("0.5", "5")),
        "line 2, column 4 (lava): must be from -1 to 1, not \"5\""
    );
    assert!(
        error(&WEIGHTS.replace("CAUTION", "FEAR")).starts_with("line 3, column 1: \"FEAR\" is not one of")
    );
    assert!(error(&WEIGHTS.replace("CURIOSITY", "CURIOUS")).starts_with("line 2, column 1"));
    let text = written(&Level::default(), ".profiles").replacen("0.9,", "1.9,", 1);
    assert_eq!(
        error(&text),
        "line 2: in the profile \"completionist\", completion must be a range within 0 to 1, not 1.9 to 1"
    );
}

#[test]
fn damaged_weights_and_profiles_never_panic() {
    survives_mutation(WEIGHTS, |bytes| tuned(bytes).is_ok());
    let text = written(&Level::default(), ".profiles");
    survives_mutation(text.lines().next().unwrap(), |bytes| tuned(bytes).is_ok());
}
