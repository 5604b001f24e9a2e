//! The published JSON Schema.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[test]
fn the_published_schema_is_current() {
    let path = root().join("docs/level.schema.json");
    let schema = serde_json::to_string_pretty(&footfall_level::schema()).unwrap() + "\n";
    if std::env::var_os("FOOTFALL_UPDATE").is_some() {
        std::fs::write(&path, &schema).unwrap();
    }
    let [published, current] = [std::fs::read_to_string(path).unwrap(), schema]
        .map(|text| serde_json::from_str::<Value>(&text).unwrap());
    assert!(published == current, "run this test with FOOTFALL_UPDATE=1 to write it again");
}

#[test]
fn a_validator_accepts_the_sample_levels_and_refuses_broken_ones() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:level", footfall_level::schema().to_value()).unwrap();
    let schema = compiler.compile("urn:level", &mut schemas).unwrap();
    let folders =
        ["levels", "levels/lessons"].iter().flat_map(|folder| std::fs::read_dir(root().join(folder)));
    let samples: Vec<_> =
        folders.flatten().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect();
    assert!(!samples.is_empty());
    for path in samples {
        let level: Value = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        assert!(schemas.validate(&level, schema).is_ok(), "{}", path.display());
    }
    assert!(schemas.validate(&json!({"footfall": 1}), schema).is_ok());
    for broken in [
        json!({}),
        json!({"footfall": 2}),
        json!({"footfall": 1, "blocks": [{"at": [0, 0], "size": [1, 1, 1]}]}),
    ] {
        assert!(schemas.validate(&broken, schema).is_err(), "{broken}");
    }
}
