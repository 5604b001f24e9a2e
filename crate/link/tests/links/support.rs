use std::path::Path;
use std::sync::Arc;

use footfall_analysis::{HeatTile, Summary, Tally};
use footfall_level::{Level, Problem, RunOptions};
use footfall_link::{Opened, Purpose, Share, View, find_one};
use footfall_sim::{Batch, Runner, Scene};

/// As long as an address on GitHub Pages or itch.io gets: 100 characters.
pub const BASE: &str =
    "https://a-rather-long-account-name.example/and-a-long-name-for-the-project/with/a/folder/footfall-1/";

pub fn level(text: &str) -> Level {
    footfall_level::parse(text).unwrap().level
}

pub fn starter(name: &str) -> Level {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../levels/{name}.footfall.json"));
    level(&std::fs::read_to_string(path).unwrap())
}

pub fn share(level: &Level) -> Share<'_> {
    const NOTHING: View = View { camera: None, slice: None, player: None, moment: None };
    Share { level, purpose: Purpose::Edit, results: None, view: &NOTHING }
}

pub fn url(level: &Level) -> String {
    share(level).link(BASE).unwrap().url
}

pub fn open(text: impl AsRef<[u8]>) -> Result<Opened, Problem> {
    find_one(text.as_ref())?.open()
}

pub fn run(level: &Level, options: &RunOptions) -> (Summary, Vec<HeatTile>) {
    let settings = level.settings(options).unwrap();
    let batch = Batch::new(level, &settings).unwrap();
    let scene = Arc::new(Scene::stage(&mut level.clone(), &mut Vec::new()).unwrap());
    let (mut runner, mut tally) = (Runner::new(Arc::clone(&scene)), Tally::default());
    (0..settings.agents).for_each(|agent| tally.add(runner.walk(&batch, agent)));
    (Summary::new(scene.facts(), &settings, &tally), tally.heat().tiles().collect())
}
