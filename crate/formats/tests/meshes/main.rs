//! glTF, OBJ and Quake maps, in and out.

mod corpus;
mod damage;
mod exports;
mod gltf;
mod quake;

use footfall_analysis::Info;
use footfall_formats::import::{Bundle, Imported};
use footfall_formats::{ExportOptions, export};
use footfall_level::{Choices, Level, Point};
use footfall_world::World;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/meshes/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A level with something of every kind.
fn keep() -> Level {
    level(fixture("keep.footfall.json"))
}

fn open_with(bytes: impl AsRef<[u8]>, choices: &Choices) -> Imported {
    let mut imported = footfall_formats::open("file", bytes.as_ref(), &Bundle::default(), choices).unwrap();
    imported.level.source = None;
    imported
}

fn open(bytes: impl AsRef<[u8]>) -> Imported {
    open_with(bytes, &Choices::default())
}

fn level(bytes: impl AsRef<[u8]>) -> Level {
    open(bytes).level
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    footfall_formats::load("file", bytes.as_ref()).unwrap_err().to_string()
}

fn written(level: &Level, name: &str) -> Vec<u8> {
    export(level, name, &ExportOptions::default()).unwrap().bytes
}

fn info(level: &Level) -> Info {
    Info::new(level, &World::bake(level).unwrap())
}

fn is_near(ours: &[f64], known: &[f64], within: f64) -> bool {
    ours.len() == known.len() && ours.iter().zip(known).all(|(ours, known)| (ours - known).abs() <= within)
}

fn things(level: &Level) -> Vec<(&str, Point)> {
    level.entities.iter().map(|entity| (entity.kind.as_str(), entity.at)).collect()
}
