//! Milestones, the route, and what a retest makes of edits.

use footfall_scout::retest::doorways;
use footfall_scout::{DropStatus, ScoutMemory, ScoutMode};
use rand::RngExt;
use serde_json::{Value, json};

use crate::support::{add_blocks, culprits, retest, rooms, send, site};

const STORED: &str = include_str!("route-1.json");

fn shot(id: &str, ms: u32, x: f64, z: f64) -> Value {
    json!({"id": id, "type": "collectible", "at": [x, 0, z], "cost": {"ms": ms, "when": "shoot"}})
}

fn three() -> Value {
    rooms(
        4,
        json!([shot("least", 20, 5.0, 1.0), shot("worst", 60, 38.0, 9.0), shot("middling", 40, 18.0, 9.0)]),
    )
}

#[test]
fn a_gap_in_a_wall_is_a_doorway_at_any_angle() {
    for yaw in [0.0_f64, 20.0, 45.0] {
        let level = json!({"footfall": 1, "blocks": [
            {"at": [0, -0.5, 0], "size": [24, 0.5, 24]}, {"at": [0, 0, 0], "size": [40, 3, 0.4], "yaw": yaw},
            {"at": [0, 0, 0], "size": [1.2, 2.5, 1], "yaw": yaw, "cut": true}, {"at": [5, 0, 6], "size": [1, 2, 1]}]});
        let found = doorways(site(&level).scene.world(), |_| true);
        assert!(found.len() == 1 && found[0].length() < 0.6, "{yaw}: {found:?}");
    }
}

#[test]
fn the_route_takes_the_worst_first() {
    let site = site(&three());
    let mut drops = retest(&site, &send(&site, ScoutMode::Test, 1).memory, true).findings.drops;
    drops.sort_by(|a, b| a.found_seconds.total_cmp(&b.found_seconds));
    assert_eq!(
        Vec::from_iter(drops.iter().flat_map(|drop| drop.entity.as_deref())),
        ["worst", "middling", "least"]
    );
}

#[test]
fn a_stored_route_survives_edits_and_tells_fixed_from_still_there_and_new() {
    let memory = ScoutMemory::read(STORED.as_bytes()).unwrap();
    let mut level = three();
    level["entities"] = json!([
        shot("fresh", 30, 25.0, 1.0),
        shot("worst", 60, 12.0, 1.0),
        shot("middling", 5, 18.0, 9.0),
        shot("least", 20, 5.0, 1.0)
    ]);
    // One doorway is walled up, and another made.
    add_blocks(
        &mut level,
        json!([{"at": [20, 0, 5], "size": [0.4, 3, 2]}, {"at": [20, 0, 1.5], "size": [1, 2.5, 1.5], "cut": true}]),
    );
    let debrief = retest(&site(&level), &memory, false);
    let statuses = Vec::from_iter(
        debrief.findings.drops.iter().map(|drop| (drop.entity.as_deref().unwrap(), drop.status)),
    );
    assert_eq!(
        statuses,
        [("worst", DropStatus::StillThere), ("fresh", DropStatus::New), ("least", DropStatus::StillThere)]
    );
    assert_eq!(culprits(&debrief.findings.fixed), ["middling"]);
    assert_eq!(culprits(&debrief.memory.drops), ["fresh", "least", "worst"]);
}

#[test]
fn a_drop_that_is_walled_off_is_not_called_fixed() {
    let mut level = three();
    add_blocks(&mut level, json!([{"at": [30, 0, 5], "size": [0.4, 3, 2]}]));
    let debrief = retest(&site(&level), &ScoutMemory::read(STORED.as_bytes()).unwrap(), false);
    assert_eq!((culprits(&debrief.findings.not_reached), debrief.findings.fixed.len()), (vec!["worst"], 0));
    assert_eq!(debrief.memory.drops.len(), 3);
}

#[test]
fn ids_that_were_made_up_may_shift() {
    let mut level = three();
    level["entities"].as_array_mut().unwrap().iter_mut().for_each(|entity| entity["id"] = json!(""));
    let memory = send(&site(&level), ScoutMode::Test, 1).memory;
    level["entities"].as_array_mut().unwrap().remove(0);
    let findings = retest(&site(&level), &memory, true).findings;
    assert!(
        findings.drops.len() == 2 && findings.drops.iter().all(|drop| drop.status == DropStatus::StillThere)
    );
    assert!(findings.fixed.len() == 1 && findings.fixed[0].ms < 23.0, "{:?}", findings.fixed);
}

#[test]
fn a_retest_fetches_the_keys_that_it_needs() {
    let mut late = shot("late", 50, 3.0, 9.0);
    late["requires"] = json!(["behind"]);
    let mut level = rooms(3, json!([late, shot("behind", 60, 28.0, 9.0), {"id": "key", "at": [1, 0, 1]}]));
    add_blocks(&mut level, json!([{"at": [20, 0, 5], "size": [0.2, 3, 1.5], "door": {"key": "key"}}]));
    let site = site(&level);
    assert_eq!(
        culprits(&retest(&site, &send(&site, ScoutMode::Test, 1).memory, true).findings.drops),
        ["behind", "late"]
    );
}

#[test]
fn a_damaged_route_is_refused_or_harmless() {
    let (site, mut rng, mut read) = (site(&three()), footfall_sim::Rng::new(5, 5), 0);
    for _ in 0..150 {
        let mut bytes = STORED.as_bytes().to_vec();
        let at = rng.random_range(0..bytes.len() as u32) as usize;
        bytes[at] = b"0179-e[]\"x"[rng.random_range(0..10_u32) as usize];
        if let Ok(memory) = ScoutMemory::read(&bytes) {
            read += 1;
            assert!(retest(&site, &memory, true).findings.drops.len() <= 3);
        }
    }
    assert!((10..145).contains(&read));
    let newer = ScoutMemory::read(br#"{"footfall_scout": 2}"#).unwrap_err();
    assert!(newer.cause.contains("newer version"));
}
