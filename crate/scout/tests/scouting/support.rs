use std::sync::Arc;

use footfall_level::Level;
use footfall_scout::{Debrief, Mission, Orders, ScoutMemory, ScoutMode, Site};
use footfall_sim::Scene;
use serde_json::{Value, json};

pub fn site_of(mut level: Level) -> Site {
    let scene = Arc::new(Scene::stage(&mut level, &mut Vec::new()).unwrap());
    Site::new(level, scene).unwrap()
}

pub fn site(level: &Value) -> Site {
    site_of(footfall_level::parse(&level.to_string()).unwrap().level)
}

/// A row of rooms of 10 m along x, joined by gaps of 1.5 m in their walls. The start is in the first.
pub fn rooms(count: u32, entities: Value) -> Value {
    let length = f64::from(count) * 10.0;
    let mut blocks = vec![json!({"at": [length / 2.0, -0.5, 5], "size": [length, 0.5, 10]})];
    blocks.extend([0, 10].map(|z| json!({"at": [length / 2.0, 0, z], "size": [length, 3, 0.4]})));
    blocks.extend([0.0, length].map(|x| json!({"at": [x, 0, 5], "size": [0.4, 3, 10]})));
    for wall in 1..count {
        blocks.extend([2.125, 7.875].map(|z| json!({"at": [wall * 10, 0, z], "size": [0.4, 3, 4.25]})));
    }
    json!({"footfall": 1, "start": {"at": [2, 0, 5], "yaw": 90}, "blocks": blocks, "entities": entities})
}

pub fn add_blocks(level: &mut Value, blocks: Value) {
    level["blocks"].as_array_mut().unwrap().extend(blocks.as_array().unwrap().iter().cloned());
}

pub fn send(site: &Site, mode: ScoutMode, seed: u64) -> Debrief {
    Mission::new(site, Orders { mode, seed, time: None, known_only: false }, None).unwrap().complete(site)
}

/// The memory goes through its file.
pub fn retest(site: &Site, memory: &ScoutMemory, known_only: bool) -> Debrief {
    let memory = ScoutMemory::read(memory.to_text().as_bytes()).unwrap();
    let orders = Orders { mode: ScoutMode::Retest, seed: 1, time: None, known_only };
    Mission::new(site, orders, Some(memory)).unwrap().complete(site)
}

/// The entities behind some drops, sorted. Scenery is the empty name.
pub fn culprits(drops: &[footfall_scout::FrameDrop]) -> Vec<&str> {
    let mut ids: Vec<&str> = drops.iter().map(|drop| drop.entity.as_deref().unwrap_or("")).collect();
    ids.sort_unstable();
    ids
}

/// The entities behind the drops that a scout finds, with spaces between.
pub fn found(level: &Value, mode: ScoutMode) -> String {
    culprits(&send(&site(level), mode, 1).findings.drops).join(" ")
}
